"""Ranks each variant's hands in other ways than ours: by PokerKit, and by trying every five."""

import random
from collections import Counter
from collections.abc import Callable
from itertools import combinations, pairwise
from typing import Any, TypeAlias

from pokerkit import (
    OmahaEightOrBetterLowHand,
    OmahaHoldemHand,
    ShortDeckHoldemHand,
    StandardHighHand,
)

from poker.cards.deck import Cards, card_names, rank_of, suit_of
from poker.engine.variants import (
    HIGH,
    LOW,
    OMAHA,
    OMAHA_HI_LO,
    SHORT_DECK,
    SHORT_DECK_TRIPS_HIGH,
    TEXAS_HOLDEM,
    VARIANTS,
    Variant,
)

Ranker: TypeAlias = Callable[[Variant, str, Cards, Cards], tuple[int, ...]]
"""It gives a key that is greater for a better hand, and empty for no low."""

_POKERKIT: dict[tuple[Variant, str], Any] = {
    (TEXAS_HOLDEM, HIGH): StandardHighHand,
    (OMAHA, HIGH): OmahaHoldemHand,
    (OMAHA_HI_LO, HIGH): OmahaHoldemHand,
    (OMAHA_HI_LO, LOW): OmahaEightOrBetterLowHand,
    (SHORT_DECK, HIGH): ShortDeckHoldemHand,
}
_SHAPES = {(4, 1): "quads", (3, 2): "full", (3, 1, 1): "trips", (2, 2, 1): "pairs"}
_SHAPES |= {(2, 1, 1, 1): "pair", (1, 1, 1, 1, 1): "nothing"}
_MIDDLE: dict[Variant, list[str]] = {
    SHORT_DECK: ["trips", "straight", "full", "flush"],
    SHORT_DECK_TRIPS_HIGH: ["straight", "trips", "full", "flush"],
}


def by_pokerkit(variant: Variant, half: str, hole: Cards, board: Cards) -> tuple[int, ...]:
    texts = ["".join(card_names(cards)) for cards in (hole, board)]
    hand = _POKERKIT[variant, half].from_game_or_none(*texts)
    return () if hand is None else (-hand.entry.index if hand.low else hand.entry.index,)


def by_enumeration(variant: Variant, half: str, hole: Cards, board: Cards) -> tuple[int, ...]:
    fives: list[Cards] = list(combinations(hole + board, 5))
    if len(hole) > 2:
        fives = [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    return max(_low(five) if half == LOW else _high(five, variant) for five in fives)


COMPARISONS: list[tuple[Variant, str, Ranker]] = [
    (variant, half, by_pokerkit if (variant, half) in _POKERKIT else by_enumeration)
    for variant in (*VARIANTS.values(), SHORT_DECK_TRIPS_HIGH)
    for half in variant.halves
]


def agrees(variant: Variant, half: str, reference: Ranker, deals: int) -> bool:
    """Say whether any two of so many seeded deals compare alike for us and for the reference."""
    chance, found = random.Random(f"{variant.name} {half}"), set()
    for _ in range(deals):
        cards = tuple(chance.sample(variant.deck, 5 + variant.hole_cards))
        hole, board = cards[5:], cards[:5]
        found.add((variant.strength(hole, board, half), reference(variant, half, hole, board)))
    return all(bool(ours) == bool(theirs) for ours, theirs in found) and all(
        worse[0] < better[0] and worse[1] < better[1] for worse, better in pairwise(sorted(found))
    )


def _low(five: Cards) -> tuple[int, ...]:
    values = sorted({(rank_of(card) + 1) % 13 + 1 for card in five}, reverse=True)
    return tuple(-value for value in values) if len(values) == 5 and values[0] <= 8 else ()


def _high(five: Cards, variant: Variant) -> tuple[int, ...]:
    counts = Counter(map(rank_of, five))
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    kind = _SHAPES[tuple(counts[rank] for rank in ranks)]
    lowest = rank_of(variant.deck[0])
    if ranks == [12, *range(lowest + 3, lowest - 1, -1)]:
        ranks = [*ranks[1:], lowest - 1]
    if kind == "nothing" and ranks[0] - ranks[4] == 4:
        kind = "straight"
    if len(set(map(suit_of, five))) == 1:
        kind = "straight flush" if kind == "straight" else "flush"
    middle = _MIDDLE.get(variant, ["trips", "straight", "flush", "full"])
    return ["nothing", "pair", "pairs", *middle, "quads", "straight flush"].index(kind), *ranks
