"""Line charts, worked out for templates/stats/chart.html. Places are percentages of the plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from django.urls import reverse

from club.common.grid_lines import grid_lines
from club.stats.recap.summary import Stacks
from club.stats.selectors.profiles import BY_MONTH, Graph

_TABLE_ROWS: Final = 12
_WINNINGS: Final = {
    "net": "Net",
    "adjusted": "All-in adjusted",
    "showdown_net": "Showdown",
    "non_showdown_net": "No showdown",
}


class ChartStep(NamedTuple):
    x: int
    label: str
    url: str = ""


class Series(NamedTuple):
    name: str
    values: Sequence[int | None]

    @property
    def last(self) -> int | None:
        return next((each for each in reversed(self.values) if each is not None), None)


@dataclass(frozen=True)
class Chart:
    title: str
    steps: Sequence[ChartStep]
    series: Sequence[Series]
    signed: bool

    def plot(self) -> dict[str, Any]:
        """Return the grid, the lines and the data that the chart's script reads."""
        values = [each for series in self.series for each in series.values if each is not None]
        levels = grid_lines(values)
        top, height = levels[-1], levels[-1] - levels[0]
        first, width = self.steps[0].x, self.steps[-1].x - self.steps[0].x or 1
        xs = [round(100 * (step.x - first) / width, 2) for step in self.steps]

        def y(value: int) -> str:
            return f"{100 * (top - value) / height:.1f}"

        def points(series: Series) -> str:
            pairs = zip(xs, series.values, strict=True)
            return " ".join([f"{x},{y(value)}" for x, value in pairs if value is not None])

        lines = [(number, points(series)) for number, series in enumerate(self.series, 1)]
        return {
            "levels": [(y(level), level) for level in levels],
            "lines": lines[::-1],  # so that the first is on top
            "data": {
                "steps": [
                    [x, step.label, step.url] for x, step in zip(xs, self.steps, strict=True)
                ],
                "series": [series.values for series in self.series],
                "signed": self.signed,
            },
        }

    def table(self) -> list[tuple[ChartStep, list[int | None]]]:
        """Return a dozen of the steps with their values, for those who cannot see the lines."""
        last = len(self.steps) - 1
        places = sorted({last * row // _TABLE_ROWS for row in range(1, _TABLE_ROWS + 1)})
        return [(self.steps[at], [series.values[at] for series in self.series]) for at in places]


def winnings_chart(graph: Graph) -> Chart:
    steps = [ChartStep(0, "Start")]
    replay = _replay_prefix()
    for day, hand_id, sums in graph.points:
        dealt = sums.of["hands"] + sums.of["other_hands"]
        when = f"{day:%b %Y}" if graph.step == BY_MONTH else f"{day.day} {day:%b %Y}"
        steps.append(
            ChartStep(dealt, f"Hand {dealt:,} · {when}", f"{replay}{hand_id}" if hand_id else "")
        )
    series = [
        Series(name, [0, *[point.sums.of[key] for point in graph.points]])
        for key, name in _WINNINGS.items()
    ]
    return Chart(f"Winnings, {graph.step} by {graph.step}", steps, series, signed=True)


def stacks_chart(stacks: Stacks, zone: Any) -> Chart:
    replay = _replay_prefix()
    steps = [
        ChartStep(at, f"{started_at.astimezone(zone):%H:%M}", f"{replay}{hand_id}")
        for at, (hand_id, started_at) in enumerate(stacks.hands)
    ]
    series = [Series(player.name, values) for player, values in stacks.players.items()]
    return Chart("Stacks through the evening", steps, series, signed=False)


def _replay_prefix() -> str:
    """Return a replay's address without the id, since reversing a thousand URLs is slow."""
    some_id = "00000000-0000-0000-0000-000000000000"
    return reverse("replay:hand", args=[some_id]).removesuffix(some_id)
