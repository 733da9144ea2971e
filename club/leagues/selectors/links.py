"""Reads what the link to a tournament's display, and that to a club's planned nights, may show."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Final
from uuid import UUID

from django.urls import reverse

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.text import alphabetical
from club.leagues import access
from club.leagues.models import Event, Status
from club.leagues.selectors.answers import attendance_of, coming_up
from club.leagues.selectors.nights import regulars
from club.leagues.selectors.people import Labels, Person
from club.members.models import Club, SecretLink
from club.members.selectors.secret_links import (
    DEAD_LINK,
    get_secret_link,
    names_on_links,
    secret_link_to,
)

DISPLAY: Final = "display"
PLANS: Final = "plans"
NO_MORE_ANSWERS: Final = "That night has started or is over, so it takes no more answers."


@dataclass
class PlansLink:
    """The link through which people see a club's planned nights, and answer."""

    club: Club
    token: str

    @cached_property
    def names(self) -> Labels:
        return names_on_links(self.club)

    @cached_property
    def events(self) -> list[Event]:
        return list(coming_up(self.club))

    @property
    def next_event(self) -> Event | None:
        return next((event for event in self.events if event.is_planned), None)

    def event(self, event_id: UUID) -> Event:
        """Return one of its events, or raise NotFound."""
        for event in self.events:
            if event.pk == event_id:
                return event
        raise NotFound(NO_MORE_ANSWERS)

    def players(self, event: Event) -> list[Person]:
        """Return those who can answer: the club's regulars, and whoever has answered already."""
        lists = [regulars(self.club, self.names), *attendance_of(event, self.names)]
        everyone = {person for listed in lists for person in listed}
        return sorted(everyone, key=lambda person: alphabetical(person.name))


def get_plans_link(token: str) -> PlansLink:
    return PlansLink(get_secret_link(PLANS, token).club, token)


def get_displayed_event(token: str) -> Event:
    """Return the event whose display a token opens, or raise NotFound."""
    if event := displayed_events([token]).get(token):
        return event
    raise NotFound(DEAD_LINK)


def displayed_events(tokens: Iterable[str]) -> dict[str, Event]:
    """Return the event of each of these tokens that still opens a display."""
    links = SecretLink.objects.filter(kind=DISPLAY, token__in=tokens)
    subjects = dict(links.values_list("token", "subject"))
    shown = Event.objects.exclude(status=Status.REMOVED).select_related("club", "night", "season")
    events = shown.in_bulk(subjects.values())
    return {token: events[pk] for token, pk in subjects.items() if pk in events}


def path_of(link: SecretLink) -> str:
    return reverse(f"leagues:{link.kind}", args=[link.token])


def display_path(caller: Caller, event: Event) -> str | None:
    """Return the address of an event's display, if it has one and the caller may have it."""
    link = access.may_see_displays(caller, event.club) and secret_link_to(DISPLAY, event.pk)
    return path_of(link) if link else None


def plans_path(caller: Caller, club: Club) -> str | None:
    """Return the address for answers, if the club has one and the caller may have it."""
    link = access.may_see_plans_link(caller, club) and secret_link_to(PLANS, club.pk)
    return path_of(link) if link else None
