"""Keeps events and standings in step with hands and merges, without ever stopping play."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from uuid import UUID

from club.common.errors import Problem
from club.leagues.models import Event, Status
from club.leagues.services.events import save_results_from_hands
from club.leagues.services.unit_of_work import UnitOfWork, writing
from club.members.models import Club

logger = logging.getLogger(__name__)


@contextmanager
def writing_or_warning(club: Club) -> Iterator[UnitOfWork]:
    """Write to the league, but log a refusal as a warning instead of raising it."""
    try:
        with writing(club) as work:
            yield work
    except Problem as problem:
        logger.warning("The league of %s was left as it was: %s", club.slug, problem.detail)


def refresh_cash_events(*, club_id: UUID, dates: Iterable[date]) -> None:
    """Work out again the cash events that follow these nights' hands, unless in a closed season."""
    from_hands = Event.objects.filter(club=club_id, from_hands=True)
    # This runs as each cash hand settles, so the cheapest question comes first.
    if not from_hands.exists():
        return
    derived = from_hands.filter(
        night__date__in=set(dates), status=Status.FINISHED, season__closed_at=None
    )
    for event in derived.select_related("club"):
        with writing_or_warning(event.club) as work:
            event.refresh_from_db()
            if event.from_hands:
                save_results_from_hands(work, event)


def refresh_league(*, club: Club) -> None:
    """Work out the club's cash events and standings again. Closed seasons stay as they are."""
    dates = club.events.filter(from_hands=True).values_list("night__date", flat=True)
    refresh_cash_events(club_id=club.pk, dates=dates)
    for season_id in club.seasons.open().values_list("pk", flat=True):
        with writing_or_warning(club) as work:
            work.edit_season(season_id)
