"""Lays out the chart of a season's race, in percentages of the box that it is drawn in."""

from datetime import date
from typing import NamedTuple

from club.common.grid_lines import grid_lines
from club.leagues.selectors.standings import SeasonRace


class RaceCurve(NamedTuple):
    """One player's line. `points` are an SVG polyline's, and `end` is the last one's height."""

    player: str
    total: int
    points: str
    end: str


class RaceChart(NamedTuple):
    curves: list[RaceCurve]
    levels: list[tuple[str, int]]
    """Each grid line's distance from the top, and its points."""
    dates: list[tuple[str, date]]


def race_chart(race: SeasonRace) -> RaceChart | None:
    """Lay out the race, or return None before two nights. Every line starts from zero."""
    if len(race.dates) < 2:
        return None
    levels = grid_lines(total for line in race.lines for total in line.points)

    def across(night: int) -> str:
        return f"{100 * night / len(race.dates):.1f}"

    def down(total: int) -> str:
        return f"{100 * (levels[-1] - total) / (levels[-1] - levels[0]):.1f}"

    curves = [
        RaceCurve(
            line.player,
            line.points[-1],
            " ".join(f"{across(at)},{down(total)}" for at, total in enumerate([0, *line.points])),
            down(line.points[-1]),
        )
        for line in race.lines
    ]
    nights = range(len(race.dates), 0, -(len(race.dates) // 4 + 1))
    dates = [(across(night), race.dates[night - 1]) for night in nights]
    return RaceChart(curves, [(down(level), level) for level in levels], dates)
