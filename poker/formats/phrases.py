"""Gives meaning to a site's words, through a table of patterns and what each one stands for."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Final, TypeAlias

from poker.cards.deck import Cards, parse_cards
from poker.engine.actions import CHECK, DECISIONS, FOLD, WAGERS, Action, Post
from poker.engine.rules import MAX_PLAYERS
from poker.formats.builder import HandBuilder
from poker.formats.spelling import MONEY, read_amount

_SLOT: Final = re.compile(r"\{([a-z]+)\}")


class Said:
    """What a line said, by the slots of its pattern. `seat` is 0 unless a player's name led it."""

    def __init__(
        self, seat: int, amount: int, other: int, cards: Cards, number: int, text: str
    ) -> None:
        self.seat = seat
        self.amount = amount
        self.other = other
        self.cards = cards
        self.number = number
        self.text = text


Handler: TypeAlias = Callable[[HandBuilder, Said], None]
Table: TypeAlias = Mapping[str, str | Handler]
"""Maps each pattern to the kind of a decision or a post, or else to a handler."""


class Meaning:
    """What some words do to a hand, whichever seat they are said of."""

    def apply(self, hand: HandBuilder, seat: int) -> None:
        raise NotImplementedError


class Decides(Meaning):
    """A fold, check, call, bet or raise."""

    def __init__(self, kind: str, to: int, adds: int) -> None:
        if not (to or adds or kind in (FOLD, CHECK)):
            raise ValueError("A call, bet or raise cannot be for nothing.")
        self._kind, self._to, self._adds = kind, to, adds
        # Finding an action is quicker than making it.
        self._by_seat: list[Action | None] = [None] * (MAX_PLAYERS + 1)

    def apply(self, hand: HandBuilder, seat: int) -> None:
        action = self._by_seat[seat] if seat <= MAX_PLAYERS else None
        if action is None:
            action = Action(self._kind, seat, self._to, (), self._adds)
            if seat <= MAX_PLAYERS:
                self._by_seat[seat] = action
        hand.act(action)


class Posts(Meaning):
    """An ante, a blind or a straddle."""

    def __init__(self, kind: str, amount: int) -> None:
        self._kind, self._amount = kind, amount
        self._by_seat: dict[int, Post] = {}

    def apply(self, hand: HandBuilder, seat: int) -> None:
        post = self._by_seat.get(seat)
        if post is None:
            post = Post(self._kind, seat, self._amount)
            if seat <= MAX_PLAYERS:
                self._by_seat[seat] = post
        hand.post(post)


class Handled(Meaning):
    """Any other words, which a handler is given."""

    def __init__(self, handler: Handler, said: Said) -> None:
        self._handler, self._said = handler, said

    def apply(self, hand: HandBuilder, seat: int) -> None:
        said = self._said
        self._handler(hand, Said(seat, said.amount, said.other, said.cards, said.number, said.text))


class Phrases:
    """Finds the first pattern of a table that fits the whole of some words.

    A pattern is a regular expression with slots. `{amount}`, `{other}`, `{cards}`, `{number}` and
    `{text}` fill the fields of `Said`, and `{money}` is an amount that is passed over. In a
    decision, `{amount}` is what the player adds and `{to}` is their total for the round.
    """

    def __init__(
        self, table: Table, money: str = MONEY, read_money: Callable[[str], int] = read_amount
    ) -> None:
        slots = {name: f"(?P<{name}>{money})" for name in ("amount", "other", "to")} | {
            "money": f"(?:{money})",
            "cards": r"\[(?P<cards>[^\[\]]*)\]",
            "number": r"(?P<number>[0-9]{1,7})",
            "text": r"(?P<text>.*)",
        }
        self._rows = [
            (re.compile(_SLOT.sub(lambda slot: slots[slot[1]], pattern)).fullmatch, target)
            for pattern, target in table.items()
        ]
        self._read_money = read_money
        # The same few words recur in hand after hand.
        self.meaning: Callable[[str], Meaning | None] = lru_cache(maxsize=16384)(self._find)

    def _find(self, words: str) -> Meaning | None:
        for fits, target in self._rows:
            found = fits(words)
            if found is not None:
                return self._meaning_of(target, found.groupdict(""))
        return None

    def _meaning_of(self, target: str | Handler, slots: dict[str, str]) -> Meaning:
        amount = self._amount(slots, "amount")
        if isinstance(target, str):
            if target in DECISIONS or target in WAGERS:
                return Decides(target, self._amount(slots, "to"), amount)
            return Posts(target, amount)
        cards = parse_cards(slots["cards"]) if "cards" in slots else ()
        number, text = int(slots.get("number") or 0), slots.get("text", "")
        return Handled(target, Said(0, amount, self._amount(slots, "other"), cards, number, text))

    def _amount(self, slots: dict[str, str], name: str) -> int:
        written = slots.get(name)
        return self._read_money(written) if written else 0
