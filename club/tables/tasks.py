"""Tasks that act for players whose time is up.

Burncard does not queue them, since web processes keep the clocks, but their names are released.
"""

from uuid import UUID

from celery import shared_task
from django.utils import timezone

from club.tables.services.clocks import time_out, time_out_overdue


@shared_task(name="club.tables.tasks.run_clock")
def run_clock(hand_id: str) -> None:
    """Act for the hand's next player if their time is up."""
    time_out(hand_id=UUID(hand_id))


@shared_task(name="club.tables.tasks.sweep_clocks")
def sweep_clocks(starting: bool) -> None:
    """Act for every player whose time is up."""
    time_out_overdue(by=timezone.now())
