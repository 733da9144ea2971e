"""How many chips a player may bring to a cash table."""

from typing import NamedTuple

from poker.engine.amounts import MAX_AMOUNT


class BuyIns(NamedTuple):
    """A table's usual buy-in, and the least and the most that a stack may be made up to.

    0 is no limit.
    """

    usual: int
    least: int = 0
    most: int = 0

    def allowed(self, stack: int) -> range:
        """Return the amounts that a player with this stack may buy. Topping up has no least."""
        return range(
            1 if stack else max(self.least, 1), (self.most or MAX_AMOUNT + stack) - stack + 1
        )

    def offered(self, stack: int) -> int:
        """Return what a player buys who names no amount: the usual, or as much as fits."""
        return min(self.usual, self.most - stack) if self.most else self.usual


def usual_limits(usual: int, big_blind: int) -> BuyIns:
    """Return limits that suit a game: from 20 big blinds up to twice the usual buy-in."""
    return BuyIns(usual, min(usual, 20 * big_blind), min(2 * usual, MAX_AMOUNT))
