"""How strong a hand is in short deck, the 36 cards from six to ace (R34)."""

from collections.abc import Sequence
from typing import Final

from poker.cards import ranking
from poker.cards.deck import DECK, RANKS, Card, Cards, rank_of, suit_of

SHORT_CARDS: Final[Cards] = tuple([card for card in DECK if rank_of(card) >= RANKS.index("6")])
_LOWEST_STRAIGHT: Final = [RANKS.index(name) for name in "9876A"]


def short_deck_strength(cards: Sequence[Card], *, trips_beat_straight: bool = False) -> int:
    """Return the strength of the best five of up to seven different, known cards."""
    ranks = sorted([rank_of(card) for card in cards], reverse=True)
    made = [ranking.strength(cards)]
    if all(rank in ranks for rank in _LOWEST_STRAIGHT):
        suits = [suit_of(card) for card in cards if rank_of(card) in _LOWEST_STRAIGHT]
        is_suited = any(suits.count(suit) == 5 for suit in suits)
        kind = ranking.STRAIGHT_FLUSH if is_suited else ranking.STRAIGHT
        made.append(ranking.strength_of(kind, _LOWEST_STRAIGHT))
    if trips_beat_straight:  # `strength` has passed them over if there is a straight too
        for trips in {rank for rank in ranks if ranks.count(rank) == 3}:
            kickers = [rank for rank in ranks if rank != trips]
            made.append(ranking.strength_of(ranking.THREE_OF_A_KIND, [trips] * 3 + kickers))
    return max([_in_order(each, trips_beat_straight) for each in made])


def _in_order(strength: int, trips_beat_straight: bool) -> int:
    """Put the category's place in short deck above a strength's own bits."""
    place = ranking.category(strength)
    if place in (ranking.FLUSH, ranking.FULL_HOUSE):
        place = ranking.FLUSH + ranking.FULL_HOUSE - place
    elif trips_beat_straight and place in (ranking.THREE_OF_A_KIND, ranking.STRAIGHT):
        place = ranking.THREE_OF_A_KIND + ranking.STRAIGHT - place
    return place << 24 | strength
