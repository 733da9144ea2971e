"""A hand's play as one short line of text, for storage. Names and the Source are kept apart.

Version 1 is eight fields joined by `|`, with amounts in hundredths:

    1 | rules | button | seat:stack ... | posts | actions | claim | the rest, as JSON

A post is a letter, the seat, `:` and the amount. An action is a letter and the seat, then any of
`:to`, `+adds`, `=cards`, `/board`, `^place` and `!` for a ruling. The rules end in the variant's
name, unless it is Hold'em. The letters below are stored in users' databases: add to them, and
never change one.
"""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from poker.cards.deck import card_names, parse_cards
from poker.engine import actions as kinds
from poker.engine import rules as settings
from poker.engine.actions import Action, Post
from poker.engine.player import Seat
from poker.engine.rules import Rules
from poker.engine.variants import TEXAS_HOLDEM, VARIANTS, variant_named
from poker.history.record import HOLDEM, Claim, HandRecord, Source

VERSION: Final = "1"

_POSTS: Final = {
    kinds.ANTE: "a",
    kinds.TABLE_ANTE: "t",
    kinds.SMALL_BLIND: "s",
    kinds.BIG_BLIND: "b",
    kinds.BUTTON_BLIND: "n",
    kinds.STRADDLE: "r",
    kinds.LIVE_BLIND: "l",
    kinds.DEAD_BLIND: "d",
    kinds.HOUSE_CHIPS: "h",
}
_ACTIONS: Final = {
    kinds.FOLD: "f",
    kinds.CHECK: "k",
    kinds.CALL: "c",
    kinds.BET: "b",
    kinds.RAISE: "r",
    kinds.CHECK_OR_CALL: "C",
    kinds.BET_OR_RAISE: "R",
    kinds.PUT_IN: "P",
    kinds.SHOW: "s",
    kinds.MUCK: "m",
    kinds.RUN_TWICE: "y",
    kinds.RUN_ONCE: "n",
    kinds.WIN: "w",
    kinds.WIN_LOW: "l",
    kinds.DEAL: "h",
    kinds.BOARD: "d",
}
_BETTING: Final = {settings.NO_LIMIT: "n", settings.POT_LIMIT: "p", settings.FIXED_LIMIT: "f"}
_HOUSE: Final = {
    settings.SHORT_COVER: "a",
    settings.RAISE_BY_BLIND_OVER_STRADDLE: "b",
    settings.FREE_STRADDLES: "c",
    settings.RAISE_UNANSWERED: "d",
    settings.MUCK_ALL_IN: "e",
    settings.FOLD_ABSENT_ALL_IN: "f",
    settings.MATCH_ALL_IN_ONLY: "g",
    settings.BUTTON_BIG_BLIND: "h",
    settings.UNCAPPED_HEADS_UP: "i",
    settings.SILENT_MUCK: "j",
    settings.SHOW_ANY_TIME: "k",
    settings.COMPLETE_SHORT_BET: "l",
    settings.NO_LIMIT_AFTER_FLOP: "m",
}
_POST_KINDS: Final = {letter: kind for kind, letter in _POSTS.items()}
_ACTION_KINDS: Final = {letter: kind for kind, letter in _ACTIONS.items()}
_ACTION: Final = re.compile(
    r"(?P<kind>\w)(?P<seat>-?\d+)(?::(?P<to>-?\d+))?(?:\+(?P<adds>-?\d+))?(?:=(?P<cards>[\w?]+))?"
    r"(?:/(?P<board>-?\d+))?(?:\^(?P<place>-?\d+))?(?P<ruling>!)?"
)


class UnknownPacking(ValueError):
    """A log that a later version of Burncard wrote, or that is damaged."""


def pack(record: HandRecord) -> str:
    """Write a record's play as one line of text, without its names or its Source."""
    rest = ""
    if record.game != record.rules.variant.title or record.cut_off or record.misdeal is not None:
        rest = json.dumps([record.game, record.cut_off, record.misdeal])
    fields = [
        VERSION,
        _pack_rules(record.rules),
        str(record.button),
        " ".join([f"{seat.number}:{seat.stack}" for seat in record.seats]),
        " ".join([f"{_POSTS[kind]}{seat}:{amount}" for kind, seat, amount in record.posts]),
        " ".join([pack_action(action) for action in record.actions]),
        _pack_claim(record.claim) if record.claim else "",
        rest,
    ]
    return "|".join(fields)


