"""Counts imported nights in their season by themselves, once a manager has said so."""

from contextlib import suppress
from datetime import date

from django.db import transaction
from django.db.models import Exists, OuterRef

from club.common.caller import Caller
from club.hands.models import Night
from club.leagues import access
from club.leagues.models import Event, Season, Status
from club.leagues.selectors.from_hands import ResultOffer, offered_hands, results_on_offer
from club.leagues.selectors.imported_nights import UNMATCHED, has_unmatched_seats, season_awaiting
from club.leagues.services.events import checked_day
from club.leagues.services.results_from_hands import (
    MAX_NEW_PLAYERS,
    fullest_summary,
    save_offer,
    summary_places,
)
from club.leagues.services.sync import writing_or_warning
from club.leagues.services.unit_of_work import writing
from club.members.models import ChangeType
from club.members.selectors.changes import latest_change
from club.members.services.changes import record_change
from club.members.services.players import SiteName, resolve_players


class _NotReady(Exception):
    """Rolls back an event that must stay on offer."""


def count_imports_from(*, caller: Caller, season: Season, day: date | None) -> Season:
    """Let the imported nights from this day on count in a season. None stops that."""
    access.require_league_manager(caller, season.club)
    with writing(season.club) as work:
        season = work.edit_season(season.pk)
        season.counts_imports_from = day and checked_day(day)
        season.save(update_fields=["counts_imports_from"])
        record_change(season.club_id, ChangeType.SEASON_CHANGED, season=season.pk)
    return season


def count_imported_nights(season: Season) -> None:
    """Make an event of each imported result that is ready to count in this season."""
    club, seen = season.club, latest_change(season.club_id)
    hands = offered_hands().filter(night=OuterRef("pk"), table_id=None)
    nights = club.nights.filter(
        Exists(hands) | Exists(club.summaries.filter(night=OuterRef("pk"))),
        date__range=(season.counts_imports_from, season.ends_on or date.max),
    )
    for night in nights.order_by("date"):
        for offer in results_on_offer(night):
            if season_awaiting(night, offer) == season and _may_be_ready(night, offer):
                _count(night, offer, season)
    with transaction.atomic():
        Season.objects.filter(pk=season.pk).update(imports_seen=seen)


def _may_be_ready(night: Night, offer: ResultOffer) -> bool:
    """Say whether an offer is worth trying. A summary's names are listed for matching first."""
    if summary := offer.has_summary and fullest_summary(night.club, offer.key):
        names = {name for _, name in summary_places(summary)}
        if len(names) > MAX_NEW_PLAYERS:  # a site's open tournament is no night of the club's
            return False
        resolve_players(club=night.club, names=[SiteName(summary.site, name) for name in names])
    return not has_unmatched_seats(night, offer)


def _count(night: Night, offer: ResultOffer, season: Season) -> None:
    with suppress(_NotReady), writing_or_warning(night.club, reads_hands=True) as work:
        # A scorekeeper, a twin of this task or a new import may have come first.
        is_still_due = offer in results_on_offer(night) and season_awaiting(night, offer) == season
        if is_still_due and not _is_whole(save_offer(work, night, offer, season), season):
            raise _NotReady


def _is_whole(event: Event, season: Season) -> bool:
    # Among anonymous opponents, the uploader is the only player and so would seem to have won.
    is_over = event.status == Status.FINISHED and (season.is_cash or event.players > 1)
    has_winner = is_over and event.results.filter(place=1).exists()
    return has_winner and not event.results.filter(UNMATCHED).exists()
