"""Which chips leave a tournament at which break (R38)."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.league.tournament.structure import Level, can_pay


class ColourUp(NamedTuple):
    """The chips that are changed for larger ones at a break."""

    row: int
    """The break's row in the levels, from 1."""
    values: tuple[int, ...]


def colour_ups(levels: Sequence[Level], chips: Sequence[int]) -> list[ColourUp]:
    """Return the breaks at which chips leave: smallest first, once no later level needs them.

    The largest chip never leaves.
    """
    in_play = sorted(set(chips))
    found = []
    for row, level in enumerate(levels, 1):
        if not level.is_break:
            continue
        bets = {bet for later in levels[row:] for bet in later.forced_bets}
        leaving = []
        while len(in_play) > 1 and all(can_pay(bet, in_play[1:]) for bet in bets):
            leaving.append(in_play.pop(0))
        if leaving:
            found.append(ColourUp(row, tuple(leaving)))
    return found
