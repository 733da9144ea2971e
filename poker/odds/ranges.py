"""The 169 starting hands, and ranges of them as players write them: `AKs`, `TT+`, `A2s-A5s`."""

import re
from typing import Final

from poker.cards.deck import RANKS, Cards, rank_of, suit_of

_TERM: Final = re.compile(r"([2-9TJQKA])([2-9TJQKA])([SO]?)(?:(\+)|-([2-9TJQKA])([2-9TJQKA])\3)?")
_ACE: Final = len(RANKS) - 1


class BadRange(ValueError):
    """Text that does not name starting hands."""


def starting_hand(hole: Cards) -> str:
    """`AKs` for suited, `AKo` for offsuit, `TT` for a pair."""
    first, second = hole
    suited = "s" if suit_of(first) == suit_of(second) else "o"
    return _name(rank_of(max(hole)), rank_of(min(hole)), suited)


def grid() -> list[list[str]]:
    """All of them, laid out as every chart does: pairs on the diagonal, suited hands above it."""
    ranks = range(_ACE, -1, -1)
    return [
        [
            _name(max(row, column), min(row, column), "s" if row > column else "o")
            for column in ranks
        ]
        for row in ranks
    ]


def parse_range(text: str) -> frozenset[str]:
    """The starting hands in a list such as `TT+, AK, A2s-A5s`; raise BadRange for anything else."""
    terms = text.replace(",", " ").split()
    return frozenset([name for term in terms for name in _expand(term)])


def _name(high: int, low: int, suited: str) -> str:
    return RANKS[high] + RANKS[low] + ("" if high == low else suited)


def _expand(term: str) -> list[str]:
    parts = _TERM.fullmatch(term.upper().replace("10", "T"))
    if parts is None or (parts[1] == parts[2] and parts[3]):
        raise BadRange(f"{term[:20]!r} is not a starting hand such as AKs, TT+ or A2s-A5s.")
    high, low = _ranks(parts[1], parts[2])
    if parts[4]:
        end = (_ACE, _ACE) if high == low else (high, high - 1)
    else:
        end = _ranks(parts[5], parts[6]) if parts[5] else (high, low)

    lows = range(min(low, end[1]), max(low, end[1]) + 1)
    if end[0] - end[1] == high - low:
        pairs = [(each + high - low, each) for each in lows]
    elif end[0] == high and high not in lows:
        pairs = [(high, each) for each in lows]
    else:
        raise BadRange(f"The ends of {term!r} must share their top card or their gap.")
    return [_name(*ranks, suited) for ranks in pairs for suited in parts[3].lower() or "so"]


def _ranks(first: str, second: str) -> tuple[int, int]:
    ranks = RANKS.index(first), RANKS.index(second)
    return max(ranks), min(ranks)
