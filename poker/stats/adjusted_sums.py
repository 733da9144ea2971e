"""Sums that also give bb/100 and its interval with the luck of all-ins taken out.

What the sums would gain, had every all-in paid its odds, lies far above their own digits in the
same integer. So it is added, stored and taken away with them, and is nought without an all-in.
"""

from typing import Final

from poker.stats.sums import Sums, holdem_digits

_SHIFT: Final = 8 * 512  # stored; it leaves the digits below room for dozens of new counts
_HALF: Final = 1 << _SHIFT - 1


def adjustment_digits(marks: int, net: int, luck: int, big_blind: int, highlight: bool) -> int:
    """Return what changes in a seat's sums when its adjusted result stands in for its net."""
    actual, adjusted = (
        holdem_digits(marks, result, big_blind, highlight, False) for result in (net, net - luck)
    )
    return (adjusted - actual) << _SHIFT


def split(digits: int) -> tuple[int, int]:
    """Return the digits of the plain sums, and those of their adjustment."""
    adjustment = (digits + _HALF) >> _SHIFT
    return digits - (adjustment << _SHIFT), adjustment


class AdjustedSums(Sums):
    """The totals of some hands, with their all-in adjusted win rate."""

    def __init__(self, digits: int) -> None:
        plain, adjustment = split(digits)
        super().__init__(plain)
        self._adjusted = plain + adjustment

    @property
    def without_luck(self) -> Sums:
        """The same totals, had every all-in paid its odds. Only their win rate differs."""
        return Sums(self._adjusted)
