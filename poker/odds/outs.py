"""What a hand can still become, and the cards that would do it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import NamedTuple

from poker.cards.deck import Cards, suit_of
from poker.cards.low import NO_LOW
from poker.cards.ranking import CATEGORIES, HIGH_CARD, ONE_PAIR, category, strength, strength_of
from poker.engine.board import FULL_BOARD
from poker.engine.variants import HIGH, LOW, TEXAS_HOLDEM, Omaha, Variant
from poker.odds.contests import contest_of, rank_bits, rank_counts


class Draw(NamedTuple):
    """A better category, or a low, that a hand can still reach, with its outs and its chance."""

    category: int
    name: str
    outs: Cards
    """The next cards that make it; none if it takes both the turn and the river."""
    chance: Fraction
    """The chance that the hand ends as just this category."""


def draws(
    hole: Cards, board: Cards, *, seen: Cards = (), variant: Variant = TEXAS_HOLDEM
) -> list[Draw]:
    """List the better categories that a high hand can reach from the flop or turn, best first.

    What the board would make by itself is everybody's, and is left out. `seen` cards cannot come.
    """
    unseen = _next_cards(board, hole + seen, variant)
    if not unseen:
        return []
    now = _standing(variant.strength(hole, board))

    def improves_to(cards: Cards) -> int:
        made = _standing(variant.strength(hole, board + cards))
        return made if made > now and made > _standing(_of_board(board + cards, variant)) else 0

    to_come = FULL_BOARD - len(board)
    endings: Counter[int] = Counter()
    for cards, ways in _endings(hole, board, unseen, variant):
        endings[improves_to(cards)] += ways
    next_made = {card: improves_to((card,)) for card in unseen}
    return [
        Draw(
            category(made),
            CATEGORIES[category(made)],
            tuple([card for card in reversed(unseen) if next_made[card] == made]),
            Fraction(endings[made], comb(len(unseen), to_come)),
        )
        for made in sorted(endings, reverse=True)
        if made
    ]


def low_draw(hole: Cards, board: Cards, *, seen: Cards = (), variant: Variant) -> Draw | None:
    """Return the draw of a hand that has no low on the flop or turn, if it can still make one."""
    if not variant.has_low or variant.strength(hole, board, LOW) != NO_LOW:
        return None
    unseen = _next_cards(board, hole + seen, variant)

    def makes_low(cards: Cards) -> bool:
        return variant.strength(hole, board + cards, LOW) != NO_LOW

    to_come = FULL_BOARD - len(board)
    made = sum(map(makes_low, combinations(unseen, to_come)))
    if not made:
        return None
    outs = tuple([card for card in reversed(unseen) if makes_low((card,))])
    return Draw(HIGH_CARD, LOW, outs, Fraction(made, comb(len(unseen), to_come)))


def winning_cards(
    hands: Sequence[Cards],
    board: Cards,
    *,
    dead: Cards = (),
    variant: Variant = TEXAS_HOLDEM,
    half: str = HIGH,
) -> list[Cards]:
    """List, for each hand that is behind on the flop or turn, the next cards that put it top."""
    unseen = _next_cards(board, dead + tuple([card for hand in hands for card in hand]), variant)

    def leaders(cards: Cards) -> list[int]:
        strengths = [variant.strength(hand, cards, half) for hand in hands]
        best = max(strengths)
        return [place for place, each in enumerate(strengths) if each == best != NO_LOW]

    leaders_after = {card: leaders((*board, card)) for card in reversed(unseen)}
    leaders_now = leaders(board)
    return [
        ()
        if place in leaders_now
        else tuple([card for card, leading in leaders_after.items() if place in leading])
        for place in range(len(hands))
    ]


def _next_cards(board: Cards, taken: Cards, variant: Variant) -> list[int]:
    if len(board) not in (3, 4):
        return []
    return [card for card in variant.deck if card not in board and card not in taken]


def _endings(
    hole: Cards, board: Cards, unseen: Sequence[int], variant: Variant
) -> list[tuple[Cards, int]]:
    """List the ways to finish the board: one of each kind that the hand can tell, and its count.

    Only a suit in which the hand makes a flush is told from the others.
    """
    to_come = FULL_BOARD - len(board)
    contest = contest_of([hole], board, variant)
    needs = [contest.flush_needs(suit) for suit in range(4)]
    kinds: dict[tuple[int, int], list[Cards]] = defaultdict(list)
    for cards in combinations(unseen, to_come):
        suits = [suit_of(card) for card in cards]
        flush = max(
            [
                rank_bits(cards, suit) << 2 | suit
                for suit in suits
                if suits.count(suit) >= needs[suit]
            ],
            default=0,
        )
        kinds[rank_counts(cards), flush].append(cards)
    return [(alike[0], len(alike)) for alike in kinds.values()]


def _of_board(board: Cards, variant: Variant) -> int:
    """Return the strength that a board gives everybody: in Omaha, that of its best three cards."""
    if isinstance(variant, Omaha):
        return max(map(strength, combinations(board, 3)))
    return variant.strength((), board)


def _standing(hand_strength: int) -> int:
    """Return a strength without its ranks, which compares as the variant's categories do."""
    return hand_strength - hand_strength % strength_of(ONE_PAIR, [])
