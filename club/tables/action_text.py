"""A hand's actions as lines that a scorekeeper can edit, such as `3 raise 30`."""

import re
from collections.abc import Mapping, Sequence

from club.common.errors import Invalid
from poker.cards.deck import BadCards, card_names, parse_cards
from poker.engine import actions
from poker.engine.actions import Action
from poker.engine.amounts import BadAmount, format_amount, parse_amount
from poker.table.scorekeeping import Tap

_WITH_AMOUNT = (actions.BET, actions.RAISE)
_WITH_CARDS = (actions.BOARD, actions.SHOW)
_KINDS = (
    *(actions.FOLD, actions.CHECK, actions.CALL, *_WITH_AMOUNT, *_WITH_CARDS),
    *(actions.MUCK, *actions.WINS, actions.RUN_TWICE, actions.RUN_ONCE),
)
_LINE = re.compile(
    r"(?:(?P<seat>10|[1-9]) )?(?P<kind>[a-z_]+)(?: to)?(?P<rest>(?: \S+)*?)"
    r"(?: place (?P<place>10|[1-9]))?(?: on board (?P<board>[1-4]))?(?P<ruling> ruling)?",
    re.ASCII | re.IGNORECASE,
)


def write_lines(played: Sequence[Action], names: Mapping[int, str]) -> str:
    """Return a line for each action, ending with its player's name as a comment."""
    has_two_boards = any(action.board for action in played)
    return "\n".join(
        f"{line:<12} # {names[action.seat]}" if action.seat else line
        for action in played
        for line in [_write(action, has_two_boards)]
    )


def read_lines(text: str) -> dict[int, Tap]:
    """Return the tap on each line, by line number. Raise Invalid with the line at fault."""
    taps = {}
    for number, line in enumerate(text.splitlines(), 1):
        if words := line.partition("#")[0].split():
            try:
                taps[number] = _read(" ".join(words))
            except (BadAmount, BadCards, Invalid) as error:
                raise Invalid(f"Line {number}: {error}", field="actions") from None
    return taps


def _write(action: Action, has_two_boards: bool) -> str:
    words = [str(action.seat or ""), action.kind, *card_names(action.cards)]
    if action.kind in _WITH_AMOUNT or (action.kind == actions.CALL and action.ruling):
        words.append(format_amount(action.to))
    if action.kind in actions.WINS:
        words.append(f"place {action.place + 1}")
    if has_two_boards and action.kind in (actions.BOARD, *actions.WINS):
        words.append(f"on board {action.board + 1}")
    if action.ruling:
        words.append("ruling")
    return " ".join(filter(None, words))


def _read(line: str) -> Tap:
    parts = _LINE.fullmatch(line)
    kind = parts["kind"].lower() if parts else ""
    if parts is None or kind not in _KINDS:
        raise Invalid(f"{line[:40]!r} is not an action such as '3 raise 30'.")
    rest = parts["rest"].strip()
    if kind in _WITH_AMOUNT and not rest:
        raise Invalid(f"A {kind} needs its total.")
    if rest and kind not in (*_WITH_AMOUNT, *_WITH_CARDS, actions.CALL):
        raise Invalid(f"Nothing follows {kind!r}.")
    if parts["place"] and kind not in actions.WINS:
        raise Invalid("Only a win has a place.")
    if parts["board"] and kind not in (actions.BOARD, *actions.WINS):
        raise Invalid("Only cards or a win can be on a board.")
    if parts["seat"] and kind == actions.BOARD:
        raise Invalid("A board has no seat.")
    return Tap(
        kind,
        int(parts["seat"]) if parts["seat"] else None,
        to=parse_amount(rest) if rest and kind not in _WITH_CARDS else 0,
        cards=parse_cards(rest.replace(" ", "")) if kind in _WITH_CARDS else (),
        board=int(parts["board"]) - 1 if parts["board"] else None,
        place=int(parts["place"] or 1) - 1 if kind in actions.WINS else None,
        ruling=bool(parts["ruling"]),
    )
