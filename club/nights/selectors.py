"""Reads a club's nights with all that happened on them: hands, events and results."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from club.hands.kinds import CASH
from club.hands.models import Hand, Night
from club.hands.selectors.lookups import nights_of
from club.hands.selectors.nights import NightOverview, PlayerTotal, overviews_of
from club.leagues.models import Event, Status
from club.leagues.selectors.answers import coming_up
from club.leagues.selectors.events import with_winners
from club.members.models import Club

_MOST_RUNNING = 3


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
    return nights_of(club).filter(~Exists(_events()) | _has_games(club))


def nights_with_games(club: Club) -> QuerySet[Night]:
    """Return those of the `played_nights` that have a hand or an event."""
    return club.nights.filter(_has_games(club))


def lines_of(nights: Sequence[Night], *, with_games: bool = True) -> list[NightLine]:
    events = defaultdict(list)
    for event in with_winners(Event.objects.in_effect().filter(night__in=nights)):
        events[event.night_id].append(event)
    overviews = overviews_of(nights, with_games=with_games)
    return [NightLine(each, events[each.night.pk]) for each in overviews]


def running_and_next(club: Club) -> tuple[list[Event], Event | None]:
    """Return the running events, those of the latest night first, and the next that is planned."""
    statuses = set(club.events.values_list("status", flat=True).distinct())
    running: list[Event] = []
    if Status.RUNNING in statuses:
        events = club.events.filter(status=Status.RUNNING).select_related("night").defer("log")
        running += events.order_by("-night__date", "created_at")[:_MOST_RUNNING]
    if Status.PLANNED not in statuses:
        return running, None
    return running, coming_up(club).filter(status=Status.PLANNED).first()


def _has_games(club: Club) -> Q:
    was_missed = Q(status=Status.PLANNED, night__date__lt=club.night_of(timezone.now()))
    played = _events().filter(Q(status__in=(Status.RUNNING, Status.FINISHED)) | was_missed)
    return Exists(played) | Exists(Hand.objects.filter(night=OuterRef("pk")))


def _events() -> QuerySet[Event]:
    return Event.objects.filter(night=OuterRef("pk"))
