"""The stacks with which a season's qualifiers start its final."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor
from typing import Final

from poker.engine.amounts import format_grouped
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.structure import can_pay

SHORTEST_STACK: Final = Fraction(1, 4)
"""The part of an equal stack below which nobody starts, however few their points."""


def final_stacks(
    points: Mapping[str, int], stack: int, *, chip: int, by_points: bool
) -> dict[str, int]:
    """Return each qualifier's chips: `stack` for all, or as many in all, divided by points.

    Every stack is a whole number of the smallest `chip`. Equal points get equal stacks, for which
    the total may be a few chips out. If nobody's points are above zero, the stacks are equal.
    """
    if stack <= 0 or chip <= 0:
        message = "A final needs a starting stack and a smallest chip above zero."
        raise LeagueError("bad_structure", message, field="stack")
    if not can_pay(stack, [chip]):
        message = (
            f"The chips cannot pay a stack of {format_grouped(stack)}: "
            f"the smallest is {format_grouped(chip)}."
        )
        raise LeagueError("cannot_pay", message, field="stack")
    if not by_points or max(points.values(), default=0) <= 0:
        return dict.fromkeys(points, stack)
    holders = Counter(points.values())
    chips = _rounded(_exact_shares(holders, stack // chip), holders)
    return {player: chips[scored] * chip for player, scored in points.items()}


def _exact_shares(holders: Counter[int], average: int) -> dict[int, Fraction]:
    """Return the chips for each number of points. Those raised to the least cost the others."""
    least = Fraction(ceil(average * SHORTEST_STACK))
    chips = Fraction(average * holders.total())
    points = sum(max(scored, 0) * count for scored, count in holders.items())
    shares = {}
    for scored, count in sorted(holders.items()):
        shares[scored] = max(chips * scored / points, least)
        chips -= shares[scored] * count
        points -= max(scored, 0) * count
    return shares


def _rounded(shares: Mapping[int, Fraction], holders: Counter[int]) -> dict[int, int]:
    """Round down, then round up the largest remainders while that brings the total nearer."""
    chips = {scored: floor(share) for scored, share in shares.items()}
    spare = int(sum((share % 1) * holders[scored] for scored, share in shares.items()))
    for scored in sorted(shares, key=lambda scored: (shares[scored] % 1, scored), reverse=True):
        if 2 * spare <= holders[scored]:
            break
        chips[scored] += 1
        spare -= holders[scored]
    return chips