def unpack(
    text: str, names: Mapping[int, str] | None = None, source: Source | None = None
) -> HandRecord:
    """Read a packed record; a seat that is not in `names` is called by its number."""
    version, *fields = text.split("|", 7)
    if version != VERSION or len(fields) != 7:
        raise UnknownPacking(f"This hand is stored in an unknown notation, {version[:10]!r}.")
    rules, button, seats, posts, actions, claim, rest = fields
    game, cut_off, misdeal = json.loads(rest) if rest else (HOLDEM, "", None)
    return HandRecord(
        rules=_unpack_rules(rules),
        seats=[
            Seat(number, (names.get(number) if names else None) or f"Seat {number}", stack)
            for number, stack in map(_seat_and_amount, seats.split())
        ],
        button=int(button),
        posts=[Post(_POST_KINDS[post[0]], *_seat_and_amount(post[1:])) for post in posts.split()],
        actions=[unpack_action(action) for action in actions.split()],
        claim=_unpack_claim(claim) if claim else None,
        source=source or Source(),
        game=game,
        cut_off=cut_off,
        misdeal=misdeal,
    )


def pack_action(action: Action) -> str:
    text = f"{_ACTIONS[action.kind]}{action.seat}"
    if action.to:
        text += f":{action.to}"
    if action.adds:
        text += f"+{action.adds}"
    if action.cards:
        text += f"={''.join(card_names(action.cards))}"
    if action.board:
        text += f"/{action.board}"
    if action.place:
        text += f"^{action.place}"
    return f"{text}!" if action.ruling else text


@lru_cache(maxsize=16384)
def unpack_action(text: str) -> Action:
    found = _ACTION.fullmatch(text)
    if found is None or found["kind"] not in _ACTION_KINDS:
        raise UnknownPacking(f"{text[:20]!r} is not a stored action.")
    return Action(
        kind=_ACTION_KINDS[found["kind"]],
        seat=int(found["seat"]),
        to=int(found["to"] or 0),
        cards=parse_cards(found["cards"] or ""),
        adds=int(found["adds"] or 0),
        board=int(found["board"] or 0),
        place=int(found["place"] or 0),
        ruling=bool(found["ruling"]),
    )


def _seat_and_amount(text: str) -> tuple[int, int]:
    seat, _, amount = text.partition(":")
    return int(seat), int(amount)


@lru_cache(maxsize=256)
def _pack_rules(rules: Rules) -> str:
    switches = "T" * rules.tournament + "S" * rules.straddle + "B" * rules.bomb_pot
    switches += "O" * rules.others_remain + "K" * rules.variant.trips_beat_straight
    house = "".join(sorted([_HOUSE[rule] for rule in rules.house]))
    numbers = [
        *(rules.small_blind, rules.big_blind, rules.chip, rules.min_bet, rules.big_bet),
        *(rules.max_raises, rules.cap, rules.runs, rules.boards),
    ]
    variant = [] if rules.variant is TEXAS_HOLDEM else [rules.variant.name]
    return " ".join([_BETTING[rules.betting] + switches + house, *map(str, numbers), *variant])


@lru_cache(maxsize=256)
def _unpack_rules(text: str) -> Rules:
    letters, *numbers = text.split()
    variant = numbers.pop() if numbers[-1] in VARIANTS else TEXAS_HOLDEM.name
    small, big, chip, min_bet, big_bet, max_raises, cap, runs, boards = map(int, numbers)
    return Rules(
        small_blind=small,
        big_blind=big,
        variant=variant_named(variant, "K" in letters),
        betting=next(name for name, letter in _BETTING.items() if letter == letters[0]),
        chip=chip,
        tournament="T" in letters,
        min_bet=min_bet,
        big_bet=big_bet,
        max_raises=max_raises,
        cap=cap,
        straddle="S" in letters,
        runs=runs,
        boards=boards,
        bomb_pot="B" in letters,
        others_remain="O" in letters,
        house=frozenset(rule for rule, letter in _HOUSE.items() if letter in letters[1:]),
    )


def _pack_claim(claim: Claim) -> str:
    uncalled = "i" if claim.includes_uncalled else "u" if claim.may_include_uncalled else "r"
    words = [f"{uncalled}{'' if claim.rake is None else claim.rake}"]
    for letter, amounts in (("w", claim.won), ("s", claim.stacks), ("o", claim.outside)):
        words += [f"{letter}{seat}:{amount}" for seat, amount in amounts.items()]
    return " ".join(words)


def _unpack_claim(text: str) -> Claim:
    rake, *words = text.split()

    def amounts(letter: str) -> dict[int, int]:
        return dict([_seat_and_amount(word[1:]) for word in words if word[0] == letter])

    return Claim(
        won=amounts("w"),
        rake=int(rake[1:]) if rake[1:] else None,
        stacks=amounts("s"),
        outside=amounts("o"),
        may_include_uncalled=rake.startswith("u"),
        includes_uncalled=rake.startswith("i"),
    )
