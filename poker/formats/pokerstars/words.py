"""Reads amounts, seats and fees as PokerStars writes them."""

import re
from functools import lru_cache
from typing import Final

from poker.engine.amounts import WHOLE, parse_amount
from poker.engine.player import Seat
from poker.formats.currencies import CODES

_SIGNS: Final = "".join(CODES)
RUPEES: Final = "Rs. "
MONEY: Final = (
    rf"(?:[{_SIGNS}]|Rs\. )?\d(?:[\d.,'\u2019\u202f]| (?=\d)){{0,30}}(?<![.,])[{_SIGNS}]?"
)
OUT_OF_HAND: Final = "out of hand"
BOARD_NAMES: Final = ("FIRST", "SECOND", "THIRD", "FOURTH")
BOARDS: Final = {
    f"*** {name}{street} ***": board
    for street in ("FLOP", "TURN", "RIVER")
    for board, name in [(0, ""), *enumerate([f"{name} " for name in BOARD_NAMES])]
}

_SEAT: Final = re.compile(r"Seat ([1-9]\d?): (.+) \(([^()]{1,40}?) in [cC]hips[^()]*\)(.*)")
_BARE_SEAT: Final = re.compile(rf"Seat ([1-9]\d?): (.+) \(({MONEY})\)(.*)")
_FEE: Final = re.compile(rf"([A-Za-z][A-Za-z\d -]*?):? ({MONEY})")
_PARTS_OF_POT: Final = ("Main pot", "Side pot", "STP")


def read_money(text: str) -> int:
    plain = text.strip(_SIGNS).removeprefix(RUPEES)
    # Whole stacks are too various for a cache to help, and too common to leave slow.
    if plain.isdigit() and plain.isascii() and len(plain) < 12:
        return int(plain) * WHOLE
    return parse_amount(plain)


@lru_cache(maxsize=256)  # a line recurs within a few hands, or hardly at all
def read_seat(line: str) -> tuple[Seat, str] | None:
    """Return the seat and any remark after its stack, or None for another kind of line."""
    found = _SEAT.match(line) or _BARE_SEAT.match(line)
    if found is None:
        return None
    number, name, stack, remark = found.groups()
    seat = Seat(int(number), name.strip(), read_money(stack))
    return seat, remark if seat.stack else OUT_OF_HAND


@lru_cache(maxsize=1024)
def read_fees(text: str) -> int:
    """Return the sum of fees such as `Rake 5 | Jackpot 2 | Bingo 0`."""
    total = 0
    for part in text.split("|"):
        found = _FEE.fullmatch(part.strip())
        if found is None:
            raise ValueError("The pot's fees should read like '| Rake 5'.")
        if not found[1].startswith(_PARTS_OF_POT):
            total += read_money(found[2])
    return total
