"""Reads what a running tournament means for its season."""

from typing import NamedTuple

from club.common.text import alphabetical
from club.leagues.models import Event, Season, Status
from club.leagues.selectors.events import placings_of, steps_of
from club.leagues.selectors.people import Labels, Person, people
from club.leagues.selectors.seasons import as_finished, merged_players, totals_of
from poker.league.scoring.formula import BadFormula
from poker.league.scoring.scheme import FinishedEvent
from poker.league.scoring.steps import play_tournament
from poker.league.tournament.outlook import remaining_place_points, standings_if_ended_now
from poker.league.tournament.qualifying import QUALIFIED, Need, needs


class OutlookRow(NamedTuple):
    """A player's standing if the tournament ended now, with all who are in sharing first place."""

    person: Person
    rank: int
    points: int
    movement: int | None
    qualifies: bool
    is_in: bool
    need: Need | None
    """What makes it certain that they qualify after this event, if nobody else enters it."""

    @property
    def is_certain(self) -> bool:
        return self.need == QUALIFIED


class Outlook(NamedTuple):
    """A running tournament's season, as it would stand."""

    season: Season
    place_points: dict[int, int]
    """The points for each place that is left, from the next one out up to first."""
    rows: list[OutlookRow]
    is_last_game: bool
    """Whether the season ends with this event, so that whoever qualifies after it stays so."""

    @property
    def contenders(self) -> list[OutlookRow]:
        """Those still in for whom some finish is certain to be enough."""
        return [row for row in self.rows if row.is_in and row.need]


def place_points_of(event: Event) -> dict[int, int]:
    """Return `Outlook.place_points` alone, which needs none of the season's results."""
    if not (season := _season_at_stake(event)):
        return {}
    try:
        return remaining_place_points(season.scheme, *_as_it_stands(event, season))
    except BadFormula:
        return {}


def outlook_of(event: Event, labels: Labels | None = None) -> Outlook | None:
    """Return the outlook of a running tournament that counts for points, or else None."""
    if not (season := _season_at_stake(event)):
        return None
    scheme, totals = season.scheme, totals_of(season)
    now, still_in = _as_it_stands(event, season)
    try:
        table = standings_if_ended_now(scheme, totals, now)
        place_points = remaining_place_points(scheme, now, still_in)
    except BadFormula:
        return None
    who = people((row.player for row in table), labels)
    needed = needs(scheme, totals, now, still_in, [each.player for each in now.results])
    rows = [
        OutlookRow(
            who[row.player],
            *(row.rank, row.points, row.movement, row.qualifies),
            is_in=row.player in still_in,
            need=needed.get(row.player),
        )
        for row in table
    ]
    rows.sort(key=lambda row: (row.rank, alphabetical(row.person.name)))
    to_come = season.events.filter(status__in=(Status.PLANNED, Status.RUNNING)).exclude(pk=event.pk)
    return Outlook(
        season, place_points, rows, season.ends_on == event.date and not to_come.exists()
    )


def _season_at_stake(event: Event) -> Season | None:
    return event.season if event.is_running and event.players and not event.is_cash else None


def _as_it_stands(event: Event, season: Season) -> tuple[FinishedEvent, set[str]]:
    """Return the event's results so far and those still in, under the ids that the season uses."""
    merged, game = merged_players(season), play_tournament(steps_of(event))
    placings = [p._replace(player=merged.get(p.player, p.player)) for p in placings_of(event)]
    return as_finished(event, placings), {merged.get(player, player) for player in game.remaining}
