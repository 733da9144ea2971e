"""Finds players who both have a result in one event."""

from uuid import UUID

from club.leagues.models import Event, Result
from club.members.meetings import Meeting, finds_meetings


@finds_meetings
def in_one_event(ids: list[UUID], other_ids: list[UUID]) -> list[Meeting]:
    """Return a meeting for each event in which players of both lists have a result."""
    results = Result.objects.filter(event__in=Event.objects.in_effect())
    both = results.filter(player__in=ids, event__results__player__in=other_ids)
    rows = list(both.values_list("event", "player", "event__results__player"))
    events = Event.objects.select_related("night").in_bulk({event for event, _, _ in rows})
    return [
        Meeting(one, other, f"Both have a result in {events[event]}") for event, one, other in rows
    ]
