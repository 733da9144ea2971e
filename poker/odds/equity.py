"""Exact equities: each hand's share of a pot over every way the board can run out.

There are 1.7 million boards before the flop, but only some 6,000 patterns of ranks, and suits
matter only to a flush. So each pattern is judged once, weighted by the boards that have it, and
then just the boards on which a flush wins are moved to their true winners.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import comb
from random import Random
from typing import TypeAlias

from poker.cards.deck import Cards, rank_of, suit_of
from poker.cards.ranking import flush_strength, plain_strength
from poker.engine.board import FULL_BOARD
from poker.engine.variants import TEXAS_HOLDEM, Variant

Pattern: TypeAlias = tuple[int, int]
"""Ranks, as three bits of count for each, and in how many ways they can be dealt."""
Best: TypeAlias = tuple[int, int]
"""The greatest strength, and a bit for each hand that has it."""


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
        contest = tuple([hands[place] for place in pot])
        found = (
            _shares(contest, board, stub)
            if variant is TEXAS_HOLDEM
            else _board_by_board(contest, board, stub, variant)
        )
        own = dict(zip(pot, found, strict=True))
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


def _board_by_board(
    hands: tuple[Cards, ...], board: Cards, stub: Cards, variant: Variant
) -> tuple[Fraction, ...]:
    to_come, random = FULL_BOARD - len(board), Random(0)
    endings = (
        list(combinations(stub, to_come))
        if to_come <= 2
        else [tuple(random.sample(stub, to_come)) for _ in range(1000)]
    )
    shares = [Fraction(0)] * len(hands)
    for ending in endings:
        bests = [
            _best([variant.strength(hand, board + ending, half) for hand in hands])
            for half in variant.halves
        ]
        halves = [winners for best, winners in bests if best]
        for winners in halves:
            for place in range(len(hands)):
                if winners >> place & 1:
                    shares[place] += Fraction(1, len(halves) * winners.bit_count() * len(endings))
    return tuple(shares)


@lru_cache(maxsize=4096)
def _shares(hands: tuple[Cards, ...], board: Cards, stub: Cards) -> tuple[Fraction, ...]:
    """Return each hand's share of the boards that can be finished from the stub."""
    if len(hands) == 1:
        return (Fraction(1),)
    to_come = FULL_BOARD - len(board)
    held = [hand + board for hand in hands]
    keys = [_rank_counts(cards) for cards in held]
    boards_won = [0] * (1 << len(hands))
    plain: dict[int, Best] = {}
    for ranks, ways in _patterns(stub, to_come)[to_come]:
        plain[ranks] = _best([plain_strength(key + ranks) for key in keys])
        _, winners = plain[ranks]
        boards_won[winners] += ways
    for suit in range(4):
        _award_flushes(suit, held, stub, to_come, plain, boards_won)

    shares = [Fraction(0)] * len(hands)
    for winners, boards in enumerate(boards_won):
        if boards:
            share = Fraction(boards, winners.bit_count() * comb(len(stub), to_come))
            for place in range(len(hands)):
                if winners >> place & 1:
                    shares[place] += share
    return tuple(shares)


def _award_flushes(
    suit: int,
    held: list[Cards],
    stub: Cards,
    to_come: int,
    plain: dict[int, Best],
    boards_won: list[int],
) -> None:
    """Credit the boards that a flush in this suit wins to its holders, in `boards_won`.

    A flush takes three cards of a board, so no board is moved for two suits.
    """
    suited = [_rank_bits([card for card in cards if suit_of(card) == suit]) for cards in held]
    needed = max(0, 5 - max([bits.bit_count() for bits in suited]))
    if needed > to_come:
        return
    others = _patterns([card for card in stub if suit_of(card) != suit], to_come - needed)
    # One sum gives both the rank counts of some cards and, in its lowest 13 bits, their ranks.
    keys = [_rank_counts([c]) << 13 | _rank_bits([c]) for c in stub if suit_of(c) == suit]
    for size in range(needed, to_come + 1):
        makers = [
            (own, 1 << place) for place, own in enumerate(suited) if own.bit_count() + size >= 5
        ]
        for cards in combinations(keys, size):
            ranks, bits = divmod(sum(cards), 1 << 13)
            flush = flushed = 0
            for own, maker in makers:
                made = flush_strength(own | bits)
                if made > flush:
                    flush, flushed = made, maker
                elif made == flush:
                    flushed |= maker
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


def _best(strengths: list[int]) -> Best:
    best = winners = 0
    bit = 1
    for each in strengths:
        if each > best:
            best, winners = each, bit
        elif each == best:
            winners |= bit
        bit <<= 1
    return best, winners


def _rank_counts(cards: Sequence[int]) -> int:
    return sum([1 << 3 * rank_of(card) for card in cards])


def _rank_bits(cards: Sequence[int]) -> int:
    return sum([1 << rank_of(card) for card in cards])
