"""Two-card starting hands, and ranges of them as players write them: `AKs`, `TT+`, `A2s-A5s`."""

import re
from typing import Final

from poker.cards.deck import DECK, RANKS, Cards, rank_of, suit_of

_TERM: Final = re.compile(
    r"(?P<start>[2-9TJQKA]{2})(?P<suited>[SO]?)(?:(?P<plus>\+)|-(?P<end>[2-9TJQKA]{2})(?P=suited))?"
)
_ACE: Final = len(RANKS) - 1


class BadRange(ValueError):
    """Text that does not name starting hands."""


def starting_hand(hole: Cards) -> str:
    """Name two hole cards: `AKs` if suited, `AKo` if offsuit, `TT` for a pair."""
    first, second = hole
    suited = "s" if suit_of(first) == suit_of(second) else "o"
    return _name(rank_of(max(hole)), rank_of(min(hole)), suited)


def grid(deck: Cards = DECK) -> list[list[str]]:
    """Lay out a deck's starting hands as a chart: pairs on the diagonal, suited hands above it."""
    ranks = sorted({rank_of(card) for card in deck}, reverse=True)
    return [
        [
            _name(max(row, column), min(row, column), "s" if row > column else "o")
            for column in ranks
        ]
        for row in ranks
    ]


def is_pair(name: str) -> bool:
    """Say whether a starting hand, such as `TT` or `AKs`, is a pair."""
    return name[0] == name[1]


def parse_range(text: str) -> frozenset[str]:
    """Read a list of starting hands such as `TT+, AK, A2s-A5s`, or raise BadRange."""
    terms = text.replace(",", " ").split()
    return frozenset([name for term in terms for name in _expand(term)])


def _name(high: int, low: int, suited: str) -> str:
    return RANKS[high] + RANKS[low] + ("" if high == low else suited)


def _expand(term: str) -> list[str]:
    """List the starting hands that one term of a range stands for."""
    parts = _TERM.fullmatch(term.upper().replace("10", "T"))
    if parts is None or (len(set(parts["start"])) == 1 and parts["suited"]):
        raise BadRange(f"{term[:20]!r} is not a starting hand such as AKs, TT+ or A2s-A5s.")
    high, low = _ranks(parts["start"])
    if parts["plus"]:
        end_high, end_low = (_ACE, _ACE) if high == low else (high, high - 1)
    else:
        end_high, end_low = _ranks(parts["end"]) if parts["end"] else (high, low)

    lows = range(min(low, end_low), max(low, end_low) + 1)
    if end_high - end_low == high - low:
        pairs = [(each + high - low, each) for each in lows]
    elif end_high == high and high not in lows:
        pairs = [(high, each) for each in lows]
    else:
        raise BadRange(f"The ends of {term!r} must share their top card or their gap.")
    return [_name(*ranks, suited) for ranks in pairs for suited in parts["suited"].lower() or "so"]


def _ranks(letters: str) -> tuple[int, int]:
    ranks = [RANKS.index(letter) for letter in letters]
    return max(ranks), min(ranks)
