"""Every way in which a tournament can end for the few who are still in."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple


class Finish(NamedTuple):
    """How a tournament ends for one player: the places that they share, and further knockouts."""

    place: int
    last: int
    """The last of the places that a tie shares (R27); `place` itself if there is no tie."""
    knockouts: int = 0


Ending = tuple[Finish, ...]
"""A finish for each of those who are still in, in the order in which they are listed."""


@cache
def endings(players: int, *, with_knockouts: bool) -> list[Ending]:
    """Return every ending, with ties for any place. There are 4,683 for six, before knockouts.

    A knockout goes to somebody who finishes above its victim, or to nobody.
    """

    def fill(left: frozenset[int], placed: dict[int, Finish]) -> Iterator[Ending]:
        """Give the lowest open places to one player or a tie, and go on upwards."""
        if not left:
            yield tuple(placed[player] for player in range(players))
        unclaimed = len(placed) - sum(finish.knockouts for finish in placed.values())
        most = unclaimed if with_knockouts else 0
        for size in range(1, len(left) + 1):
            for claims in product(range(most + 1), repeat=size):
                if sum(claims) <= most:
                    finishes = [Finish(len(left) - size + 1, len(left), claim) for claim in claims]
                    for tied in combinations(left, size):
                        more = dict(zip(tied, finishes, strict=True))
                        yield from fill(left.difference(tied), placed | more)

    return list(fill(frozenset(range(players)), {}))
