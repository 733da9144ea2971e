"""Proves, in a field of any size, that too few rivals can overtake a player.

It holds only where a better finish never pays less. Then the worst case for a player is known:
they finish outright with no more knockouts, and the rivals who overtake them fill the top places.
Whatever is in doubt is counted for the rivals, so the proof can fail but cannot be wrong.
"""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import Final, NamedTuple

from poker.league.scoring.tie_breaks import TIE_BREAKS
from poker.league.tournament.endings import Finish
from poker.league.tournament.projection import Projection

MAX_COMPARISONS: Final = 100_000
"""The most comparisons with a rival that are made for one player, after which nothing is proved."""

_COMPARISONS_IN_A_TIE_BREAK: Final = 30
_KNOCKOUT_COUNTS_TRIED: Final = 18
# The tie-breaks by which a player can be measured without knowing who else will be level.
_ON_THEIR_OWN: Final = ("wins", "best_finishes", "knockouts", "nights", "last_night", "all_points")

_Measures = list[tuple[int, ...]]


class _Ladder(NamedTuple):
    """Some players in the order of their points, fewest first, and where each of them stands."""

    points: list[int]
    players: list[str]
    rungs: dict[str, int]


class Overtaking:
    """Who can end above whom in a season with one tournament running."""

    def __init__(self, season: Projection) -> None:
        self._season = season
        self._left = len(season.still_in)
        self._ladder = cache(self._sort_by_points)
        self._points = cache(season.points)
        self._measures = cache(self._measure)
        self._comparisons = 0

    def safe_place(self, player: str) -> int:
        """Return the worst place down to which a player who is in surely qualifies, or 0."""
        self._comparisons = 0
        places = range(1, self._left + 1)
        # While rivals may take the player's own place too, a worse place is never safer.
        safe = bisect_left(places, True, key=lambda at: self._may_miss(player, Finish(at, at)))
        for place in places[safe:]:
            if self._may_miss(player, Finish(place, place), taken=place):
                break
            safe = place
        return safe

    def is_safe(self, player: str) -> bool:
        """Say whether a player who is out or absent surely qualifies."""
        self._comparisons = 0
        return not self._may_miss(player, None)

    def _may_miss(self, player: str, own: Finish | None, taken: int = 0) -> bool:
        """Say whether enough rivals may end above a player, none of them in the place `taken`."""
        wanted = (self._season.scheme.qualifiers or 0) - self._count_above(player, own, None)
        if wanted > self._left - (own is not None):
            return False
        knockouts = self._left - 1 if self._season.knockouts_matter else 0
        if not self._may_overtake(player, own, taken, wanted, knockouts):
            return False
        # Rivals who cannot overtake with `each` knockouts need one more, and there are only so
        # many to go round. A large field counts them in strides, rounding for the rivals.
        stride = 1 + knockouts // _KNOCKOUT_COUNTS_TRIED
        counts = range(knockouts - 1, -1, -stride)
        too_few = bisect_left(
            counts, True, key=lambda each: not self._may_overtake(player, own, taken, wanted, each)
        )
        able, needed = wanted, 0
        for each in counts[too_few:]:
            while not self._may_overtake(player, own, taken, able, each):
                able -= 1
            needed += (wanted - able) * min(stride, each + 1)
            if needed > knockouts:
                return False
        return True

    def _may_overtake(
        self, player: str, own: Finish | None, taken: int, rivals: int, knockouts: int
    ) -> bool:
        """Say whether so many rivals may all overtake a player, with up to `knockouts` each.

        The top places are filled from the lowest. One that lifts too few rivals is shared with
        the place above it in a tie (R27), and so on upwards until the shared points are enough.
        """
        lowest = rivals + (0 < taken <= rivals)
        last, seated = lowest, 0
        for place in range(lowest, 0, -1):
            if self._comparisons > MAX_COMPARISONS:
                return True
            if place == taken:
                if last > place:
                    return False
                last = place - 1
                continue
            seated += 1
            finish = Finish(place, last, min(knockouts, self._left - last))
            # Whoever overtakes from a lower place would from this one, so is in this count too.
            if self._count_above(player, own, finish) >= seated:
                last = place - 1
        return last <= 0

    def _count_above(self, player: str, own: Finish | None, theirs: Finish | None) -> int:
        """Count the eligible rivals who may be above a player, if each had the finish `theirs`."""
        ladder, points = self._ladder(theirs), self._points(player, own)
        start, end = bisect_left(ladder.points, points), bisect_right(ladder.points, points)
        self._comparisons += len(ladder.points)
        above = len(ladder.points) - end - (ladder.rungs.get(player, -1) >= end)
        if start == end:
            return above
        level = [rival for rival in ladder.players[start:end] if rival != player]
        self._comparisons += len(level) * _COMPARISONS_IN_A_TIE_BREAK
        return above + sum(
            self._may_win_tie(self._measures(rival, theirs), self._measures(player, own))
            for rival in level
        )

    def _sort_by_points(self, finish: Finish | None) -> _Ladder:
        """List the eligible who are in, each after this finish, or with None those who are not."""
        season = self._season
        players = season.settled if finish is None else season.still_in
        ranked = sorted((season.points(p, finish), p) for p in players if p in season.eligible)
        ids = [player for _, player in ranked]
        return _Ladder([points for points, _ in ranked], ids, {p: at for at, p in enumerate(ids)})

    def _measure(self, player: str, finish: Finish | None) -> _Measures:
        """Measure a player by each tie-break in turn, as far as they can be known in advance."""
        total, keys = self._season.total(player, finish), []
        for rule in self._season.scheme.tie_breaks:
            if rule not in _ON_THEIR_OWN:
                break
            keys.append(TIE_BREAKS[rule].measure(total, [self._season.came_last]).key)
        return keys

    def _may_win_tie(self, theirs: _Measures, ours: _Measures) -> bool:
        rules = self._season.scheme.tie_breaks
        for rule, their_key, our_key in zip(rules, theirs, ours, strict=False):
            if their_key != our_key:
                return their_key > our_key
            if rule == "last_night" and not our_key:
                return True  # both were absent, so an earlier night may decide
        return len(ours) < len(rules)
