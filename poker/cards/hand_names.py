"""Hands as people name them, and the five cards that play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from poker.cards import ranking
from poker.cards.deck import Card, Cards, rank_of, suit_of

RANK_NAMES: Final = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_FLUSHES: Final = (ranking.FLUSH, ranking.STRAIGHT_FLUSH, ranking.ROYAL_FLUSH)


class _Naming(NamedTuple):
    """How the hands of one category are named."""

    template: str
    named: tuple[int, ...]
    """Which of the five cards that play have their ranks in the name."""
    made: int
    """How many of the five come before the kickers."""


_NAMINGS: Final = {
    ranking.HIGH_CARD: _Naming("{one[0]} high", named=(0,), made=1),
    ranking.ONE_PAIR: _Naming("one pair, {many[0]}", named=(0,), made=2),
    ranking.TWO_PAIR: _Naming("two pair, {many[0]} and {many[1]}", named=(0, 2), made=4),
    ranking.THREE_OF_A_KIND: _Naming("three of a kind, {many[0]}", named=(0,), made=3),
    ranking.STRAIGHT: _Naming("straight, {one[0]} high", named=(0,), made=5),
    ranking.FLUSH: _Naming("flush, {one[0]} high", named=(0,), made=5),
    ranking.FULL_HOUSE: _Naming("full house, {many[0]} full of {many[1]}", named=(0, 3), made=5),
    ranking.FOUR_OF_A_KIND: _Naming("four of a kind, {many[0]}", named=(0,), made=4),
    ranking.STRAIGHT_FLUSH: _Naming("straight flush, {one[0]} high", named=(0,), made=5),
    ranking.ROYAL_FLUSH: _Naming("royal flush", named=(), made=5),
}


def describe(cards: Sequence[Card], *, kicker: bool = True) -> str:
    """Name the best Hold'em hand in two to seven known cards. For other games, ask the variant."""
    return name_strength(ranking.strength(cards), kicker=kicker)


@lru_cache(maxsize=4096)
def name_strength(hand_strength: int, *, kicker: bool = True) -> str:
    """Name a high hand of this strength."""
    naming = _NAMINGS[ranking.category(hand_strength)]
    words = [RANK_NAMES[rank] for rank in ranking.playing_ranks(hand_strength)]
    one = [words[place] for place in naming.named]
    many = ["sixes" if word == "six" else f"{word}s" for word in one]
    name = naming.template.format(one=one, many=many)
    if kicker and naming.made < len(words):
        name += f", {words[naming.made]} kicker"
    return name.capitalize()


def have_same_name(first: int, second: int) -> bool:
    """Say whether hands of these strengths differ, if at all, only in ranks that go unnamed."""
    category = ranking.category(first)
    ranks, other_ranks = ranking.playing_ranks(first), ranking.playing_ranks(second)
    return category == ranking.category(second) and all(
        ranks[place] == other_ranks[place] for place in _NAMINGS[category].named
    )


def best_five(cards: Sequence[Card]) -> Cards:
    """Return the cards that play in Hold'em, in the order in which they decide."""
    return cards_making(ranking.strength(cards), cards)


def cards_making(hand_strength: int, cards: Sequence[Card]) -> Cards:
    """Pick the cards that make a high hand of this strength, in the order in which they decide."""
    pool = list(cards)
    if ranking.category(hand_strength) in _FLUSHES:
        suits = [suit_of(card) for card in pool]
        pool = [card for card in pool if suits.count(suit_of(card)) >= 5]
    return in_rank_order(ranking.playing_ranks(hand_strength), pool)


def in_rank_order(ranks: Sequence[int], cards: Sequence[Card]) -> Cards:
    """Pick a card for each of these ranks; of equals, the first."""
    pool = list(cards)
    return tuple(pool.pop([rank_of(card) for card in pool].index(rank)) for rank in ranks)
