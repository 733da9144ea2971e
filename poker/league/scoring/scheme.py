"""A season's rules, and the points that they give for one event."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Final, NamedTuple

from poker.engine.amounts import WHOLE, format_amount
from poker.league.scoring.formula import Inputs, evaluate, substitute
from poker.ordinals import ordinal

POINTS: Final = "points"
NET: Final = "net"
BIG_BLINDS: Final = "big_blinds"
RANKINGS: Final = {POINTS: "Points", NET: "Net chips", BIG_BLINDS: "Big blinds won"}

PREVIEW_FIELDS: Final = (6, 9, 18, 27, 40)
PREVIEW_BUY_IN: Final = 20 * WHOLE


class Preset(NamedTuple):
    """A ready-made way of scoring: a formula, or the points for each place."""

    title: str
    formula: str = ""
    place_points: tuple[int, ...] = ()


PRESETS: Final = {
    "table": Preset(
        "A fixed table by place",
        place_points=tuple(points * WHOLE for points in (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)),
    ),
    "reverse": Preset("Reverse finishing order", "players-place+1"),
    "square_root": Preset(
        "Square-root leaderboard", "10*sqrt(players)/sqrt(place)*(1+log10(buy_in+0.25))"
    ),
}


def preset_named(text: str) -> Preset | None:
    """Find the preset with a name such as `square_root`, however it is cased or spaced."""
    return PRESETS.get("_".join(text.lower().replace("-", " ").split()))


@dataclass(frozen=True, slots=True)
class Scheme:
    """How a season is scored. `place_points`, if there are any, stand in for a formula."""

    ranking: str = POINTS
    formula: str = ""
    place_points: Sequence[int] = ()
    attendance_points: int = 0
    knockout_points: int = 0
    best_of: int | None = None
    min_nights: int = 0
    qualifiers: int | None = None
    tie_breaks: Sequence[str] = ()


class PlayerResult(NamedTuple):
    """How one player did in an event. `net` and `big_blinds` are a cash game's."""

    player: str
    place: int
    knockouts: int = 0
    buy_in: int = 0
    net: int = 0
    big_blinds: int = 0


class FinishedEvent(NamedTuple):
    """A finished tournament or cash game. `multiplier` is in hundredths."""

    id: str
    date: date
    name: str
    players: int
    entries: int
    results: Sequence[PlayerResult]
    multiplier: int = WHOLE


class Score(NamedTuple):
    """A result's points: (for_place + for_attendance + for_knockouts) times the multiplier."""

    event: FinishedEvent
    result: PlayerResult
    tied: int
    """How many players share this place, the player included."""
    for_place: int
    for_attendance: int
    for_knockouts: int
    points: int


def share(total: int | Decimal, parts: int) -> int:
    """Divide a total by `parts` to the nearest whole, rounding halves away from zero."""
    return int((Decimal(total) / parts).to_integral_value(ROUND_HALF_UP))


def score(scheme: Scheme, event: FinishedEvent) -> list[Score]:
    """Return every player's points for an event, or raise BadFormula if it has no value."""
    sharing = Counter(result.place for result in event.results)
    place_points: dict[tuple[int, int, int], int] = {}  # a large tie is added up once
    scores = []
    for result in event.results:
        tied = sharing[result.place]
        if scheme.ranking == POINTS:
            alike = result.place, result.buy_in, result.knockouts
            if alike not in place_points:
                shared = _shared_places(event, result, tied)
                place_points[alike] = share(
                    sum(points_for_place(scheme, at) for at in shared), tied
                )
            for_place = place_points[alike]
        else:
            for_place = result.net if scheme.ranking == NET else result.big_blinds
        parts = for_place, scheme.attendance_points, scheme.knockout_points * result.knockouts
        points = sum(parts)
        if event.multiplier != WHOLE:
            points = share(points * event.multiplier, WHOLE)
        scores.append(Score(event, result, tied, *parts, points))
    return scores


def arithmetic(scheme: Scheme, scored: Score) -> list[str]:
    """Explain how a score came about, in a line for each step."""
    lines = [f"{_place_arithmetic(scheme, scored)} = {format_amount(scored.for_place)}"]
    if scored.for_attendance:
        lines.append(f"Attendance = {format_amount(scored.for_attendance)}")
    if scored.for_knockouts:
        each, total = format_amount(scheme.knockout_points), format_amount(scored.for_knockouts)
        lines.append(f"Knockouts: {scored.result.knockouts} \u00d7 {each} = {total}")
    if scored.event.multiplier != WHOLE:
        plain = format_amount(scored.for_place + scored.for_attendance + scored.for_knockouts)
        times, total = format_amount(scored.event.multiplier), format_amount(scored.points)
        lines.append(f"Multiplier: {plain} \u00d7 {times} = {total}")
    return lines


def points_table(
    scheme: Scheme, field_sizes: Sequence[int] = PREVIEW_FIELDS, buy_in: int = PREVIEW_BUY_IN
) -> dict[int, list[int]]:
    """Return the points for each place, first to last, in fields of these sizes."""
    return {
        size: [
            share(points_for_place(scheme, Inputs(place, size, size, buy_in, 0)), 1)
            for place in range(1, size + 1)
        ]
        for size in field_sizes
    }


def _shared_places(event: FinishedEvent, result: PlayerResult, tied: int) -> list[Inputs]:
    """Return the formula's inputs for each place whose points a tie shares evenly (R27)."""
    return [
        Inputs(place, event.players, event.entries, result.buy_in, result.knockouts)
        for place in range(result.place, result.place + tied)
    ]


def points_for_place(scheme: Scheme, inputs: Inputs) -> Decimal:
    """Return the hundredths of a point that one place gives, before any rounding."""
    if not scheme.place_points:
        return evaluate(scheme.formula, inputs) * WHOLE
    paid = inputs.place <= len(scheme.place_points)
    return Decimal(scheme.place_points[inputs.place - 1] if paid else 0)


def _place_arithmetic(scheme: Scheme, scored: Score) -> str:
    if scheme.ranking != POINTS:
        return RANKINGS[scheme.ranking]
    shared = _shared_places(scored.event, scored.result, scored.tied)
    place = ordinal(scored.result.place)
    if scored.tied > 1:
        each = " + ".join(format_amount(share(points_for_place(scheme, at), 1)) for at in shared)
        return f"{place} to {ordinal(shared[-1].place)}, shared: ({each}) / {scored.tied}"
    if scheme.place_points:
        return f"{place} in the table"
    return f"{place}: {substitute(scheme.formula, shared[0])}"
