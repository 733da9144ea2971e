"""Deals the hands of tables that run by themselves. Each of these may run twice, or late."""

import logging
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from club.common.errors import Refused
from club.common.outages import outage_of
from club.members.models import ChangeType
from club.members.services.changes import record_change
from club.tables.models import Table
from club.tables.selectors import hand_in_play, sittings
from club.tables.services.deals import Deal, next_hand
from club.tables.services.locking import lock_tables, mark_changed
from club.tables.services.schedule import is_due, set_next_deal
from poker.table.seating import is_worth_dealing

logger = logging.getLogger(__name__)


def due_tables() -> QuerySet[Table]:
    return Table.objects.filter(next_deal_at__lte=timezone.now())


@transaction.atomic
def deal_if_due(table_id: UUID) -> None:
    for table in lock_tables([table_id]).values():
        if is_due(table):
            deal_by_itself(table)


def deal_by_itself(table: Table, *, round: int = 0, blinds_rise: bool = False) -> None:
    """Deal at a locked table, which stands idle if it cannot, and is paused if the deal fails."""
    set_next_deal(table, None)
    if hand_in_play(table) or not (table.deals_by_itself and _is_wanted(table, blinds_rise)):
        return
    try:
        with transaction.atomic():
            next_hand(table, Deal(), round=round)
    except Exception as error:
        if outage_of(error):
            raise
        table.refresh_from_db()
        if not (isinstance(error, Refused) and error.code == "bad_seating"):
            logger.exception("Table %s could not deal, and is paused.", table.pk)
            pause_for(table, error)


def pause_for(table: Table, error: Exception) -> None:
    """Pause a locked table, and note the kind of error. Its message might hold cards."""
    table.is_paused, table.failure, table.next_deal_at = True, type(error).__name__, None
    table.save(update_fields=["is_paused", "failure", "next_deal_at"])
    mark_changed(table)
    record_change(table.club_id, ChangeType.TABLE_CHANGED, table=table.pk)


def _is_wanted(table: Table, blinds_rise: bool) -> bool:
    """Say whether a hand would do anything but keep the server busy."""
    people = [sitting.chair for sitting in sittings(table) if not sitting.is_bot]
    if not table.is_tournament:
        return any(not chair.is_away for chair in people)
    blinds = table.rules.small_blind + table.big_blind
    table_ante = 0 if table.has_button_blind else table.big_blind_ante
    orbit = blinds + table_ante + table.next_ante * len(people)
    return is_worth_dealing(people, None if blinds_rise else orbit)
