"""What a table in play asks for next, so that its buttons need no rules."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypedDict

from poker.cards.deck import are_known
from poker.engine.actions import WIN, WIN_LOW, WINS, Action
from poker.engine.board import STREETS, cards_due, street_of
from poker.engine.hand import Hand
from poker.engine.player import Player
from poker.engine.showdown import allows_low, candidates, is_readable
from poker.engine.turn import DECISION, WINNER, next_turn
from poker.engine.variants import LOW
from poker.frames import words
from poker.frames.shapes import number
from poker.history.playback import Playback
from poker.history.record import HandRecord
from poker.table.dealing import check_or_fold
from poker.table.scorekeeping import shortcuts


class Choice(TypedDict):
    """What a seat may do. `sizes` are totals for the round; `passes` is its fold or check.

    `all_in_label` names the size `all_in`, which is "Max" where a limit leaves chips behind.
    """

    seat: int
    legal: list[str]
    call: Decimal
    sizes: dict[str, Decimal]
    all_in_label: str
    passes: str


class BoardDue(TypedDict):
    """The street that the dealer must deal next, and how many cards it has."""

    name: str
    cards: int


class Contest(TypedDict):
    """The seats of which one may be declared a winner, and the place that they would take."""

    question: str
    seats: list[int]
    place: int


class WinnerDue(TypedDict):
    """What to declare next if no more cards are entered. Any `low` comes before the `high`.

    `has_begun` says that a winner has been declared already.
    """

    board: int
    low: Contest | None
    high: Contest
    has_begun: bool


class Prompt(TypedDict):
    """What a hand waits for. The first choice is that of the seat whose turn it is.

    In a betting round, each later choice and `board` hold if all before them pass. `place` is
    the one that the next declared winner takes.
    """

    stage: str
    choices: list[Choice]
    board: BoardDue | None
    place: int
    winner: WinnerDue | None


def prompt(record: HandRecord) -> Prompt | None:
    """Return what the hand asks for next, or None once it is over."""
    playback = Playback(record)
    actions = [playback.step(action) for action in record.actions]
    hand = playback.hand
    turn = next_turn(hand)
    if turn is None:
        return None
    if turn.stage == DECISION:
        choices = _pass_round(hand)
    elif turn.stage == WINNER:
        choices = [_choice(hand.by_seat[seat], [WIN]) for seat in _undecided(hand)]
    else:
        players = [turn.player] if turn.player else []
        players += [each for each in hand.players if each is not turn.player]
        choices = [_choice(each, _kinds(hand, each)) for each in players if _kinds(hand, each)]
    place = max((action.place + 1 for action in actions if action.kind == WIN), default=0)
    return {
        "stage": turn.stage,
        "choices": choices,
        "board": _board_due(hand),
        "place": place,
        "winner": _winner_due(hand, [a for a in actions if a.kind in WINS]),
    }


def _pass_round(hand: Hand) -> list[Choice]:
    """List the choices of all who are still to act, folding or checking each in `hand`."""
    choices = []
    while (player := hand.to_act) is not None:
        choice = _choice(player, _kinds(hand, player))
        choice["call"] = number(hand.betting.to_call(player))
        sizes = shortcuts(hand, player)
        choice["sizes"] = {size: number(to) for size, to in sizes.items()}
        if sizes and sizes["all_in"] < player.bet + player.chips:
            choice["all_in_label"] = "Max"
        choice["passes"] = hand.apply(check_or_fold(hand, player)).kind
        choices.append(choice)
    return choices


def _kinds(hand: Hand, player: Player) -> list[str]:
    return [option.kind for option in hand.legal(player.seat)]


def _choice(player: Player, legal: list[str]) -> Choice:
    return {
        "seat": player.seat,
        "legal": legal,
        "call": number(0),
        "sizes": {},
        "all_in_label": "All-in",
        "passes": "",
    }


def _undecided(hand: Hand) -> list[int]:
    """List the seats in the first pot that has no winner yet."""
    seats = next(award.seats for award in hand.awards() if not award.shares)
    return [seat for seat in seats if not hand.by_seat[seat].mucked]


def _winner_due(hand: Hand, declared: Sequence[Action]) -> WinnerDue | None:
    if hand.is_over or not hand.is_betting_over:
        return None
    board = next((award.board for award in hand.awards() if not award.shares), None)
    if board is None:
        return None
    highs, lows = (
        [each for each in declared if each.kind == kind and each.board == board]
        for kind in (WIN, WIN_LOW)
    )

    def contest(what: str, seats: list[int], before: list[Action]) -> Contest:
        prize = f"{what} of the next pot" if before else what
        if not hand.rules.variant.has_low:
            prize = "the next pot" if before else "the pot"
        question = words.on_board(f"Who wins {prize}", board, len(hand.boards))
        place = max((each.place + 1 for each in before), default=0)
        return {"question": f"{question}?", "seats": seats, "place": place}

    open_low = [] if highs else _undecided_low(hand, board, {each.seat for each in lows})
    return {
        "board": board,
        "low": contest("the low", open_low, lows) if open_low else None,
        "high": contest("the high", _undecided(hand), highs),
        "has_begun": bool(declared),
    }


def _undecided_low(hand: Hand, index: int, declared: set[int]) -> list[int]:
    """List who may have the low in the first pot for which nothing says who has it (R32)."""
    variant, board = hand.rules.variant, hand.boards[index]
    for pot in hand.pots() if variant.has_low and allows_low(board) else ():
        players = [hand.by_seat[seat] for seat in pot.seats if not hand.by_seat[seat].mucked]
        left = candidates(players, board, variant, LOW) if len(players) > 1 else []
        is_read = all(is_readable(board) and are_known(player.shown) for player in left)
        if not is_read and declared.isdisjoint(player.seat for player in left):
            return [player.seat for player in left]
    return []


def _board_due(hand: Hand) -> BoardDue | None:
    index = hand.next_board
    if index is None:
        return None
    board = hand.boards[index]
    street = STREETS[street_of(board) + 1].capitalize()
    return {"name": words.on_board(street, index, len(hand.boards)), "cards": cards_due(board)}
