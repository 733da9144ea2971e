"""Reads and writes the `actions` array. What PHH has no word for goes in comments, or asides."""

import re
from functools import lru_cache
from typing import Final

from poker.cards.deck import UNKNOWN, card_names, parse_cards
from poker.engine.actions import (
    BOARD,
    CALL,
    CHECK,
    DEAL,
    PUT_IN,
    RAISE,
    RUN_ONCE,
    RUN_TWICE,
    WIN,
    WIN_LOW,
    WINS,
    Action,
)
from poker.engine.amounts import format_amount, parse_amount
from poker.history.notation import BadAction, format_action, parse_action

_ASIDE: Final = "# burncard: "
_OTHER_BOARD: Final = re.compile(r"board ([2-9]) (\S+)")
_STATED: Final = re.compile(rf"p(\d\d?) cc {_ASIDE}(?:check|({CALL}|{RAISE}) to (\S+))")
_WIN: Final = re.compile(r"p(\d\d?) wins (low )?board ([1-9]) place ([1-9]\d?)")
_VOTE: Final = re.compile(rf"p(\d\d?) ({RUN_TWICE}|{RUN_ONCE})")
# Dealing unknown cards changes nothing, and keeps each action at its index in the array.
_NOTHING: Final = Action(DEAL, 1, cards=(UNKNOWN, UNKNOWN))


@lru_cache(maxsize=16384)
def read_action(text: str) -> Action:
    """Read one action of a game with a board, giving the player's number as its seat."""
    if "#" not in text:
        return parse_action(text) if text.strip() else _NOTHING
    if found := _STATED.fullmatch(text):
        return Action(found[2] or CHECK, int(found[1]), parse_amount(found[3] or "0"))
    if not text.startswith(_ASIDE):
        return parse_action(text) if text.partition("#")[0].strip() else _NOTHING
    words = text[len(_ASIDE) :]
    if found := _OTHER_BOARD.fullmatch(words):
        return Action(BOARD, cards=parse_cards(found[2]), board=int(found[1]) - 1)
    if found := _WIN.fullmatch(words):
        kind = WIN_LOW if found[2] else WIN
        return Action(kind, int(found[1]), board=int(found[3]) - 1, place=int(found[4]) - 1)
    if found := _VOTE.fullmatch(words):
        return Action(found[2], int(found[1]))
    return parse_action(words)


def read_other_game_action(text: str, bring_in: int) -> Action:
    """Read enough of any game's action to add up bets. A deal or draw starts a round."""
    match text.partition("#")[0].split():
        case [player, "pb"]:
            return Action(PUT_IN, parse_action(f"{player} f").seat, adds=bring_in)
        case ["d", "db", _] | [_, "sd", *_]:
            return Action(BOARD)
        case [_, "f" | "cc" | "cbr", *_]:
            return parse_action(text)
        case ["d", "dh", *_] | [_, "sm", *_] | []:
            return _NOTHING
    raise BadAction(f"{text[:60]!r} is not an action such as 'p1 cbr 60'.")


def write_action(action: Action, player: int, *, aside: bool = False, hole_cards: int = 2) -> str:
    """Write an exact action; with `aside`, in a comment that other programs skip."""
    if action.kind == BOARD and action.board:
        return f"{_ASIDE}board {action.board + 1} {''.join(card_names(action.cards))}"
    if action.kind in WINS:
        wins = "wins low" if action.kind == WIN_LOW else "wins"
        return f"{_ASIDE}p{player} {wins} board {action.board + 1} place {action.place + 1}"
    text = format_action(action, player, hole_cards)
    if text is None:
        return f"{_ASIDE}p{player} {action.kind}"
    if aside and action.kind in (CHECK, CALL, RAISE):
        to = f" to {format_amount(action.to)}" if action.to else ""
        return f"p{player} cc {_ASIDE}{action.kind}{to}"
    return _ASIDE + text if aside else text
