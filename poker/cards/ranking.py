"""How strong a hand is (B2-B4, R19).

A strength is an integer that compares as hands do: the category, then the ranks of the five
cards that play in the order in which they decide, four bits each. A game that orders the
categories otherwise puts its own order above those bits.
"""

from collections.abc import Sequence
from typing import Final

from poker.cards.deck import DECK, Card, rank_of, suit_of

CATEGORIES: Final = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
)
HIGH_CARD: Final = 0
ONE_PAIR: Final = 1
TWO_PAIR: Final = 2
THREE_OF_A_KIND: Final = 3
STRAIGHT: Final = 4
FLUSH: Final = 5
FULL_HOUSE: Final = 6
FOUR_OF_A_KIND: Final = 7
STRAIGHT_FLUSH: Final = 8
ROYAL_FLUSH: Final = 9

ACE: Final = 12

# Adding up cards' keys counts each rank in three bits and, below those, each suit in four.
_KEYS: Final = [(1 << 16 + 3 * rank_of(card)) + (1 << 4 * suit_of(card)) for card in DECK]
_SUITS_START: Final = 0x3333  # so that the fifth card of a suit sets its top bit
_FLUSH_BITS: Final = 0x8888

# Filled as hands come up, which spares every command a second of start-up.
_BY_RANK_COUNTS: Final[dict[int, int]] = {}
_BY_FLUSH_RANKS: Final[dict[int, int]] = {}


def strength(cards: Sequence[Card]) -> int:
    """Return the strength of the best five of up to seven different, known cards."""
    key = _SUITS_START
    for card in cards:
        key += _KEYS[card]
    if key & _FLUSH_BITS:
        suit = (key & _FLUSH_BITS).bit_length() // 4 - 1
        return flush_strength(sum([1 << rank_of(card) for card in cards if suit_of(card) == suit]))
    return plain_strength(key >> 16)


def plain_strength(rank_counts: int) -> int:
    """Return the strength of cards with no flush, given as three bits of count for each rank."""
    found = _BY_RANK_COUNTS.get(rank_counts)
    if found is None:
        found = _BY_RANK_COUNTS[rank_counts] = _rank_plain(rank_counts)
    return found


def flush_strength(rank_bits: int) -> int:
    """Return the strength of five or more cards of one suit, given as a bit for each rank."""
    found = _BY_FLUSH_RANKS.get(rank_bits)
    if found is None:
        found = _BY_FLUSH_RANKS[rank_bits] = _rank_flush(rank_bits)
    return found


def category(hand_strength: int) -> int:
    """Return the index in CATEGORIES of a hand of this strength."""
    return hand_strength >> 20 & 15


def playing_ranks(hand_strength: int) -> list[int]:
    """Return the ranks of the cards that play, in the order in which they decide."""
    digits = [hand_strength >> shift & 15 for shift in (16, 12, 8, 4, 0)]
    return [digit - 1 for digit in digits if digit]


def strength_of(kind: int, ranks: list[int]) -> int:
    """Return the strength of a hand of this category, in which the first five ranks play."""
    packed = kind << 20
    for place, rank in enumerate(ranks[:5]):
        packed |= rank + 1 << 16 - 4 * place
    return packed


def _straight(ranks: list[int]) -> list[int]:
    """Return the highest straight among these falling ranks, if any. The ace may be low (B2)."""
    for top in range(len(ranks) - 4):
        if ranks[top] - ranks[top + 4] == 4:
            return ranks[top : top + 5]
    is_wheel = len(ranks) > 4 and ranks[0] == ACE and ranks[-4] == 3
    return [*ranks[-4:], ACE] if is_wheel else []


def _rank_flush(rank_bits: int) -> int:
    ranks = [rank for rank in range(ACE, -1, -1) if rank_bits >> rank & 1]
    run = _straight(ranks)
    if run:
        return strength_of(ROYAL_FLUSH if run[0] == ACE else STRAIGHT_FLUSH, run)
    return strength_of(FLUSH, ranks)


def _rank_plain(rank_counts: int) -> int:
    counts = [rank_counts >> 3 * rank & 7 for rank in range(13)]
    ranks = [rank for rank in range(ACE, -1, -1) if counts[rank]]
    sets = sorted([rank for rank in ranks if counts[rank] > 1], key=lambda rank: -counts[rank])
    most = max(counts)

    def with_kickers(kind: int, made: list[int]) -> int:
        return strength_of(kind, made + [rank for rank in ranks if rank not in made])

    if most == 4:
        return with_kickers(FOUR_OF_A_KIND, sets[:1] * 4)
    if most == 3 and len(sets) > 1:
        return strength_of(FULL_HOUSE, sets[:1] * 3 + sets[1:2] * 2)
    run = _straight(ranks)
    if run:
        return strength_of(STRAIGHT, run)
    if most == 3:
        return with_kickers(THREE_OF_A_KIND, sets * 3)
    if len(sets) > 1:
        return with_kickers(TWO_PAIR, sets[:1] * 2 + sets[1:2] * 2)
    return with_kickers(ONE_PAIR if sets else HIGH_CARD, sets * 2)
