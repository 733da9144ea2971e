"""Works out standings, and gives them the names that pages, the API and exports show."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date
from typing import Any, Final, NamedTuple
from uuid import UUID

from club.common.errors import NotFound
from club.common.text import alphabetical
from club.leagues.models import Event, Season, Status
from club.leagues.selectors.events import EventKnockout, knockouts_in
from club.leagues.selectors.people import own_names
from club.leagues.selectors.seasons import merged_players, seasons_of, totals_of
from club.members.models import Player
from poker.league.scoring.scheme import Score, arithmetic
from poker.league.scoring.standings import race, standings
from poker.league.scoring.tie_breaks import TIE_BREAKS
from poker.league.scoring.totals import PointsAdjustment, SeasonTotal, night_dates

RACE_PLAYERS: Final = 6


@dataclass(slots=True)
class StandingRow:
    """A `poker.league.scoring.standings.Standing`, with names."""

    player: str
    player_id: str
    rank: int
    points: int
    movement: int | None
    nights: int
    events: int
    wins: int
    knockouts: int
    form: Sequence[int | None]
    eligible: bool
    qualifies: bool
    decided_by: dict[str, Any] | None


class RaceLine(NamedTuple):
    """One player's total after each night of a season."""

    player: str
    player_id: str
    points: list[int]


class SeasonRace(NamedTuple):
    """The leaders' totals, night by night."""

    dates: list[date]
    lines: list[RaceLine]


class ExplainedScore(NamedTuple):
    """One result's points, with their arithmetic. `counts` is false if the result is dropped."""

    score: Score
    counts: bool
    arithmetic: list[str]
    knockouts: list[EventKnockout]


class ExplainedTotal(NamedTuple):
    """A player's standing, with the results and adjustments that add up to its points."""

    standing: StandingRow
    results: list[ExplainedScore]
    adjustments: list[PointsAdjustment]


class SeasonRecord(NamedTuple):
    """A player's standing in one season, and how many players that season ranks."""

    season: Season
    standing: StandingRow
    players: int


def _stored_table(season: Season, totals: Sequence[SeasonTotal]) -> list[dict[str, Any]]:
    """Rank the totals, and return them in the form that `Season.table` stores."""
    return [
        row._asdict() | {"decided_by": row.decided_by and row.decided_by._asdict()}
        for row in standings(season.scheme, totals)
    ]


def compute_standings(season: Season, totals: Sequence[SeasonTotal]) -> None:
    """Set the season's derived fields, without saving them."""
    dates = night_dates(totals)
    season.table = _stored_table(season, totals)
    race_dates, points = race(totals, [row["player"] for row in season.table[:RACE_PLAYERS]])
    season.race = {"dates": [day.isoformat() for day in race_dates], "lines": list(points.items())}
    season.first_night, season.last_night = (dates[0], dates[-1]) if dates else (None, None)
    season.night_count = len(dates)


def season_as_of(season: Season, day: date | None) -> Season:
    """Return the season with its standings at the end of that day. Never save the result."""
    if day is None:
        return season
    earlier = copy(season)
    compute_standings(earlier, totals_of(season, day))
    return earlier


def standings_of(season: Season) -> list[StandingRow]:
    """Return the season's stored standings, by rank and then by name."""
    return _named_rows(season.table)


def race_of(season: Season) -> SeasonRace:
    """Return the season's stored race, with the players' names."""
    lines = season.race.get("lines", [])
    names = own_names(player for player, _ in lines)
    dates = [date.fromisoformat(each) for each in season.race.get("dates", [])]
    return SeasonRace(dates, [RaceLine(names[player], player, points) for player, points in lines])


def explain_total(season: Season, player_id: UUID, day: date | None = None) -> ExplainedTotal:
    """Return one player's total with all of its parts, or raise NotFound if there is none."""
    merged = merged_players(season)
    player = merged.get(str(player_id), str(player_id))
    totals = totals_of(season, day)
    total = next((total for total in totals if total.player == player), None)
    if total is None:
        raise NotFound("This player has no place in these standings.")
    rows = _named_rows(
        _stored_table(season, totals)
    )  # of the same totals, so that the parts always add up
    counted = {score.event.id for score in total.counted}
    events = Event.objects.filter(pk__in=[s.event.id for s in total.scores if s.result.knockouts])
    own = [out for out in knockouts_in(events) if merged.get(out.by_key, out.by_key) == player]
    results = [
        ExplainedScore(
            score,
            score.event.id in counted,
            arithmetic(season.scheme, score),
            _knockouts_scored(own, score),
        )
        for score in reversed(total.scores)
    ]
    return ExplainedTotal(
        next(r for r in rows if r.player_id == player), results, total.adjustments
    )


def _knockouts_scored(own: list[EventKnockout], score: Score) -> list[EventKnockout]:
    """Return a score's knockouts by name, unless a correction has changed how many there were."""
    named = [out for out in own if str(out.event.pk) == score.event.id]
    return named if len(named) == score.result.knockouts else []


def standings_after(event: Event) -> dict[str, StandingRow]:
    """Return, by player id, the standings at the end of a finished event's night."""
    season = event.season
    if season is None or event.status != Status.FINISHED:
        return {}
    then = season_as_of(season, None if event.date == season.last_night else event.date)
    return {row.player_id: row for row in standings_of(then)}


def league_record(player: Player) -> list[SeasonRecord]:
    """Return the player's standing in each season that they played in, newest first."""
    ids = {str(player.current_id), *map(str, player.current.absorbed.values_list("pk", flat=True))}
    seasons = list(seasons_of(player.club))
    names = own_names(ids | {rival for season in seasons for rival in _rivals(season.table)})
    return [
        SeasonRecord(season, _named_row(row, names), len(season.table))
        for season in seasons
        for row in season.table
        if row["player"] in ids
    ]


def leaders(seasons: Sequence[Season], count: int = 3) -> dict[UUID, list[StandingRow]]:
    """Return the top of each season's standings, in one query."""
    tops = {season.pk: season.table[:count] for season in seasons}
    rows = [row for top in tops.values() for row in top]
    names = own_names([row["player"] for row in rows] + _rivals(rows))
    return {pk: [_named_row(row, names) for row in top] for pk, top in tops.items()}


def _rivals(table: Sequence[Mapping[str, Any]]) -> list[str]:
    """Return the ids of the players whom these rows were compared with in a tie-break."""
    return [row["decided_by"]["rival"] for row in table if row["decided_by"]]


def _named_rows(table: Sequence[Mapping[str, Any]]) -> list[StandingRow]:
    names = own_names(row["player"] for row in table)
    rows = (_named_row(row, names) for row in table)
    return sorted(rows, key=lambda row: (row.rank, alphabetical(row.player)))


def _named_row(stored: Mapping[str, Any], names: Mapping[str, str]) -> StandingRow:
    row = StandingRow(**stored, player_id=stored["player"])
    row.player = names[row.player_id]
    if decision := row.decided_by:
        row.decided_by = decision | {
            "title": TIE_BREAKS[decision["rule"]].title,
            "rival": names[decision["rival"]],
            "rival_id": decision["rival"],
        }
    return row
