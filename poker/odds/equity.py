"""Exact equities: each hand's share of a pot over every way the board can run out.

There are 1.7 million boards before the flop, but only some 6,000 patterns of ranks, and suits
matter only to a flush. So each pattern is judged once, weighted by the boards that have it, and
then just the boards on which a flush wins are moved to their true winners. That holds in
every variant, so none needs sampling.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import Final, TypeAlias

from poker.cards.deck import Cards, rank_of, suit_of
from poker.engine.board import FULL_BOARD
from poker.engine.variants import TEXAS_HOLDEM, Variant
from poker.odds.contests import Best, Contest, contest_of, rank_bits, rank_counts

Pattern: TypeAlias = tuple[int, int]
"""Ranks, as three bits of count for each, and in how many ways they can be dealt."""

_ABOVE_ANY_HIGH: Final = 1 << 28


class ImpossibleDeal(ValueError):
    """Cards that cannot be on one table together."""


def equities(
    hands: Sequence[Cards], board: Cards = (), *, dead: Cards = (), variant: Variant = TEXAS_HOLDEM
) -> list[Fraction]:
    """Return each hand's expected share of a pot that all contest. `dead` cards cannot come."""
    return pot_shares(hands, board, [range(len(hands))], dead=dead, variant=variant)[0]


def pot_shares(
    hands: Sequence[Cards],
    board: Cards,
    pots: Sequence[Sequence[int]],
    *,
    dead: Cards = (),
    variant: Variant = TEXAS_HOLDEM,
) -> list[list[Fraction]]:
    """Return every hand's share of each pot. A pot lists its contestants' indexes in `hands`."""
    stub = _stub(hands, board, dead, variant)
    shares = []
    for pot in pots:
        contestants = tuple([hands[place] for place in pot])
        own = dict(zip(pot, _shares(contestants, board, stub, variant), strict=True))
        shares.append([own.get(place, Fraction(0)) for place in range(len(hands))])
    return shares


def _stub(hands: Sequence[Cards], board: Cards, dead: Cards, variant: Variant) -> Cards:
    """Return the cards that can still come, or raise ImpossibleDeal."""
    if len(board) > FULL_BOARD or any(len(hand) != variant.hole_cards for hand in hands):
        raise ImpossibleDeal(f"A hand is {variant.hole_count} cards, and a board five at most.")
    used = [card for hand in hands for card in hand] + list(board)
    if len(set(used).intersection(variant.deck)) != len(used):
        raise ImpossibleDeal("Every card must be known, and none can be dealt twice.")
    stub = tuple([card for card in variant.deck if card not in used and card not in dead])
    if len(stub) < FULL_BOARD - len(board):
        raise ImpossibleDeal("Too few cards are left to finish the board.")
    return stub


@lru_cache(maxsize=4096)
def _shares(
    hands: tuple[Cards, ...], board: Cards, stub: Cards, variant: Variant
) -> tuple[Fraction, ...]:
    """Return each hand's share of the boards that can be finished from the stub."""
    if len(hands) == 1:
        return (Fraction(1),)
    to_come = FULL_BOARD - len(board)
    contest = contest_of(hands, board, variant)
    patterns = _patterns(stub, to_come)[to_come]
    high = {ranks: contest.without_flush(ranks) for ranks, _ in patterns}
    halves = [high, _low_half(contest, high)] if variant.has_low else [high]
    boards_won = [0] * (1 << len(hands))
    for plain in halves:
        for ranks, ways in patterns:
            boards_won[plain[ranks][1]] += ways
        for suit in range(4):
            _award_flushes(suit, contest, stub, to_come, plain, boards_won)

    shares = [Fraction(0)] * len(hands)
    for winners, boards in enumerate(boards_won):
        if boards:
            share = Fraction(boards, winners.bit_count() * len(halves) * comb(len(stub), to_come))
            for place in range(len(hands)):
                if winners >> place & 1:
                    shares[place] += share
    return tuple(shares)


def _low_half(contest: Contest, high: dict[int, Best]) -> dict[int, Best]:
    """Judge each pattern for the half of the pot in which any low beats every high hand (R32)."""
    half = {}
    for ranks, best in high.items():
        _, lows = contest.low(ranks)
        half[ranks] = (_ABOVE_ANY_HIGH, lows) if lows else best
    return half


def _award_flushes(
    suit: int,
    contest: Contest,
    stub: Cards,
    to_come: int,
    plain: dict[int, Best],
    boards_won: list[int],
) -> None:
    """Credit the boards that a flush in this suit wins to its holders, in `boards_won`.

    A flush takes three cards of a board, so no board is moved for two suits.
    """
    needed = contest.flush_needs(suit)
    if needed > to_come:
        return
    others = _patterns([card for card in stub if suit_of(card) != suit], to_come - needed)
    # One sum gives both the rank counts of some cards and, in its lowest 13 bits, their ranks.
    keys = [rank_counts([c]) << 13 | rank_bits([c], suit) for c in stub if suit_of(c) == suit]
    for size in range(needed, to_come + 1):
        for cards in combinations(keys, size):
            ranks, bits = divmod(sum(cards), 1 << 13)
            flush, flushed = contest.flush(suit, bits)
            moved = 0
            for other_ranks, ways in others[to_come - size]:
                best, winners = plain[ranks + other_ranks]
                if flush > best:
                    boards_won[winners] -= ways
                    moved += ways
            boards_won[flushed] += moved


def _patterns(cards: Sequence[int], most: int) -> list[list[Pattern]]:
    """List, for each size up to `most`, every pattern of ranks that these cards can give."""
    by_size: list[list[Pattern]] = [[(0, 1)], *[[] for _ in range(most)]]
    ranks = [rank_of(card) for card in cards]
    for rank in set(ranks):
        left = ranks.count(rank)
        for size in range(most, 0, -1):
            for taken in range(1, min(left, size) + 1):
                added, choices = taken << 3 * rank, comb(left, taken)
                by_size[size] += [
                    (key + added, ways * choices) for key, ways in by_size[size - taken]
                ]
    return by_size
