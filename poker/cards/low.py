"""How strong a low is: five different ranks of eight or under, the ace low (R32).

A set of low ranks is a bit for each, from the ace up. The smaller number is then the better low.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final

from poker.cards.deck import RANKS, Card, rank_of

NO_LOW: Final = 0
_LOW_RANKS: Final = [RANKS.index(name) for name in "A2345678"]
_ABOVE_ALL: Final = 1 << len(_LOW_RANKS)
_BITS: Final = [1 << _LOW_RANKS.index(rank) if rank in _LOW_RANKS else 0 for rank in range(13)]


def low_bits(cards: Sequence[Card]) -> int:
    """Return the set of low ranks among these cards."""
    bits = 0
    for card in cards:
        bits |= _BITS[rank_of(card)]
    return bits


def low_strength(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Return the strength of the best low of two hole cards and three of the board, or NO_LOW."""
    return best_low(low_bits(hole), low_bits(board))


@lru_cache(maxsize=16384)
def best_low(hole_bits: int, board_bits: int) -> int:
    """Return `low_strength` for two sets of low ranks."""
    best = NO_LOW
    for first, second in combinations(_each_bit(hole_bits), 2):
        three = _each_bit(board_bits & ~(first + second))[:3]
        if len(three) == 3:
            best = max(best, _ABOVE_ALL - first - second - sum(three))
    return best


def low_ranks(strength: int) -> list[int]:
    """Return the five ranks of a low, in the order in which they decide: the highest first."""
    return [_LOW_RANKS[bit.bit_length() - 1] for bit in reversed(_each_bit(_ABOVE_ALL - strength))]


def name_low(strength: int) -> str:
    """Name a low as it is called: "7-5-4-2-A low"."""
    return (
        "-".join([RANKS[rank] for rank in low_ranks(strength)]) + " low" if strength else "No low"
    )


def _each_bit(bits: int) -> list[int]:
    return [1 << place for place in range(len(_LOW_RANKS)) if bits >> place & 1]
