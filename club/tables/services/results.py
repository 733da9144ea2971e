"""Carrying a hand's result into the stacks. Call these with the table locked."""

from club.common.signals import send
from club.hands.models import HandStatus
from club.tables import statements
from club.tables.models import LiveHand, Movement, Sitting, Table
from club.tables.services.ledger import move_chips, stand_up
from club.tables.services.locking import mark_changed
from club.tables.services.schedule import schedule_deal
from club.tables.signals import DirectedHandChanged, PlayersEliminated
from club.tables.tournaments import eliminated_in
from poker.engine.hand import Hand
from poker.table.outcome import nets

_DESERTED_SECONDS = 1


def apply_result(table: Table, live: LiveHand, finished: Hand | None) -> None:
    """Pay a hand's result into the stacks in place of any earlier one, or take that back.

    A stack stays once it was recounted or another hand was dealt, and the ledger is adjusted.
    """
    results = {str(seat): net for seat, net in nets(finished).items()} if finished else {}
    is_latest = is_latest_hand(table, live)
    dealt_in = list(Sitting.objects.filter(pk__in=live.sitting_ids()).order_by("seat"))
    changed = []
    for sitting in dealt_in:
        change = results.get(str(sitting.seat), 0) - live.booked.get(str(sitting.seat), 0)
        stack = sitting.stack
        if is_latest and not sitting.left_at and sitting.counted_after < live.number:
            stack = max(0, stack + change)
        sitting.stack += change
        if stack != sitting.stack:
            gap = stack - sitting.stack
            move_chips(table, sitting, Movement.ADJUSTMENT, gap, by=None, hand=live.hand)
        elif change:
            changed.append(sitting)
    statements.update_stacks(changed)
    if table.is_tournament and not live.hand.highlight and (live.booked or finished):
        _announce_eliminations(table, live, finished, dealt_in)
    live.booked = results
    live.save(update_fields=["booked"])
    for sitting in dealt_in:
        if sitting.is_leaving and is_latest and live.hand.status != HandStatus.PLAYING:
            stand_up(table, sitting, by=None)
    mark_changed(table)
    if is_latest and live.hand.status != HandStatus.PLAYING:
        # With nobody there, a hand ends as it is dealt, and the next must not follow at once.
        is_deserted = len(live.absent) == len(live.occupants)
        schedule_deal(table, max(table.deal_delay, _DESERTED_SECONDS) if is_deserted else None)
    if table.is_directed and not table.is_dealt:
        send(DirectedHandChanged(table=table))


def is_latest_hand(table: Table, live: LiveHand) -> bool:
    """Say whether no hand has been dealt since this one, void hands aside."""
    if table.current_id == live.pk:
        return True
    later = table.hands.filter(number__gt=live.number)
    return not later.exclude(hand__status=HandStatus.VOID).exists()


def _announce_eliminations(
    table: Table, live: LiveHand, finished: Hand | None, dealt_in: list[Sitting]
) -> None:
    out = eliminated_in(finished, dealt_in) if finished else []
    if out or live.booked:
        send(PlayersEliminated(table=table, hand=live.hand, eliminations=out, round=live.round))
