"""The action clock. Deadlines are in the database, so they outlive a restart or a lost message."""

from datetime import timedelta
from uuid import UUID

from celery import shared_task
from django.utils import timezone

from club.common.queue import queue_on_commit, sweep
from club.tables.models import LiveHand
from club.tables.services.clocks import time_out

_SWEEP_SECONDS = 5
_OVERDUE = timedelta(seconds=2)


@shared_task(name="club.tables.tasks.run_clock")
def run_clock(hand_id: str) -> None:
    """Act for the hand's next player if their time is up."""
    # Most players have acted by now, and their hands need no lock.
    if LiveHand.objects.filter(hand__public_id=hand_id, deadline__lte=timezone.now()).exists():
        time_out(hand_id=UUID(hand_id))


def run_overdue_clocks() -> None:
    """Act for each player whose time is well past. A web process does so while Redis is down."""
    late = LiveHand.objects.filter(deadline__lte=timezone.now() - _OVERDUE)
    for hand_id in list(late.values_list("hand__public_id", flat=True)):
        time_out(hand_id=hand_id)


@sweep(every=_SWEEP_SECONDS)
@shared_task(name="club.tables.tasks.sweep_clocks")
def sweep_clocks(starting: bool) -> None:
    """Queue `run_clock` for each deadline that falls before the next sweep."""
    now = timezone.now()
    due = LiveHand.objects.filter(deadline__lte=now + timedelta(seconds=_SWEEP_SECONDS))
    for hand_id, deadline in list(due.values_list("hand__public_id", "deadline")):
        left = (deadline or now) - now
        queue_on_commit(run_clock, hand_id, countdown=max(0, left.total_seconds()))
