"""What a player needs from a running tournament to qualify, said only when it is certain."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Final, NamedTuple

from poker.league.scoring.formula import BadFormula
from poker.league.scoring.scheme import FinishedEvent, Scheme
from poker.league.scoring.standings import standings
from poker.league.scoring.totals import SeasonTotal
from poker.league.tournament.endings import Ending, Finish, endings
from poker.league.tournament.overtaking import Overtaking
from poker.league.tournament.projection import Projection

SMALL_FIELD: Final = 6
"""With this many still in, or one fewer if knockouts matter, every ending is tried."""
MAX_SCORES_COMPARED: Final = 200_000
"""The most work that breaking the ties of those endings may take for one player."""


class Need(NamedTuple):
    """What makes it certain that a player qualifies."""

    place: int | None
    """This place or better is enough; None if the player qualifies whatever happens."""


QUALIFIED: Final = Need(None)

_Level = tuple[tuple[str, Finish | None], ...]


def needs(
    scheme: Scheme,
    totals: Sequence[SeasonTotal],
    event: FinishedEvent,
    still_in: Collection[str],
    players: Iterable[str],
) -> dict[str, Need]:
    """Return what each of `players` needs, leaving out those for whom nothing is certain.

    `totals` are the season's without the event, and no entry, rebuy or event is to follow. The
    rest may go in any order, with ties for any place, and each knockout may go to anybody who
    finishes above its victim, or to nobody.

    A tie counts as the last of the places that it shares (R27): three who tie for 5th have
    finished "7th or better", but not "6th or better".

    A small field's answers are exact. A larger one's are too, unless knockouts matter, a better
    finish can pay less, a tie-break depends on who else is level, or the limit on work is
    reached. Then the answer may ask for a better place than is needed, or be left out.
    """
    if not scheme.qualifiers:
        return {}
    try:
        season = Projection(scheme, totals, event, still_in)
        overtaking = Overtaking(season)
        found = {p: _need(season, overtaking, p) for p in players if p in season.eligible}
    except BadFormula:  # some ending has no points, so it has no standings either
        return {}
    return {player: need for player, need in found.items() if need is not None}


def _need(season: Projection, overtaking: Overtaking, player: str) -> Need | None:
    """Prove what can be proved quickly. In a small field, try the endings that are left."""
    if len(season.eligible) <= (season.scheme.qualifiers or 0):
        return QUALIFIED
    left = len(season.still_in)
    is_small = left <= SMALL_FIELD - season.knockouts_matter
    every = endings(left, with_knockouts=season.knockouts_matter) if is_small else []
    trial = _Trial(season, player)
    if player not in season.still_in:
        is_proved = season.better_never_pays_less and overtaking.is_safe(player)
        return QUALIFIED if is_proved or (is_small and all(map(trial.qualifies, every))) else None

    safe = overtaking.safe_place(player) if season.better_never_pays_less else 0
    at = season.still_in.index(player)
    while is_small and safe < left:
        if not all(trial.qualifies(ending) for ending in every if ending[at].last == safe + 1):
            break
        safe += 1
    if safe == left:
        return QUALIFIED
    return Need(safe) if safe else None


class _Trial:
    """Tries endings for one eligible player. Only those level on points need the standings."""

    def __init__(self, season: Projection, player: str) -> None:
        self._season = season
        self._player = player
        self._points = cache(season.points)
        self._settled_around = cache(self._find_settled_around)
        self._wins_tie = cache(self._break_tie)
        self._scores_compared = 0

    def qualifies(self, ending: Ending) -> bool:
        """Say whether the player qualifies after an ending. Past the limit on work, say no."""
        season = self._season
        finishes = dict(zip(season.still_in, ending, strict=True))
        own = self._points(self._player, finishes.get(self._player))
        above, level = self._settled_around(own)
        for rival, finish in finishes.items():
            points = self._points(rival, finish)
            if points == own:
                level += ((rival, finish),)
            above += points > own and rival in season.eligible
        room = (season.scheme.qualifiers or 0) - above
        return room > 0 and (len(level) <= room or self._wins_tie(level, room))

    def _find_settled_around(self, points: int) -> tuple[int, _Level]:
        """Count the eligible who are settled above these points, and list all who are on them."""
        season = self._season
        above = (p for p in season.settled if season.points(p, None) > points)
        level = (p for p in season.settled if season.points(p, None) == points)
        return len(season.eligible.intersection(above)), tuple((p, None) for p in level)

    def _break_tie(self, level: _Level, room: int) -> bool:
        if not self._season.scheme.tie_breaks:
            return True
        totals = [self._season.total(player, finish) for player, finish in level]
        self._scores_compared += len(totals) * sum(len(total.scores) for total in totals)
        if self._scores_compared > MAX_SCORES_COMPARED:
            return False
        table = standings(replace(self._season.scheme, qualifiers=room), totals)
        return next(row.qualifies for row in table if row.player == self._player)
