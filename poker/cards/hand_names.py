"""Hands as people name them, and the five cards that play."""

from collections.abc import Sequence
from typing import Final

from poker.cards import ranking
from poker.cards.deck import Card, Cards, rank_of, suit_of

RANK_NAMES: Final = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_FLUSHES: Final = (ranking.FLUSH, ranking.STRAIGHT_FLUSH, ranking.ROYAL_FLUSH)

# Each category's name, given the ranks that play, and how many cards come before its kickers.
_NAMES: Final = (
    ("{one[0]} high", 1),
    ("one pair, {many[0]}", 2),
    ("two pair, {many[0]} and {many[2]}", 4),
    ("three of a kind, {many[0]}", 3),
    ("straight, {one[0]} high", 5),
    ("flush, {one[0]} high", 5),
    ("full house, {many[0]} full of {many[3]}", 5),
    ("four of a kind, {many[0]}", 4),
    ("straight flush, {one[0]} high", 5),
    ("royal flush", 5),
)


def describe(cards: Sequence[Card], *, kicker: bool = True) -> str:
    """Name the best hand in two to seven known cards: "Two pair, kings and fives, ace kicker"."""
    hand_strength = ranking.strength(cards)
    template, made = _NAMES[ranking.category(hand_strength)]
    one = [RANK_NAMES[rank] for rank in ranking.playing_ranks(hand_strength)]
    name = template.format(one=one, many=["sixes" if word == "six" else f"{word}s" for word in one])
    if kicker and made < len(one):
        name += f", {one[made]} kicker"
    return name.capitalize()


def best_five(cards: Sequence[Card]) -> Cards:
    """The cards that play, in the order in which they decide. Of equals, the first listed."""
    hand_strength = ranking.strength(cards)
    pool = list(cards)
    if ranking.category(hand_strength) in _FLUSHES:
        suits = [suit_of(card) for card in pool]
        pool = [card for card in pool if suits.count(suit_of(card)) >= 5]
    return tuple(
        pool.pop([rank_of(card) for card in pool].index(rank))
        for rank in ranking.playing_ranks(hand_strength)
    )
