"""The league's work in the background."""

from celery import shared_task

from club.common.queue import sweep
from club.leagues.models import EventTable
from club.leagues.services.directed_tables import update_tables


@sweep(every=30)
@shared_task(name="club.leagues.tasks.sweep_directed_tables")
def sweep_directed_tables(starting: bool) -> None:
    """Bring up to date the tables that missed a change to their tournament."""
    links = EventTable.objects.filter(table__is_directed=True)
    for event_id in set(links.values_list("event", flat=True)):
        update_tables(event_id)
