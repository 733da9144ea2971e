"""Reads seasons, with their totals, adjustments and corrections."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Prefetch, QuerySet

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.owned import one_of
from club.leagues.models import Adjustment, Change, Correction, Event, Result, Season, Status
from club.members.models import Club, Player
from poker.league.scoring import scheme, totals
from poker.league.scoring.steps import Placing


def get_season(caller: Caller, season_id: UUID) -> Season:
    return one_of(Season.objects.visible_to(caller).select_related("club"), "season", pk=season_id)


def get_linked_season(token: str) -> Season:
    """Return the season whose public link has this token, or raise NotFound."""
    if season := Season.objects.select_related("club").filter(link_token=token).first():
        return season
    raise NotFound("This link to the standings is wrong, or has been turned off.")


def season_of_club(club: Club, season_id: UUID | None) -> Season | None:
    """Return the club's season that a request's `season` field names, or None if it names none."""
    if season_id is None:
        return None
    if season := club.seasons.filter(pk=season_id).first():
        return season
    raise NotFound("The club has no such season.", field="season")


def seasons_of(club: Club) -> QuerySet[Season]:
    """Return the club's seasons, newest first."""
    return club.seasons.defer("race", "merged_at_close").order_by("-created_at")


def current_season(club: Club, player_id: UUID | None = None) -> Season | None:
    """Return the season to show on the club's home page, if any has results.

    An open season comes before a closed one, and first of all one that ranks the player. Then
    points come before chips, and last the latest played.
    """

    def weight(season: Season) -> tuple[object, ...]:
        is_open, player = not season.is_closed, str(player_id)
        is_theirs = is_open and any(row["player"] == player for row in season.table)
        return is_theirs, is_open, not season.is_cash, season.last_night

    return max(seasons_of(club).exclude(last_night=None), key=weight, default=None)


def likely_season(club: Club, day: date, *, cash: bool) -> Season | None:
    """Return the open season that an event of this day belongs to, if exactly one fits."""
    seasons = club.seasons.open().defer("table", "race")
    fitting = [season for season in seasons if season.is_cash == cash and season.covers(day)]
    return fitting[0] if len(fitting) == 1 else None


def season_for(club: Club, season_id: UUID, event: Event) -> Season | None:
    """Return the season that was chosen for a table, if it is open and can take this event."""
    season = club.seasons.open().filter(pk=season_id).first()
    fits = season and season.covers(event.date) and (event.is_cash or not season.is_cash)
    return season if fits else None


def merged_players(season: Season) -> dict[str, str]:
    """Map each merged player's id to the player for whom its results count in this season."""
    if season.is_closed:
        return dict(season.merged_at_close)
    merged = Player.objects.filter(club=season.club_id, merged_into__isnull=False)
    return {str(pk): str(into) for pk, into in merged.values_list("pk", "merged_into")}


def finished_events(season: Season, day: date = date.max) -> list[scheme.FinishedEvent]:
    """Return the season's finished events up to the end of `day`, with players as stored."""
    finished = season.events.filter(status=Status.FINISHED, night__date__lte=day)
    results = defaultdict(list)
    rows = Result.objects.filter(event__in=finished)
    for event, player, *rest in rows.values_list("event", *scheme.PlayerResult._fields):
        results[event].append(scheme.PlayerResult(str(player), *rest))
    listed = finished.values_list("pk", "night__date", "name", "players", "entries", "multiplier")
    return [
        scheme.FinishedEvent(str(pk), night, name, players, entries, results[pk], multiplier)
        for pk, night, name, players, entries, multiplier in listed
    ]


def most_results(season: Season) -> int:
    """Return how many results the season's largest event lists."""
    counts = season.events.in_effect().annotate(listed=Count("results"))
    return max(counts.values_list("listed", flat=True), default=0)


def as_finished(event: Event, placings: Iterable[Placing]) -> scheme.FinishedEvent:
    """Return an event with these results, in the form that is scored."""
    scored = attrgetter(*scheme.PlayerResult._fields)
    results = [scheme.PlayerResult(*scored(placing)) for placing in placings]
    field = event.players, event.entries
    return scheme.FinishedEvent(
        str(event.pk), event.date, event.name, *field, results, event.multiplier
    )


def totals_of(season: Season, day: date | None = None) -> list[totals.SeasonTotal]:
    """Return every player's scores and adjustments in the season, up to the end of `day`."""
    day = day or date.max
    return totals_from(season, finished_events(season, day), day)


def totals_from(
    season: Season, events: Iterable[scheme.FinishedEvent], day: date = date.max
) -> list[totals.SeasonTotal]:
    """Return every player's scores in these events, and adjustments up to the end of `day`."""
    merged = merged_players(season)

    def counted(result: scheme.PlayerResult) -> scheme.PlayerResult:
        return result._replace(player=merged[result.player]) if result.player in merged else result

    events = [event._replace(results=list(map(counted, event.results))) for event in events]
    standing = season.adjustments.filter(withdrawn_at=None, date__lte=day)
    adjustments = [
        totals.PointsAdjustment(merged.get(str(player), str(player)), *rest)
        for player, *rest in standing.values_list(*totals.PointsAdjustment._fields)
    ]
    return totals.add_up(season.scheme, events, adjustments)


def adjustments_for(caller: Caller) -> QuerySet[Adjustment]:
    """Return the adjustments in the caller's own clubs. They name accounts, so are not public."""
    related = ("season", "player__merged_into", "made_by__user", "withdrawn_by__user")
    return Adjustment.objects.in_clubs_of(caller).select_related(*related)


def corrections_for(caller: Caller) -> QuerySet[Correction]:
    """Return the corrections in the caller's own clubs. They name accounts, so are not public."""
    reopenings = Change.objects.filter(
        event=OuterRef("event"),
        pk__gt=OuterRef("pk"),
        correction__undone_at=None,
        after__status=Status.RUNNING.value,
    ).exclude(before__status=Status.RUNNING.value)
    reopened = Change.objects.filter(Exists(reopenings)).select_related("event__night")
    return (
        Correction.objects.in_clubs_of(caller)
        .select_related("made_by__user", "undone_by__user")
        .prefetch_related(Prefetch("changes", reopened, "reopened_since"))
    )


def corrections_in(caller: Caller, club: Club, **of_changes: Any) -> QuerySet[Correction]:
    """Return a club's corrections, or only those that changed a given `season` or `event`."""
    found = corrections_for(caller).filter(club=club)
    if of_changes:
        return found.filter(pk__in=Change.objects.filter(**of_changes).values("correction"))
    return found


def get_adjustment(caller: Caller, adjustment_id: UUID) -> Adjustment:
    return one_of(adjustments_for(caller), "adjustment", pk=adjustment_id)


def get_correction(caller: Caller, correction_id: UUID) -> Correction:
    return one_of(corrections_for(caller), "correction", pk=correction_id)
