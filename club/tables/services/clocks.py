"""Acting for players whose action clock has run out, and starting clocks afresh."""

import logging
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from club.tables.models import LiveHand, RowKind, Table
from club.tables.services.locking import mark_changed
from club.tables.services.play import LockedHand, lock_hand
from poker.engine.turn import next_turn
from poker.table.dealing import on_timeout

logger = logging.getLogger(__name__)


def time_out_overdue(*, by: datetime) -> None:
    """Act for every player whose time was up by this moment."""
    for hand_id in _hand_ids(LiveHand.objects.filter(deadline__lte=by)):
        try:
            time_out(hand_id=hand_id)
        except Exception:
            # One table's trouble must not stop the clocks of the others.
            logger.exception("The action clock could not act in hand %s.", hand_id)


@transaction.atomic
def time_out(*, hand_id: UUID) -> None:
    """Act for the player whose action clock has run out. Do nothing if it has not."""
    if play := _lock_if_free(hand_id):
        deadline, turn = play.live.deadline, next_turn(play.state)
        if deadline and deadline <= timezone.now() and turn and turn.player:
            play.log([play.state.apply(on_timeout(play.state, turn.player))], RowKind.CLOCK)
            play.let_dealer_play()
            play.save()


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
