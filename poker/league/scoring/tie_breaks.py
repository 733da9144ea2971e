"""Ways to part players who are level on points. Forms and the API offer all of TIE_BREAKS."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from poker.engine.amounts import format_amount
from poker.league.scoring.places import MAX_FIELD
from poker.league.scoring.totals import SeasonTotal
from poker.ordinals import ordinal

_FINISHES_SHOWN: Final = 4


class Measure(NamedTuple):
    """How a player does by one tie-break: a `key`, the larger first, and the same in words."""

    key: tuple[int, ...]
    shown: str


class TieBreak(NamedTuple):
    """A tie-break's title, and the function that measures a player by it."""

    title: str
    measure: Callable[[SeasonTotal, Sequence[SeasonTotal]], Measure]
    """One player's measure, among those who are still level."""


def _count(number: int) -> Measure:
    return Measure((number,), str(number))


def _finishes(total: SeasonTotal) -> list[int]:
    return sorted(scored.result.place for scored in total.scores)


def _best_finishes(total: SeasonTotal, level: Sequence[SeasonTotal]) -> Measure:
    """Compare best places, shown as far as the one that differs so that the reason is seen."""
    places, depth = _finishes(total), _FINISHES_SHOWN
    if len(places) > depth:
        rivals = [other for rival in level if (other := _finishes(rival)) != places]
        while depth < len(places) and any(other[:depth] == places[:depth] for other in rivals):
            depth += 1
    shown = ", ".join(map(ordinal, places[:depth])) + (", …" if len(places) > depth else "")
    return Measure(tuple(MAX_FIELD - place for place in places), shown or "none")


def _head_to_head(total: SeasonTotal, level: Sequence[SeasonTotal]) -> Measure:
    """Count the times that the player finished above one of the others who are level."""
    own = {scored.event.id: scored.result.place for scored in total.scores}
    return _count(
        sum(
            own[scored.event.id] < scored.result.place
            for rival in level
            for scored in rival.scores
            if scored.event.id in own
        )
    )


def _last_night(total: SeasonTotal, level: Sequence[SeasonTotal]) -> Measure:
    """Compare places on the latest night that any of the level players attended."""
    last = max((rival.scores[-1].event.date for rival in level if rival.scores), default=None)
    places = [scored.result.place for scored in total.scores if scored.event.date == last]
    return Measure((-min(places),), ordinal(min(places))) if places else Measure((), "absent")


def _all_points(total: SeasonTotal, level: Sequence[SeasonTotal]) -> Measure:
    """Add up the points of all results, the dropped ones too."""
    points = sum(scored.points for scored in total.scores)
    return Measure((points,), format_amount(points))


TIE_BREAKS: Final = {
    "wins": TieBreak("Most wins", lambda total, level: _count(total.wins)),
    "best_finishes": TieBreak("Best finishes", _best_finishes),
    "knockouts": TieBreak("Most knockouts", lambda total, level: _count(total.knockouts)),
    "head_to_head": TieBreak("Head to head", _head_to_head),
    "nights": TieBreak("Most nights", lambda total, level: _count(total.nights)),
    "last_night": TieBreak("Place on the latest night", _last_night),
    "all_points": TieBreak("Points with dropped results", _all_points),
}
