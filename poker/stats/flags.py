"""What a player did in one hand, as the bits of one integer. These numbers are stored.

A rate has two neighbouring bits: the player had the chance and, one higher, took it.
"""

from typing import Final

VPIP: Final = 1 << 0
PFR: Final = 1 << 2
THREE_BET: Final = 1 << 4
FOLD_TO_THREE_BET: Final = 1 << 6
STEAL: Final = 1 << 8
FOLD_SMALL_BLIND: Final = 1 << 10
FOLD_BIG_BLIND: Final = 1 << 12

# By street; there are none before the flop.
CBET: Final[tuple[int, ...]] = (0, 1 << 14, 1 << 16, 1 << 18)
FOLD_TO_CBET: Final[tuple[int, ...]] = (0, 1 << 20, 1 << 22, 1 << 24)
CHECK_RAISE: Final[tuple[int, ...]] = (0, 1 << 26, 1 << 28, 1 << 30)
SAW: Final[tuple[int, ...]] = (0, 1 << 32, 1 << 33, 1 << 34)

SHOWDOWN: Final = 1 << 35
COLLECTED: Final = 1 << 36
ALL_IN: Final = 1 << 37
RUN_OUT: Final = 1 << 38
"""Still in when an all-in that qualifies for adjusting was dealt to its end."""
BET_AFTER_FLOP: Final = 1 << 39
CALLED_AFTER_FLOP: Final = 1 << 40
FOLDED_AFTER_FLOP: Final = 1 << 41

# Above the flags are three small numbers, which spares every stored seat three columns.
# With them, all 63 bits of the column are in use.
_POSITION_AT: Final = 42
_BETS_AT: Final = 45
_CALLS_AT: Final = 54
_MOST: Final = 511
ALL: Final = (1 << _POSITION_AT) - 1
POSITION: Final = 7 << _POSITION_AT


def numbers(position: int, bets: int = 0, calls: int = 0) -> int:
    """Pack a position's group, and the numbers of bets and calls after the flop, into bits."""
    return position << _POSITION_AT | min(bets, _MOST) << _BETS_AT | min(calls, _MOST) << _CALLS_AT


def position_of(flags: int) -> int:
    return (flags & POSITION) >> _POSITION_AT


def bets_and_calls(flags: int) -> tuple[int, int]:
    """Unpack the number of bets and raises after the flop, and the number of calls."""
    return flags >> _BETS_AT & _MOST, flags >> _CALLS_AT


def chance(rate: int, taken: bool) -> int:
    """Return the bits of a rate for a player who had the chance, and took it or not."""
    return rate * 3 if taken else rate
