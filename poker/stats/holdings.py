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
    """Write each known starting hand and the category that it had made, as `AKs5----TT-1`.

    The category is the one that it had when it left the hand, and is blank if it saw no flop.
    Nothing follows the last hand that is known.
    """
    known = known_hands(record)
    if not known:
        return ""
    parts = [_holding(*known.get(seat.number, ((), ()))) for seat in record.seats]
    while parts and parts[-1] == BLANK * WIDTH:
        parts.pop()
    return "".join(parts)


def known_hands(record: HandRecord) -> dict[int, tuple[Cards, Cards]]:
    """Return each seat's known hole cards, with the first board as it stood when it left."""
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
    """Read from a holdings string the category that the seat at this index had made."""
    mark = held[place * WIDTH + NAME_WIDTH : (place + 1) * WIDTH]
    return int(mark) if mark.isdigit() else None


def padded(name: str) -> str:
    """Pad a starting hand's name to the width that it has in a holdings string."""
    return name.ljust(NAME_WIDTH, BLANK)


def _holding(hole: Cards, board: Cards) -> str:
    if len(hole) != 2 or UNKNOWN in hole:
        return BLANK * WIDTH
    cards = hole + board
    is_readable = 5 <= len(cards) <= 7 and UNKNOWN not in board and len(set(cards)) == len(cards)
    return padded(starting_hand(hole)) + (str(category(strength(cards))) if is_readable else BLANK)
