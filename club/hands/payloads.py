"""Builds a hand's JSON for the API and the event stream.

This runs for every action, so it fills `TypedDict`s, which `api.typed_dicts` also documents.
"""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Annotated, NotRequired, TypeAlias, TypedDict
from uuid import UUID

from club.common.caller import Caller
from club.hands.kinds import KINDS, kind_of
from club.hands.models import Hand, HandStatus, Pick
from club.hands.privacy import all_seen_by
from poker.cards.deck import card_names
from poker.engine import hand as engine
from poker.engine.actions import CALL, DEAL, Action
from poker.engine.amounts import to_number
from poker.engine.positions import positions
from poker.engine.rules import BETTING_STRUCTURES
from poker.engine.turn import STAGES, next_turn
from poker.engine.variants import VARIANTS
from poker.history.playback import last_state
from poker.history.record import HandRecord
from poker.history.verdict import STATUSES

Amount: TypeAlias = int | Decimal


class HandOptionJson(TypedDict):
    type: str
    amount: NotRequired[Annotated[Amount, "What a call adds."]]
    min: NotRequired[Annotated[Amount, "The least total for the round."]]
    max: NotRequired[Annotated[Amount, "The most."]]


class HandSeatJson(TypedDict):
    seat: int
    player: str
    player_id: Annotated[str | None, UUID, "Null for a site's hash."]
    stack: Amount
    position: str | None
    starting_stack: Amount
    bet: Annotated[Amount, "Put in during this round."]
    cards: Annotated[list[str] | None, "Null unless the caller may see them."]
    net: Annotated[Amount | None, "Won minus put in, once settled."]


class HandPostJson(TypedDict):
    type: str
    seat: int | None
    amount: Amount


class HandActionJson(TypedDict):
    type: str
    seat: int | None
    to: NotRequired[Annotated[Amount, "The player's total for the round."]]
    cards: NotRequired[list[str]]
    board: NotRequired[Annotated[int, "Which board, from 0."]]
    place: NotRequired[Annotated[int, "Of a `win`; the best have none."]]
    ruling: NotRequired[Annotated[bool, "It stands against a rule."]]


class HandJson(TypedDict):
    id: Annotated[str, UUID]
    status: Annotated[str, tuple(HandStatus.values)]
    audit: Annotated[str | None, STATUSES]
    next_number: int
    to_act: int | None
    awaiting: Annotated[str | None, STAGES]
    board: list[str]
    pot: Amount
    legal: list[HandOptionJson]
    seats: list[HandSeatJson]
    boards: Annotated[list[list[str]], "Each run or board in full."]
    button: int
    game: str
    variant: Annotated[str | None, tuple(VARIANTS), "Null for a game that is unsupported."]
    betting: Annotated[str, BETTING_STRUCTURES]
    small_blind: Amount
    big_blind: Amount
    currency: str
    kind: Annotated[str, KINDS]
    started_at: Annotated[str, datetime]
    night: Annotated[str, UUID]
    table: Annotated[str | None, UUID, "Null for an imported hand."]
    site: str
    number: Annotated[str | None, "The site's own id for the hand."]
    highlight: bool
    estimated: bool
    pick: Annotated[str | None, tuple(Pick.values)]
    posts: list[HandPostJson]
    actions: list[HandActionJson]


def hands_json(hands: Sequence[Hand], caller: Caller) -> list[HandJson]:
    """Return each hand's JSON, with the cards that the caller may see."""
    return list(map(hand_json, hands, all_seen_by(hands, caller)))


def hand_json(hand: Hand, record: HandRecord, state: engine.Hand | None = None) -> HandJson:
    """Return a hand's JSON from the viewer's own `record`, which `privacy.seen_by` gives.

    Passing the engine's `state` saves playing the hand back. No card is read from it.
    """
    is_unsettled = hand.status in (HandStatus.PLAYING, HandStatus.COMPLETE)
    state = (state or last_state(record)) if is_unsettled else None
    turn = next_turn(state) if state and hand.status == HandStatus.PLAYING else None
    boards = [card_names(board) for board in (state.boards if state else record.boards()) if board]
    return {
        "id": str(hand.public_id),
        "status": hand.status,
        "audit": hand.audit or None,
        "next_number": hand.next_number,
        "to_act": turn.player.seat if turn and turn.player else None,
        "awaiting": turn.stage if turn else None,
        "board": boards[0] if boards else [],
        "pot": to_number(state.pot if state else hand.pot),
        "legal": [option_json(each) for each in turn.options] if turn else [],
        "seats": _seats(hand, record, state),
        "boards": boards,
        "button": record.button,
        "game": record.game,
        "variant": record.variant.name if record.variant else None,
        "betting": record.rules.betting,
        "small_blind": to_number(record.rules.small_blind),
        "big_blind": to_number(record.rules.big_blind),
        "currency": hand.currency,
        "kind": kind_of(hand.tournament),
        "started_at": hand.started_at.isoformat(),
        "night": str(hand.night_id),
        "table": str(hand.table_id) if hand.table_id else None,
        "site": hand.site,
        "number": hand.number or None,
        "highlight": hand.highlight,
        "estimated": hand.estimated,
        "pick": hand.pick or None,
        "posts": [
            {"type": kind, "seat": seat or None, "amount": to_number(amount)}
            for kind, seat, amount in record.posts
        ],
        "actions": [action_json(action) for action in record.actions if action.kind != DEAL],
    }


def _seats(hand: Hand, record: HandRecord, state: engine.Hand | None) -> list[HandSeatJson]:
    cards = record.known_cards()
    position = positions(record)
    seats: list[HandSeatJson] = []
    for seat, seated in zip(record.seats, hand.lineup, strict=True):
        player = state.by_seat[seat.number] if state else None
        seats.append(
            {
                "seat": seat.number,
                "player": seat.name,
                "player_id": str(seated.player_id) if seated.player_id else None,
                "stack": to_number(player.chips if player else seat.stack + (seated.net or 0)),
                "position": position.get(seat.number),
                "starting_stack": to_number(seat.stack),
                "bet": to_number(player.bet if player else 0),
                "cards": card_names(cards[seat.number]) if seat.number in cards else None,
                "net": None if seated.net is None else to_number(seated.net),
            }
        )
    return sorted(seats, key=lambda each: each["seat"])


def option_json(option: engine.Option) -> HandOptionJson:
    if option.kind == CALL:
        return {"type": CALL, "amount": to_number(option.amount)}
    if option.maximum:
        least, most = to_number(option.minimum), to_number(option.maximum)
        return {"type": option.kind, "min": least, "max": most}
    return {"type": option.kind}


def action_json(action: Action) -> HandActionJson:
    shown: HandActionJson = {"type": action.kind, "seat": action.seat or None}
    if action.to:
        shown["to"] = to_number(action.to)
    if action.cards:
        shown["cards"] = card_names(action.cards)
    if action.board:
        shown["board"] = action.board
    if action.place:
        shown["place"] = action.place
    if action.ruling:
        shown["ruling"] = True
    return shown
