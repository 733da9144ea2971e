"""How strong an Omaha hand is: exactly two hole cards and three of the board (R31)."""

from collections.abc import Sequence

from poker.cards.deck import Card, rank_of, suit_of
from poker.cards.ranking import flush_strength, plain_strength


def omaha_strength(hole: Sequence[Card], board: Sequence[Card]) -> int:
    """Return the strength of the best high hand. Before the flop, the best two cards play."""
    best = 0
    for suit in range(4):
        for three in _sums([1 << rank_of(card) for card in board if suit_of(card) == suit], 3):
            for two in _sums([1 << rank_of(card) for card in hole if suit_of(card) == suit], 2):
                best = max(best, flush_strength(two + three))
    board_counts = [1 << 3 * rank_of(card) for card in board]
    if best and len(set(board_counts)) == len(board):
        return best  # A full house or four of a kind needs a pair on the board.
    hole_counts = _sums([1 << 3 * rank_of(card) for card in hole], 2)
    for three in _sums(board_counts, min(3, len(board))):
        for two in hole_counts:
            best = max(best, plain_strength(two + three))
    return best


def _sums(keys: list[int], size: int) -> list[int]:
    """Return the sum of each choice of `size` keys."""
    if size <= 1:
        return keys if size else [0]
    return [
        keys[first] + rest
        for first in range(len(keys) - size + 1)
        for rest in _sums(keys[first + 1 :], size - 1)
    ]
