"""Who has the best of several hands, given only the ranks of the cards to come, or one suit's.

Rank counts are three bits of count for each rank, and rank bits are one bit for each. Either kind
of key is the sum of its cards' keys.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Final, TypeAlias

from poker.cards.deck import Cards, rank_of, suit_of
from poker.cards.low import NO_LOW, best_low, low_bits
from poker.cards.ranking import flush_strength, plain_strength
from poker.engine.board import FULL_BOARD
from poker.engine.variants import TEXAS_HOLDEM, Omaha, Variant

Best: TypeAlias = tuple[int, int]
"""The greatest strength, and a bit for each hand that has it."""

NOBODY: Final[Best] = (0, 0)
_COUNT_WIDTH: Final = 3
_NEVER: Final = FULL_BOARD + 1
_LOW_RANKS: Final = sum([1 << 3 * rank for rank in range(13) if low_bits([4 * rank])])


def rank_counts(cards: Sequence[int]) -> int:
    return sum([1 << 3 * rank_of(card) for card in cards])


def rank_bits(cards: Sequence[int], suit: int) -> int:
    """Return the rank bits of those cards that are of this suit."""
    return sum([1 << rank_of(card) for card in cards if suit_of(card) == suit])


class Contest:
    """Some hands and the board so far."""

    def without_flush(self, counts: int) -> Best:
        """Return the best high hand, flushes apart, once cards of these ranks finish the board."""
        raise NotImplementedError

    def flush(self, suit: int, bits: int) -> Best:
        """Return the best flush once these ranks of a suit have come, or NOBODY."""
        raise NotImplementedError

    def flush_needs(self, suit: int) -> int:
        """Return how many more cards of a suit must come before anybody has a flush."""
        raise NotImplementedError

    def low(self, counts: int) -> Best:
        """Return the best low once cards of these ranks have come, or NOBODY."""
        return NOBODY


def contest_of(hands: Sequence[Cards], board: Cards, variant: Variant) -> Contest:
    if isinstance(variant, Omaha):
        return TwoAndThree(hands, board)
    if variant is TEXAS_HOLDEM:
        return AnyFive(hands, board, plain_strength, flush_strength)
    return AnyFive(hands, board, partial(_plain_in, variant), partial(_flush_in, variant))


class AnyFive(Contest):
    """A contest in which any five cards play, ranked by these two functions."""

    def __init__(
        self,
        hands: Sequence[Cards],
        board: Cards,
        of_counts: Callable[[int], int],
        of_bits: Callable[[int], int],
    ) -> None:
        held = [(hand + board, 1 << place) for place, hand in enumerate(hands)]
        self.counts = [(rank_counts(cards), bit) for cards, bit in held]
        self.suited = [[(rank_bits(cards, suit), bit) for cards, bit in held] for suit in range(4)]
        self.of_counts = of_counts
        self.of_bits = of_bits

    def without_flush(self, counts: int) -> Best:
        return _best(self.counts, counts, self.of_counts)

    def flush(self, suit: int, bits: int) -> Best:
        needed = 5 - bits.bit_count()
        makers = [each for each in self.suited[suit] if each[0].bit_count() >= needed]
        return _best(makers, bits, self.of_bits)

    def flush_needs(self, suit: int) -> int:
        return max(0, 5 - max([bits.bit_count() for bits, _ in self.suited[suit]]))


class TwoAndThree(Contest):
    """A contest in which exactly two hole cards and three of the board play (R31, R32)."""

    def __init__(self, hands: Sequence[Cards], board: Cards) -> None:
        twos = [
            (two, 1 << place) for place, hand in enumerate(hands) for two in combinations(hand, 2)
        ]
        self.counts = rank_counts(board)
        self.bits = [rank_bits(board, suit) for suit in range(4)]
        self.plain = _BestThree(
            list({(rank_counts(two), bit) for two, bit in twos}), plain_strength, _COUNT_WIDTH
        )
        self.flushes = [
            _BestThree([(key, bit) for key, bit in keys if key.bit_count() == 2], flush_strength, 1)
            for keys in [[(rank_bits(two, suit), bit) for two, bit in twos] for suit in range(4)]
        ]
        self.hole_lows = [low_bits(hand) for hand in hands]
        self.lows: dict[int, Best] = {}

    def without_flush(self, counts: int) -> Best:
        return self.plain.on(self.counts + counts, FULL_BOARD)

    def flush(self, suit: int, bits: int) -> Best:
        bits += self.bits[suit]
        return self.flushes[suit].on(bits, bits.bit_count()) if bits.bit_count() >= 3 else NOBODY

    def flush_needs(self, suit: int) -> int:
        return max(0, 3 - self.bits[suit].bit_count()) if self.flushes[suit].twos else _NEVER

    def low(self, counts: int) -> Best:
        counts += self.counts
        one_of_each = (counts | counts >> 1 | counts >> 2) & _LOW_RANKS
        if one_of_each not in self.lows:
            board = low_bits(_cards_with(one_of_each))
            lows = [best_low(hole, board) for hole in self.hole_lows]
            best = max(lows)
            winners = sum([1 << place for place, low in enumerate(lows) if low == best])
            self.lows[one_of_each] = NOBODY if best == NO_LOW else (best, winners)
        return self.lows[one_of_each]


class _BestThree:
    """Finds the best hand that any of `twos` makes with three cards of a board.

    That is the best on any board with one card fewer. Boards share those, so each is kept, and
    only boards of three cards are ever ranked. A rank takes `width` bits of a key.
    """

    def __init__(self, twos: list[tuple[int, int]], rank: Callable[[int], int], width: int) -> None:
        self.twos = twos
        self.rank = rank
        self.width = width
        self.found: dict[int, Best] = {}

    def on(self, board: int, size: int) -> Best:
        """Return the best hand on the board that has this key and so many cards."""
        found = self.found
        if board not in found:
            found[board] = (
                _best(self.twos, board, self.rank) if size == 3 else self._on_fewer(board, size)
            )
        return found[board]

    def _on_fewer(self, board: int, size: int) -> Best:
        found, width = self.found, self.width
        best = winners = 0
        left = board
        while left:
            card = 1 << (left.bit_length() - 1) // width * width
            left &= card - 1
            fewer = board - card
            made, makers = found[fewer] if fewer in found else self.on(fewer, size - 1)
            if made > best:
                best, winners = made, makers
            elif made == best:
                winners |= makers
        return best, winners


def _best(held: list[tuple[int, int]], added: int, rank: Callable[[int], int]) -> Best:
    """Return the best of some keys, each with its hand's bit, once a key is added to each."""
    best = winners = 0
    for key, bit in held:
        made = rank(key + added)
        if made > best:
            best, winners = made, bit
        elif made == best:
            winners |= bit
    return best, winners


@cache
def _plain_in(variant: Variant, counts: int) -> int:
    return variant.strength(_cards_with(counts), ())


@cache
def _flush_in(variant: Variant, bits: int) -> int:
    return variant.strength([4 * rank for rank in range(13) if bits >> rank & 1], ())


def _cards_with(counts: int) -> list[int]:
    """Return cards with these rank counts, whose suits go round so that they make no flush."""
    ranks = [rank for rank in range(13) for _ in range(counts >> 3 * rank & 7)]
    return [4 * rank + place % 4 for place, rank in enumerate(ranks)]
