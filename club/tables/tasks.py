"""Tasks that deal for tables that run by themselves, and that act for players out of time."""

from uuid import UUID

from celery import shared_task
from django.utils import timezone

from club.common.queue import sweep
from club.tables.services.auto_deals import deal_if_due, due_tables
from club.tables.services.clocks import time_out, time_out_overdue


@shared_task(name="club.tables.tasks.deal")
def deal(table_id: str) -> None:
    """Deal a table's next hand if it is due."""
    deal_if_due(UUID(table_id))


@sweep(every=2)
@shared_task(name="club.tables.tasks.sweep_deals")
def sweep_deals(starting: bool) -> None:
    """Deal wherever a hand is due, in case its task was lost."""
    for table_id in due_tables().filter(is_directed=False).values_list("pk", flat=True):
        deal_if_due(table_id)


# Web processes keep the action clocks, so these two are never queued. Their names are released.
@shared_task(name="club.tables.tasks.run_clock")
def run_clock(hand_id: str) -> None:
    """Act for the hand's next player if their time is up."""
    time_out(hand_id=UUID(hand_id))


@shared_task(name="club.tables.tasks.sweep_clocks")
def sweep_clocks(starting: bool) -> None:
    """Act for every player whose time is up."""
    time_out_overdue(by=timezone.now())
