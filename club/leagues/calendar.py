"""Writes a club's planned nights as an iCalendar feed."""

from datetime import UTC, timedelta
from typing import Final

import icalendar
from django.utils import timezone

from club.leagues.models import Status
from club.members.models import Club

MEDIA_TYPE: Final = "text/calendar; charset=utf-8"
_USUAL_LENGTH: Final = timedelta(hours=4)
_KEPT_FOR: Final = timedelta(days=60)
"""A calendar drops whatever leaves its feed, so a night stays in it for a while afterwards."""


def calendar_of(club: Club, answers_url: str) -> bytes:
    """Return the feed. Each entry leads to the page where people answer, and names nobody."""
    now = timezone.now()
    feed = icalendar.Calendar()
    feed.add("prodid", "-//Burncard//Planned nights//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", club.name)
    planned = club.events.exclude(status=Status.REMOVED).filter(starts_at__gte=now - _KEPT_FOR)
    for event in planned.defer("log").order_by("starts_at"):
        entry, is_off = icalendar.Event(), event.status == Status.CANCELLED
        start, url = timezone.localtime(event.starts_at, UTC), f"{answers_url}?game={event.pk}"
        entry.add("uid", str(event.pk))
        entry.add("sequence", event.next_number)
        entry.add("dtstamp", now)
        entry.add("dtstart", start)
        entry.add("dtend", start + _USUAL_LENGTH)
        entry.add("summary", f"{'Cancelled: ' * is_off}{club.name}: {event.title}")
        entry.add("status", "CANCELLED" if is_off else "CONFIRMED")
        entry.add("description", f"{event.note}\n{url}".strip())
        entry.add("url", url)
        if event.place:
            entry.add("location", event.place)
        feed.add_component(entry)
    written: bytes = feed.to_ical()
    return written
