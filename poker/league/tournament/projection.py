"""A season's totals for any finish that a running tournament may still give a player."""

from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Final

from poker.league.scoring.formula import BadFormula, Inputs
from poker.league.scoring.scheme import (
    POINTS,
    FinishedEvent,
    PlayerResult,
    Scheme,
    Score,
    points_for_place,
    score,
)
from poker.league.scoring.standings import is_eligible
from poker.league.scoring.totals import SeasonTotal, with_event
from poker.league.tournament.endings import Finish

MAX_VALUES_CHECKED: Final = 2_000
"""The most values of a formula that are worked out to see that a better finish never pays less."""


class Projection:
    """A season with one tournament running. A finish of None is that of a player who is not in."""

    def __init__(
        self,
        scheme: Scheme,
        totals: Sequence[SeasonTotal],
        event: FinishedEvent,
        still_in: Collection[str],
    ) -> None:
        self.scheme = scheme
        self._event = event
        self._results = {each.player: each for each in event.results if each.player in still_in}
        self.still_in = list(self._results)
        now = with_event(scheme, totals, event)
        self.eligible = {total.player for total in now if is_eligible(scheme, total)}
        self.came_last = max(
            (total for total in now if total.scores),
            key=lambda total: total.scores[-1].event.date,
            default=SeasonTotal("", None),
        )
        """The total of somebody who played on the season's latest night."""
        self.settled = [total.player for total in now if total.player not in self._results]
        """Those who are out or absent, whose totals can no longer change."""

        before = {player: SeasonTotal(player, scheme.best_of) for player in self.still_in}
        before |= {total.player: total for total in totals if total.player in self._results}
        self._totals = {total.player: total for total in now} | before
        self._points = {player: total.points for player, total in self._totals.items()}
        self._to_beat = {player: total.points_to_beat for player, total in before.items()}
        # Results that differ only in the player score alike, so they share their arithmetic.
        self._unnamed = {player: each._replace(player="") for player, each in self._results.items()}
        self._score = cache(self._work_out_score)

        formula = "" if scheme.place_points else scheme.formula.lower()
        self._formula_has_knockouts = "knockouts" in formula
        self.knockouts_matter = bool(
            scheme.knockout_points
            or self._formula_has_knockouts
            or "knockouts" in scheme.tie_breaks
        )

    def total(self, player: str, finish: Finish | None) -> SeasonTotal:
        """Return a player's season after this finish."""
        if finish is None:
            return self._totals[player]
        scored = self._score(self._unnamed[player], finish)
        named = scored._replace(result=scored.result._replace(player=player))
        return self._totals[player].with_score(named)

    def points(self, player: str, finish: Finish | None) -> int:
        """Return the points of `total`, without adding the season up again."""
        if finish is None:
            return self._points[player]
        gained, to_beat = self._score(self._unnamed[player], finish).points, self._to_beat[player]
        return self._points[player] + (gained if to_beat is None else max(gained - to_beat, 0))

    @cached_property
    def better_never_pays_less(self) -> bool:
        """Say whether it is known that no higher place or further knockout can cost points."""
        scheme, event, left = self.scheme, self._event, len(self.still_in)
        if scheme.knockout_points < 0 or event.multiplier < 0:
            return False
        if scheme.ranking != POINTS:
            return True
        buy_ins = {result.buy_in for result in self._results.values()}
        most = max((result.knockouts for result in self._results.values()), default=0) + left
        knockouts = range(most if self._formula_has_knockouts else 1)
        if len(buy_ins) * len(knockouts) * left > MAX_VALUES_CHECKED:
            return False

        def row(buy_in: int, count: int) -> list[Inputs]:
            places = range(left, 0, -1)
            return [Inputs(at, event.players, event.entries, buy_in, count) for at in places]

        try:
            for buy_in in buy_ins:
                rows = [[points_for_place(scheme, at) for at in row(buy_in, k)] for k in knockouts]
                lines = [*rows, *zip(*rows, strict=True)]
                if any(worse > better for line in lines for worse, better in pairwise(line)):
                    return False
        except BadFormula:
            return False
        return True

    def _work_out_score(self, result: PlayerResult, finish: Finish) -> Score:
        final = result._replace(place=finish.place, knockouts=result.knockouts + finish.knockouts)
        tie = [final] * (finish.last - finish.place + 1)
        return score(self.scheme, self._event._replace(results=tie))[0]
