"""What a table in play asks for next, so that its buttons need no rules."""

from collections.abc import Sequence
from copy import deepcopy
from decimal import Decimal
from typing import TypedDict

from poker.actions import BOARD
from poker.board import STREETS, cards_due, street_of
from poker.dealing import check_or_fold
from poker.frames import words
from poker.frames.play import blank_frame, blank_place
from poker.frames.shapes import Replay, number
from poker.hand import Hand
from poker.player import Player
from poker.record import Seat
from poker.scorekeeping import shortcuts
from poker.turn import DECISION, next_turn


class Choice(TypedDict):
    """What a seat may do. `sizes` are totals for the round; `passes` is its fold or check."""

    seat: int
    legal: list[str]
    call: Decimal
    sizes: dict[str, Decimal]
    passes: str


class Prompt(TypedDict):
    """The first choice is the seat that is waited for. Later ones hold if all before pass."""

    stage: str
    choices: list[Choice]
    board: str
    cards_due: int


def prompt(hand: Hand) -> Prompt | None:
    """None once the hand is over."""
    turn = next_turn(hand)
    if turn is None:
        return None
    asked: Prompt = {"stage": turn.stage, "choices": [], "board": "", "cards_due": 0}
    if turn.stage == DECISION:
        asked["choices"] = _round(deepcopy(hand))
    elif turn.player is not None:
        asked["choices"] = [_choice(hand, turn.player)]
    elif turn.stage == BOARD:
        index = hand.next_board or 0
        street = STREETS[street_of(hand.boards[index]) + 1].capitalize()
        asked["board"] = words.on_board(street, index, len(hand.boards))
        asked["cards_due"] = cards_due(hand.boards[index])
    return asked


def _round(hand: Hand) -> list[Choice]:
    choices = []
    while (player := hand.to_act) is not None:
        choice = _choice(hand, player)
        choice["call"] = number(hand.betting.to_call(player))
        choice["sizes"] = {size: number(to) for size, to in shortcuts(hand, player).items()}
        choice["passes"] = hand.apply(check_or_fold(hand, player)).kind
        choices.append(choice)
    return choices


def _choice(hand: Hand, player: Player) -> Choice:
    legal = [option.kind for option in hand.legal(player.seat)]
    return {"seat": player.seat, "legal": legal, "call": number(0), "sizes": {}, "passes": ""}


def before_the_deal(seats: Sequence[Seat], title: str, big_blind: int) -> Replay:
    """A table that has no hand to show."""
    frame = blank_frame(seats, "waiting", ["Waiting for the deal."])
    return {
        "title": title,
        "button": 0,
        "big_blind": number(big_blind),
        "watching": None,
        "seats": [blank_place(seat) for seat in sorted(seats)],
        "frames": [frame],
    }
