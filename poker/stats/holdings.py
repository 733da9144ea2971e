"""Known hole cards in a form that a database can search: four characters for each seat.

The first three name the cards, and the last is the category that they made. Two hole cards have
the name of their starting hand. More are named by the ranks that they hold pairs of, filled up
with dots, as `K7.` or `...`, which no starting hand is called. These texts are stored.
"""

from functools import cache
from typing import Final

from poker.cards.deck import RANKS, UNKNOWN, Cards, card_bits, rank_of
from poker.cards.ranking import category
from poker.engine.actions import BOARD, DEAL, FOLD, SHOW
from poker.engine.variants import Variant
from poker.history.record import HandRecord
from poker.odds.ranges import grid, is_pair, starting_hand

WIDTH: Final = 4
NAME_WIDTH: Final = 3
BLANK: Final = "-"
_NO_PAIR: Final = "."


def holdings(record: HandRecord) -> str:
    """Write each known starting hand and the category that it had made, as `AKs5----TT-1`.

    The category is the one that it had when it left the hand, and is blank if it saw no flop.
    Nothing follows the last hand that is known.
    """
    known = known_hands(record)
    if not known:
        return ""
    variant = record.rules.variant
    parts = [_holding(variant, *known.get(seat.number, ((), ()))) for seat in record.seats]
    while parts and parts[-1] == BLANK * WIDTH:
        parts.pop()
    return "".join(parts)


def known_hands(record: HandRecord) -> dict[int, tuple[Cards, Cards]]:
    """Return each seat's known hole cards, with the first board as it stood when it left."""
    variant = record.variant
    if variant is None:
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
            seen, cards = known.get(action.seat), action.cards
            known[action.seat] = cards if seen is None else variant.combine(seen, cards)
    return {seat: (hole, board_at_fold.get(seat, board)) for seat, hole in known.items()}


def known_places(held: str) -> set[tuple[int, str]]:
    """Split a holdings string into the index and the four characters of each known seat."""
    parts = [held[at : at + WIDTH] for at in range(0, len(held), WIDTH)]
    return {(place, part) for place, part in enumerate(parts) if part != BLANK * WIDTH}


def name_at(held: str, place: int) -> str:
    """Read from a holdings string the name of the cards at this index, or nothing if unknown."""
    name = held[place * WIDTH : place * WIDTH + NAME_WIDTH]
    return "" if name.startswith(BLANK) else name


def category_at(held: str, place: int) -> int | None:
    """Read from a holdings string the category that the seat at this index had made."""
    mark = held[place * WIDTH + NAME_WIDTH : (place + 1) * WIDTH]
    return int(mark) if mark.isdigit() else None


def padded(name: str) -> str:
    """Pad a starting hand's name to the width that it has in a holdings string."""
    return name.ljust(NAME_WIDTH, BLANK)


def is_named_by_pairs(variant: Variant) -> bool:
    """Say whether the variant deals too many cards for a starting hand's name, as Omaha does."""
    return variant.hole_cards > 2


def chart(variant: Variant) -> list[list[str]]:
    """Lay out what the variant's hole cards are found by: starting hands, or a row of pairs."""
    rows = grid(variant.deck)
    if is_named_by_pairs(variant):
        return [[name for row in rows for name in row if is_pair(name)]]
    return rows


def chart_cells(variant: Variant, name: str) -> list[str]:
    """Return the cells of the variant's `chart` that a name from a holdings string counts in."""
    if is_named_by_pairs(variant):
        return [rank * 2 for rank in name.rstrip(_NO_PAIR)]
    return [name.rstrip(BLANK)]


def _holding(variant: Variant, hole: Cards, board: Cards) -> str:
    if len(hole) != variant.hole_cards or UNKNOWN in hole:
        return BLANK * WIDTH
    name = _pairs_held(hole) if is_named_by_pairs(variant) else _padded_name(hole)
    if not 3 <= len(board) <= 5 or UNKNOWN in board:
        return name + BLANK
    is_readable = (card_bits(hole) | card_bits(board)).bit_count() == len(hole) + len(board)
    return name + (str(category(variant.strength(hole, board))) if is_readable else BLANK)


@cache
def _padded_name(hole: Cards) -> str:
    return padded(starting_hand(hole))


def _pairs_held(hole: Cards) -> str:
    ranks = [rank_of(card) for card in hole]
    paired = sorted({rank for rank in ranks if ranks.count(rank) > 1}, reverse=True)
    return "".join([RANKS[rank] for rank in paired]).ljust(NAME_WIDTH, _NO_PAIR)
