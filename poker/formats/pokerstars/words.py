"""Reads single lines. The same few recur in hand after hand, so their meanings are cached."""

import re
from functools import lru_cache
from typing import Final

from poker.cards.deck import parse_cards
from poker.engine.actions import (
    ANTE,
    BET,
    BIG_BLIND,
    BOARD,
    BUTTON_BLIND,
    CALL,
    CHECK,
    DEAD_BLIND,
    DEALER,
    FOLD,
    LIVE_BLIND,
    PUT_IN,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Post,
)
from poker.engine.amounts import WHOLE, parse_amount
from poker.engine.player import Seat
from poker.formats.currencies import CODES

_SIGNS: Final = "".join(CODES)
RUPEES: Final = "Rs. "
MONEY: Final = (
    rf"(?:[{_SIGNS}]|Rs\. )?\d(?:[\d.,'\u2019\u202f]| (?=\d)){{0,30}}(?<![.,])[{_SIGNS}]?"
)
BOTH_BLINDS: Final = "small & big blinds"
OUT_OF_HAND: Final = "out of hand"
BOARD_NAMES: Final = ("FIRST", "SECOND", "THIRD", "FOURTH")
BOARDS: Final = {
    f"*** {name}{street} ***": board
    for street in ("FLOP", "TURN", "RIVER")
    for board, name in [(0, ""), *enumerate([f"{name} " for name in BOARD_NAMES])]
}

_ALL_IN: Final = r"(?:,? and is all[- ]in| and has reached the \S+ cap)*"
_WAGER: Final = re.compile(
    rf"(calls|bets|brings[- ]in for|brings[- ]in low|completes it to|raises(?: {MONEY})? to)"
    rf" ({MONEY}){_ALL_IN}"
)
_POST: Final = re.compile(rf"([a-z &]+) ({MONEY}){_ALL_IN}")
_POST_KINDS: Final = {
    "the ante": ANTE,
    "ante": ANTE,
    "antes": ANTE,
    "small blind": SMALL_BLIND,
    "big blind": BIG_BLIND,
    "button blind": BUTTON_BLIND,
    "missed blind": DEAD_BLIND,
    "dead blind": DEAD_BLIND,
    "straddle": STRADDLE,
    "a straddle": STRADDLE,
    "second straddle": STRADDLE,
    "posts": LIVE_BLIND,
    "small and big blind": BOTH_BLINDS,
    BOTH_BLINDS: BOTH_BLINDS,
}
_SEAT: Final = re.compile(r"Seat ([1-9]\d?): (.+) \(([^()]{1,40}?) in [cC]hips[^()]*\)(.*)")
_BARE_SEAT: Final = re.compile(rf"Seat ([1-9]\d?): (.+) \(({MONEY})\)(.*)")
_FEE: Final = re.compile(rf"([A-Za-z][A-Za-z\d -]*?) ({MONEY})")
_PARTS_OF_POT: Final = ("Main pot", "Side pot", "STP")


def read_money(text: str) -> int:
    plain = text.strip(_SIGNS).removeprefix(RUPEES)
    # Whole stacks are too various for a cache to help, and too common to leave slow.
    if plain.isdigit() and plain.isascii() and len(plain) < 12:
        return int(plain) * WHOLE
    return parse_amount(plain)


@lru_cache(maxsize=4096)
def read_seat(line: str) -> tuple[Seat, str] | None:
    """Return the seat and any remark after its stack, or None for another kind of line."""
    found = _SEAT.match(line) or _BARE_SEAT.match(line)
    if found is None:
        return None
    number, name, stack, remark = found.groups()
    seat = Seat(int(number), name.strip(), read_money(stack))
    return seat, remark if seat.stack else OUT_OF_HAND


def read_cards(kind: str, seat: int, text: str, board: int = 0) -> Action:
    return Action(kind, seat, cards=parse_cards(text.removesuffix("]")), board=board)


def read_board(board: int, text: str) -> Action:
    return read_cards(BOARD, DEALER, text, board)


@lru_cache(maxsize=16384)
def read_decision(seat: int, words: str) -> Action | None:
    """Read the words after a player's name, if they are a fold, check, call, bet or raise."""
    words = words.removesuffix(" (disconnect)")
    if words == "folds":
        return Action(FOLD, seat)
    if words == "checks":
        return Action(CHECK, seat)
    found = _WAGER.fullmatch(words)
    if found is None:
        return None
    verb, amount = found[1], read_money(found[2])
    if not amount:
        raise ValueError("A call, bet or raise cannot be for nothing.")
    if verb.endswith("to"):
        return Action(RAISE, seat, amount)
    return Action(CALL if verb == "calls" else BET if verb == "bets" else PUT_IN, seat, adds=amount)


@lru_cache(maxsize=1024)
def read_post(seat: int, words: str) -> Post | None:
    found = _POST.fullmatch(words)
    kind = _POST_KINDS.get(found[1].removeprefix("posts ")) if found else None
    return Post(kind, seat, read_money(found[2])) if found and kind else None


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
