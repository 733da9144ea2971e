"""The race for a season, laid out in percentages of whatever box it is drawn in."""

from datetime import date
from itertools import count
from typing import NamedTuple

from club.leagues.selectors.standings import Race
from poker.amounts import WHOLE

_MOST_TICKS = 5


class Curve(NamedTuple):
    player: str
    total: int
    points: str
    """As an SVG polyline takes them."""
    end: str


class Chart(NamedTuple):
    curves: list[Curve]
    levels: list[tuple[str, int]]
    """Each grid line's distance from the top, and its points."""
    dates: list[tuple[str, date]]


def race_chart(race: Race) -> Chart | None:
    """Every line starts from nothing, one step before the first night."""
    if len(race.dates) < 2:
        return None
    totals = [0, *(total for line in race.lines for total in line.points)]
    levels = _levels(min(totals), max(totals))

    def across(night: int) -> str:
        return f"{100 * night / len(race.dates):.1f}"

    def down(total: int) -> str:
        return f"{100 * (levels[-1] - total) / (levels[-1] - levels[0]):.1f}"

    curves = [
        Curve(
            line.player,
            line.points[-1],
            " ".join(f"{across(at)},{down(total)}" for at, total in enumerate([0, *line.points])),
            down(line.points[-1]),
        )
        for line in race.lines
    ]
    nights = range(len(race.dates), 0, -(len(race.dates) // 4 + 1))
    dates = [(across(night), race.dates[night - 1]) for night in nights]
    return Chart(curves, [(down(level), level) for level in levels], dates)


def _levels(low: int, high: int) -> range:
    """Round figures from at most `low` to at least `high`."""
    steps = (WHOLE * size * 10**power for power in count() for size in (1, 2, 5))
    step: int = next(step for step in steps if high - low <= step * _MOST_TICKS)
    return range(low // step * step, max(high, 1) + step, step)
