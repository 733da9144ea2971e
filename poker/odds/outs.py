"""What a hand can still become, and the cards that would do it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import NamedTuple

from poker.cards.deck import DECK, Cards
from poker.cards.ranking import CATEGORIES, category, strength
from poker.engine.board import FULL_BOARD


class Draw(NamedTuple):
    """A better category that a hand can still reach, with its outs and its chance."""

    category: int
    name: str
    outs: Cards
    """The next cards that make it; none if it takes both the turn and the river."""
    chance: Fraction
    """The chance that the hand ends as just this category."""


def draws(hole: Cards, board: Cards, *, seen: Cards = ()) -> list[Draw]:
    """List the better categories that a hand can reach from the flop or turn, best first.

    What the board would make by itself is everybody's, and is left out. `seen` cards cannot come.
    """
    unseen = _next_cards(board, hole + seen)
    if not unseen:
        return []
    now = category(strength(hole + board))

    def improves_to(cards: Cards) -> int:
        made = category(strength(hole + board + cards))
        return made if made > now and made > category(strength(board + cards)) else 0

    to_come = FULL_BOARD - len(board)
    endings = Counter([improves_to(cards) for cards in combinations(unseen, to_come)])
    next_made = {card: improves_to((card,)) for card in unseen}
    return [
        Draw(
            made,
            CATEGORIES[made],
            tuple([card for card in reversed(unseen) if next_made[card] == made]),
            Fraction(endings[made], comb(len(unseen), to_come)),
        )
        for made in sorted(endings, reverse=True)
        if made
    ]


def winning_cards(hands: Sequence[Cards], board: Cards, *, dead: Cards = ()) -> list[Cards]:
    """List, for each hand that is behind on the flop or turn, the next cards that put it top."""
    unseen = _next_cards(board, dead + tuple([card for hand in hands for card in hand]))
    leaders_after = {card: _leaders(hands, (*board, card)) for card in reversed(unseen)}
    leaders_now = _leaders(hands, board)
    return [
        ()
        if place in leaders_now
        else tuple([card for card, leaders in leaders_after.items() if place in leaders])
        for place in range(len(hands))
    ]


def _next_cards(board: Cards, taken: Cards) -> list[int]:
    if len(board) not in (3, 4):
        return []
    return [card for card in DECK if card not in board and card not in taken]


def _leaders(hands: Sequence[Cards], board: Cards) -> list[int]:
    strengths = [strength(hand + board) for hand in hands]
    best = max(strengths)
    return [place for place, each in enumerate(strengths) if each == best]
