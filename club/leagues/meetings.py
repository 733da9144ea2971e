"""Finds players who both have a result in one event."""

from uuid import UUID

from django.db.models import F

from club.leagues.models import Event
from club.members.meetings import Meeting, finds_meetings


@finds_meetings
def in_one_event(ids: list[UUID], other_ids: list[UUID]) -> list[Meeting]:
    events = Event.objects.standing().select_related("night").defer("log")
    # Each `filter` joins the results anew, and `F` reads from the latest join.
    with_one = events.filter(results__player__in=ids).annotate(one=F("results__player"))
    with_both = with_one.filter(results__player__in=other_ids).annotate(other=F("results__player"))
    return [Meeting(each.one, each.other, f"Both have a result in {each}") for each in with_both]
