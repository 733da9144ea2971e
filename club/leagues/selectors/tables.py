"""Finds the event in which a tournament table plays."""

from collections.abc import Sequence
from uuid import UUID

from club.hands.models import Night
from club.leagues.models import Event, EventKind, Result
from club.leagues.selectors.events import steps_of
from club.tables.models import Table


def tournaments_of(night: Night) -> list[Event]:
    return list(night.events.filter(kind=EventKind.TOURNAMENT).order_by("created_at"))


def event_of_table(table: Table, tournaments: Sequence[Event]) -> Event | None:
    """Return the one of its night's tournaments whose log names a table, or else a running one.

    Of several that are running, it is the first with any of the table's players, or the latest.
    """
    for event in tournaments:
        if any(step.table == str(table.pk) for step in steps_of(event)):
            return event
    running = [event for event in tournaments if event.is_running]
    if len(running) < 2:
        return next(iter(running), None)
    seated = Result.objects.filter(event__in=running, player__in=ever_seated(table))
    with_them = set(seated.values_list("event", flat=True))
    return next((event for event in running if event.pk in with_them), running[-1])


def ever_seated(table: Table) -> list[UUID]:
    return list(table.sittings.values_list("player", flat=True))
