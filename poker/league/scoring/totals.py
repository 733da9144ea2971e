"""A player's season: the scores that count, those dropped, and the adjustments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from poker.league.scoring.scheme import FinishedEvent, Scheme, Score, score


class PointsAdjustment(NamedTuple):
    """Points that a manager gave to a player or took away, outside any event."""

    player: str
    date: date
    points: int
    reason: str


@dataclass(slots=True)
class SeasonTotal:
    """One player's scores and adjustments in a season, and what they add up to."""

    player: str
    best_of: int | None
    scores: list[Score] = field(default_factory=list)
    """Oldest first."""
    adjustments: list[PointsAdjustment] = field(default_factory=list)

    def as_of(self, day: date) -> "SeasonTotal":
        return SeasonTotal(
            self.player,
            self.best_of,
            [scored for scored in self.scores if scored.event.date <= day],
            [adjustment for adjustment in self.adjustments if adjustment.date <= day],
        )

    def with_score(self, scored: Score) -> "SeasonTotal":
        scores = sorted([*self.scores, scored], key=lambda each: _in_order(each.event))
        return SeasonTotal(self.player, self.best_of, scores, self.adjustments)

    @property
    def counted(self) -> list[Score]:
        """Return the best `best_of` scores; of two equal ones, the earlier counts."""
        if self.best_of is None:
            return self.scores
        return sorted(self.scores, key=lambda scored: -scored.points)[: self.best_of]

    @property
    def points_to_beat(self) -> int | None:
        """Return the points that a better score would replace; None if any score would count."""
        if self.best_of is None or len(self.scores) < self.best_of:
            return None
        return self.counted[-1].points

    @property
    def points(self) -> int:
        scored = sum(scored.points for scored in self.counted)
        return scored + sum(adjustment.points for adjustment in self.adjustments)

    @property
    def nights(self) -> int:
        return len({scored.event.date for scored in self.scores})

    @property
    def wins(self) -> int:
        return sum(scored.result.place == 1 for scored in self.scores)

    @property
    def knockouts(self) -> int:
        return sum(scored.result.knockouts for scored in self.scores)


def add_up(
    scheme: Scheme, events: Iterable[FinishedEvent], adjustments: Iterable[PointsAdjustment] = ()
) -> list[SeasonTotal]:
    """Return each player's total, whatever the order in which things were entered."""
    totals: dict[str, SeasonTotal] = {}

    def total_of(player: str) -> SeasonTotal:
        if player not in totals:
            totals[player] = SeasonTotal(player, scheme.best_of)
        return totals[player]

    for event in sorted(events, key=_in_order):
        for scored in score(scheme, event):
            total_of(scored.result.player).scores.append(scored)
    for adjustment in sorted(adjustments):
        total_of(adjustment.player).adjustments.append(adjustment)
    return [totals[player] for player in sorted(totals)]


def with_event(
    scheme: Scheme, totals: Sequence[SeasonTotal], event: FinishedEvent
) -> list[SeasonTotal]:
    """Return the totals with one more event, and leave the given ones as they were."""
    after = {total.player: total for total in totals}
    for scored in score(scheme, event):
        player = scored.result.player
        after[player] = after.get(player, SeasonTotal(player, scheme.best_of)).with_score(scored)
    return [after[player] for player in sorted(after)]


def as_of(totals: Sequence[SeasonTotal], day: date) -> list[SeasonTotal]:
    """Return the totals at the end of a day, of those who had any by then."""
    earlier = (total.as_of(day) for total in totals)
    return [total for total in earlier if total.scores or total.adjustments]


def night_dates(totals: Sequence[SeasonTotal]) -> list[date]:
    return sorted({scored.event.date for total in totals for scored in total.scores})


def _in_order(event: FinishedEvent) -> tuple[date, str, str]:
    return event.date, event.name, event.id
