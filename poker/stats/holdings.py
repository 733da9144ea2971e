"""Known hole cards in a form that a database can search: four characters for each seat."""

from typing import Final

from poker.cards.deck import UNKNOWN, Cards, combine
from poker.cards.ranking import category, strength
from poker.engine.actions import BOARD, DEAL, FOLD, SHOW
from poker.history.record import HOLDEM, HandRecord
from poker.odds.ranges import starting_hand

WIDTH: Final = 4
NAME_WIDTH: Final = 3
BLANK: Final = "-"


def holdings(record: HandRecord) -> str:
    """`AKs5----TT-1`: each known starting hand, and the category it had made when it left the hand.

    A hand that saw no flop has no category. Nothing follows the last hand that is known.
    """
    known = known_hands(record)
    if not known:
        return ""
    parts = [_holding(*known.get(seat.number, ((), ()))) for seat in record.seats]
    while parts and parts[-1] == BLANK * WIDTH:
        parts.pop()
    return "".join(parts)


def known_hands(record: HandRecord) -> dict[int, tuple[Cards, Cards]]:
    """By seat: its known hole cards, and the first board as it stood when it left the hand."""
    if record.game != HOLDEM:
        return {}
    known: dict[int, Cards] = {}
    board: Cards = ()
    board_at_fold: dict[int, Cards] = {}
    for action in record.actions:
        kind = action.kind
        if kind == FOLD:
            board_at_fold[action.seat] = board
        elif kind == BOARD:
            board += () if action.board else action.cards
        elif kind in (DEAL, SHOW):
            seen = known.get(action.seat)
            known[action.seat] = action.cards if seen is None else combine(seen, action.cards)
    return {seat: (hole, board_at_fold.get(seat, board)) for seat, hole in known.items()}


def category_at(held: str, place: int) -> int | None:
    """What some holdings say that the seat at this place had made."""
    mark = held[place * WIDTH + NAME_WIDTH : (place + 1) * WIDTH]
    return int(mark) if mark.isdigit() else None


def padded(name: str) -> str:
    """A starting hand as it stands in the holdings."""
    return name.ljust(NAME_WIDTH, BLANK)


def _holding(hole: Cards, board: Cards) -> str:
    if len(hole) != 2 or UNKNOWN in hole:
        return BLANK * WIDTH
    cards = hole + board
    is_readable = 5 <= len(cards) <= 7 and UNKNOWN not in board and len(set(cards)) == len(cards)
    return padded(starting_hand(hole)) + (str(category(strength(cards))) if is_readable else BLANK)
