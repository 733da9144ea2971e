"""What the live table offers one viewer, beside the actions of their turn."""

from typing import NamedTuple
from uuid import UUID

from club.common.caller import Caller
from club.hands.models import Hand, HandStatus
from club.hands.privacy import seen_by
from club.hands.selectors.lookups import finished
from club.tables.access import latest_sitting, plays_seat
from club.tables.models import LiveHand, Sitting, Table
from club.tables.selectors import result_of
from poker.cards.deck import card_names
from poker.history.playback import last_state
from poker.table.dealing import may_show_after, to_call_ahead


class Options(NamedTuple):
    to_call: int | None
    may_show: bool
    unshown: list[str]
    rebuy: int | None
    last_hand: UUID | None
    result: int | None


def options_of(caller: Caller, table: Table, own: Sitting | None, live: LiveHand | None) -> Options:
    """Return the options of a viewer who sits in `own`, and is shown the hand `live`."""
    to_call, may_show, unshown = None, False, []
    if (
        table.is_dealt
        and own
        and live
        and live.hand.status != HandStatus.VOID
        and plays_seat(caller, live, own.seat)
    ):
        state = last_state(live.hand.public_record())
        to_call = None if own.seat in live.absent else to_call_ahead(state, own.seat)
        may_show = may_show_after(state, own.seat)
        if may_show:
            held = seen_by(live.hand, caller).hole_cards().get(own.seat, ())
            unshown = card_names(card for card in held if card not in state.by_seat[own.seat].shown)
    rebuy = table.buy_ins.offered(own.stack) if own and not table.is_tournament else 0
    played = finished(Hand.objects.visible_to(caller).filter(table_id=table.pk))
    left = None if own or table.is_tournament else latest_sitting(caller, table)
    return Options(
        to_call,
        may_show,
        unshown,
        rebuy if rebuy > 0 and not table.reset_stacks else None,
        played.order_by("pk").values_list("public_id", flat=True).last(),
        result_of(left) if left else None,
    )
