"""Reads what a log's entry says that a player did: the words after `"name @ id"`."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from poker.cards.deck import BadCards, Cards, parse_cards
from poker.engine.actions import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    DEAD_BLIND,
    FOLD,
    LIVE_BLIND,
    PUT_IN,
    SHOW,
    SMALL_BLIND,
    STRADDLE,
)
from poker.engine.amounts import parse_amount

ACTION: Final = "action"
POST: Final = "post"
BOMB_POT: Final = "bomb_pot"
COLLECTION: Final = "collection"
BOUNTY: Final = "bounty"
VOTE: Final = "vote"

_ALL_IN: Final = " and go all in"
_BOMB_POT_BET: Final = " (bomb pot bet)"
_OPENINGS: Final = {
    "calls": (ACTION, CALL),
    "bets": (ACTION, BET),
    # PokerNow also says "raises" of a call for all of the opponent's chips.
    "raises to": (ACTION, PUT_IN),
    "posts a small blind of": (POST, SMALL_BLIND),
    "posts a big blind of": (POST, BIG_BLIND),
    "posts a straddle of": (POST, STRADDLE),
    "posts an ante of": (POST, ANTE),
    "posts a bet of": (POST, ANTE),
    "posts a missing small blind of": (POST, DEAD_BLIND),
    "posts a missed big blind of": (POST, LIVE_BLIND),
}
_WAGER: Final = re.compile(rf"({'|'.join(_OPENINGS)}) (\d.*)")
_PAYMENT: Final = re.compile(r"(collected|paid) (\d.{0,30}?) (?:from|for) (pot|the \S+ bounty)\b")


class Phrase(NamedTuple):
    topic: str
    kind: str = ""
    amount: int = 0
    cards: Cards = ()
    is_all_in: bool = False


@lru_cache(maxsize=8192)
def parse_phrase(words: str) -> Phrase:
    """Read a player's words, or raise ValueError if they cannot be understood."""
    if words in ("folds", "checks"):
        return Phrase(ACTION, FOLD if words == "folds" else CHECK)
    if wager := _WAGER.fullmatch(words):
        topic, kind = (BOMB_POT, ANTE) if _BOMB_POT_BET in words else _OPENINGS[wager[1]]
        amount = parse_amount(wager[2].replace(_BOMB_POT_BET, "").replace(_ALL_IN, "").strip())
        return Phrase(topic, kind, amount, is_all_in=_ALL_IN in words)
    if words.startswith("shows a "):
        return Phrase(ACTION, SHOW, cards=log_cards(words[8:].removesuffix(".")))
    if payment := _PAYMENT.match(words):
        amount = parse_amount(payment[2]) * (-1 if payment[1] == "paid" else 1)
        if payment[3] != "pot":
            return Phrase(BOUNTY, amount=amount)
        if amount >= 0:
            return Phrase(COLLECTION, amount=amount)
    if words.startswith("chooses to "):
        return Phrase(VOTE)
    raise ValueError(f"{words[:60]!r} is not something that a player does.")


def log_cards(text: str) -> Cards:
    if "?" in text:
        raise BadCards(
            "The suit signs were lost when this log was saved. "
            "Download it again, or save it as UTF-8."
        )
    return parse_cards(text)
