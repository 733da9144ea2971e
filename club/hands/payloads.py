"""A hand as the API and the event stream give it."""

from collections.abc import Sequence
from typing import Any

from club.common.caller import Caller
from club.hands.kinds import kind_of
from club.hands.models import Hand, HandStatus
from club.hands.privacy import all_seen_by
from poker.cards.deck import card_names
from poker.engine import hand as engine
from poker.engine.actions import CALL, DEAL, Action
from poker.engine.amounts import to_number
from poker.engine.positions import positions
from poker.engine.turn import next_turn
from poker.history.playback import last_state
from poker.history.record import HandRecord


def hands_json(hands: Sequence[Hand], caller: Caller) -> list[dict[str, Any]]:
    return list(map(hand_json, hands, all_seen_by(hands, caller)))


def hand_json(hand: Hand, record: HandRecord, state: engine.Hand | None = None) -> dict[str, Any]:
    """`record` is the viewer's, from `privacy.seen_by`. Amounts are ints or Decimals.

    A caller that has the engine's `state` at hand spares a replay. No card is read from it.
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


def _seats(hand: Hand, record: HandRecord, state: engine.Hand | None) -> list[dict[str, Any]]:
    cards = record.known_cards()
    position = positions(record)
    seats = []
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


def option_json(option: engine.Option) -> dict[str, Any]:
    if option.kind == CALL:
        return {"type": CALL, "amount": to_number(option.amount)}
    if option.maximum:
        least, most = to_number(option.minimum), to_number(option.maximum)
        return {"type": option.kind, "min": least, "max": most}
    return {"type": option.kind}


def action_json(action: Action) -> dict[str, Any]:
    shown: dict[str, Any] = {"type": action.kind, "seat": action.seat or None}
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
