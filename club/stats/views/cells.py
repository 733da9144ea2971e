"""The cells of a table of statistics, for templates/stats/cells.html."""

from collections.abc import Iterable
from typing import NamedTuple

from club.common.templatetags import net
from club.stats.rate_display import display_rate, signed
from poker.stats.rates import ADJUSTED, Figure, Rate
from poker.stats.sums import Sums


class StatCell(NamedTuple):
    key: str
    text: str
    note: str = ""
    """What the value rests on: a count out of its chances, or a margin."""
    likely: str | None = None
    """The range of the true rate, or None unless the sample is small."""


def cells_of(sums: Sums, statistics: Iterable[Rate | Figure]) -> list[StatCell]:
    return [_cell(sums, statistic) for statistic in statistics]


def _cell(sums: Sums, statistic: Rate | Figure) -> StatCell:
    if isinstance(statistic, Rate):
        rate = display_rate(sums, statistic)
        tally = f"{rate.top:,}/{rate.bottom:,}" if rate.top or rate.bottom else ""
        return StatCell(statistic.key, rate.text, tally, rate.range_text or None)
    if statistic == ADJUSTED:
        return StatCell(statistic.key, net(sums.of["adjusted"]))
    interval = sums.bb_interval()
    margin = f"±{(interval[1] - interval[0]) / 2:,.0f}" if interval else ""
    return StatCell(statistic.key, signed(sums.bb_per_100), margin)
