"""Acting for players whose action clock has run out, and starting clocks afresh."""

import logging
from datetime import datetime, timedelta
from random import SystemRandom
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from club.common.outages import outage_of
from club.tables.models import LiveHand, RowKind, Sitting, Table
from club.tables.services.auto_deals import pause_for
from club.tables.services.locking import lock_tables, mark_changed
from club.tables.services.play import LockedHand, lock_hand
from poker.engine.turn import DECISION, next_turn
from poker.table.dealing import on_timeout
from poker.table.house_bots import house_bot_action

_CHANCE = SystemRandom()
logger = logging.getLogger(__name__)


def time_out_overdue(*, by: datetime) -> None:
    """Act for every player whose time was up by this moment."""
    for hand_id in _hand_ids(LiveHand.objects.filter(deadline__lte=by)):
        try:
            time_out(hand_id=hand_id)
        except Exception as error:
            # One table's trouble must not stop the clocks of the others.
            logger.exception("The action clock could not act in hand %s.", hand_id)
            if not outage_of(error):
                _stop_for(hand_id, error)


@transaction.atomic
def _stop_for(hand_id: UUID, error: Exception) -> None:
    """Pause a self-dealing table whose clock has failed, and stop that clock."""
    tables = Table.objects.filter(hands__hand__public_id=hand_id, auto_deal=True)
    for table in lock_tables(tables.values_list("pk", flat=True)).values():
        table.hands.exclude(deadline=None).update(deadline=None)
        pause_for(table, error)


@transaction.atomic
def time_out(*, hand_id: UUID) -> None:
    """Act for the player whose action clock has run out, or open their time bank.

    Do nothing if it has not run out. A house bot acts in the same way, after a moment.
    """
    play = _lock_if_free(hand_id)
    if play is None or play.live.deadline is None or play.live.deadline > timezone.now():
        return
    turn = next_turn(play.state)
    if turn is None or turn.player is None:
        return
    player, live = turn.player, play.live
    sitting = play.table.sittings.get(pk__in=live.sitting_ids(), seat=player.seat)
    if sitting.is_bot and turn.stage == DECISION:
        play.log([play.state.apply(house_bot_action(play.state, player, _CHANCE))], RowKind.ACTION)
    elif not live.bank_since and sitting.bank_used < play.table.time_bank:
        _open_time_bank(play, sitting)
        return
    else:
        play.log([play.state.apply(on_timeout(play.state, player))], RowKind.CLOCK)
        _note_timeout(play, sitting)
    play.let_dealer_play()
    play.save()


def _open_time_bank(play: LockedHand, sitting: Sitting) -> None:
    live = play.live
    live.bank_since = timezone.now()
    live.deadline = live.bank_since + timedelta(seconds=play.table.time_bank - sitting.bank_used)
    live.save(update_fields=["bank_since", "deadline"])
    mark_changed(play.table)


def _note_timeout(play: LockedHand, sitting: Sitting) -> None:
    """Use up the time bank. At a table that deals by itself, a second timeout in a row sits out."""
    table, live = play.table, play.live
    if sitting.is_bot or not (table.auto_deal or table.time_bank):
        return
    if table.auto_deal and sitting.has_timed_out:
        sitting.is_away, live.absent = True, sorted({*live.absent, sitting.seat})
    sitting.bank_used, sitting.has_timed_out = table.time_bank, not sitting.is_away
    live.late = sorted({*live.late, sitting.seat})
    sitting.save(update_fields=["is_away", "bank_used", "has_timed_out"])
    live.save(update_fields=["absent", "late"])
    mark_changed(table)


def restart_clocks() -> None:
    """Give every player who is on the clock their full time again."""
    for hand_id in _hand_ids(LiveHand.objects.filter(deadline__isnull=False)):
        with transaction.atomic():
            if play := _lock_if_free(hand_id):
                play.set_action_clock()
                mark_changed(play.table)


def _hand_ids(hands: QuerySet[LiveHand]) -> list[UUID]:
    return list(hands.values_list("hand__public_id", flat=True))


def _lock_if_free(hand_id: UUID) -> LockedHand | None:
    """Lock a hand, or return None if another writer holds its table: no clock waits for one."""
    tables = Table.objects.select_for_update(of=["self"], no_key=True, skip_locked=True)
    is_free = tables.filter(hands__hand__public_id=hand_id).values_list("pk")
    return lock_hand(hand_id) if is_free else None
