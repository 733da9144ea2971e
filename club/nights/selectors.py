"""Reads a club's nights with all that happened on them: hands, events and results."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from club.hands.kinds import CASH
from club.hands.models import Night
from club.hands.selectors.lookups import nights_of
from club.hands.selectors.nights import NightOverview, PlayerTotal, overviews_of
from club.leagues.models import Event, Status
from club.leagues.selectors.events import with_winners
from club.members.models import Club


class NightLine(NamedTuple):
    """A night as lists show it."""

    overview: NightOverview
    events: list[Event]
    """Each has its `winners`."""

    @property
    def cash_totals(self) -> list[PlayerTotal]:
        """The nets of its busiest cash game. Tournament chips are nobody's winnings."""
        return next((game.totals for game in self.overview.games if game.kind == CASH), [])


def played_nights(club: Club) -> QuerySet[Night]:
    """Return the club's nights, but for those that only have a plan that is off or still ahead."""
    events = Event.objects.filter(night=OuterRef("pk"))
    was_missed = Q(status=Status.PLANNED, night__date__lt=club.night_of(timezone.now()))
    played = events.filter(Q(status__in=(Status.RUNNING, Status.FINISHED)) | was_missed)
    hands = club.hands.filter(night=OuterRef("pk"))
    return nights_of(club).filter(~Exists(events) | Exists(played) | Exists(hands))


def lines_of(nights: Sequence[Night]) -> list[NightLine]:
    events = defaultdict(list)
    for event in with_winners(Event.objects.standing().filter(night__in=nights)):
        events[event.night_id].append(event)
    return [NightLine(each, events[each.night.pk]) for each in overviews_of(nights)]


def running_events(club: Club) -> QuerySet[Event]:
    running = club.events.filter(status=Status.RUNNING).select_related("night")
    return running.defer("log").order_by("-night__date", "created_at")
