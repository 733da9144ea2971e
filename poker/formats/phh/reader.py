"""Reads PHH files of one hand or of several."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import Final

import tomli

from poker.engine.actions import BOARD, DEAL, Action
from poker.engine.player import Seat
from poker.engine.posts import pay_posts
from poker.engine.rules import Rules
from poker.engine.variants import Variant
from poker.formats.base import FormatReader, Item
from poker.formats.currencies import CODES
from poker.formats.declarations import SETTINGS, apply_declared
from poker.formats.limits import MAX_HAND_LENGTH, hand_too_long
from poker.formats.phh.actions import read_action, read_other_game_action
from poker.formats.phh.codes import GAMES
from poker.formats.phh.fields import UNKNOWN_STACK, BadField, TomlFields, clean, parse_toml
from poker.formats.phh.setup import read_stakes, set_up, stated_posts
from poker.formats.text import Text
from poker.formats.times import NOON, find_zone, in_utc
from poker.history.record import BuyIn, Claim, HandRecord, Source, Unreadable, as_level

_FIELD: Final = re.compile(r"""^[^\S\n]*["']?(?:variant|starting_stacks)["']?[ \t]*=""", re.M)
# A name with a dot or a leading underscore is a table within a hand.
_TABLE: Final = re.compile(
    r"""^[^\S\n]*\[ *(?:[^\W_][\w-]*|"[^"\n]*"|'[^'\n]*') *\][^\S\n]*(?:#.*)?$""", re.M
)
_FENCE: Final = re.compile(r"^[ \t]*```\w*[ \t]*$", re.M)


def find_starts(text: str) -> list[int]:
    return [table.start() for table in _TABLE.finditer(text)]


def _first_field(head: str) -> re.Match[str] | None:
    may_have_one = "=" in head and ("variant" in head or "starting_stacks" in head)
    return _FIELD.search(head) if may_have_one else None


def _holds_several(head: str) -> bool:
    field = _first_field(head)
    return field is not None and _TABLE.search(head, 0, field.start()) is not None


def _holds_one(head: str) -> bool:
    return _first_field(head) is not None


def _read_several(text: Text) -> Iterator[Item]:
    for line, section in text.sections(find_starts):
        yield read_hand(section[section.index("\n") :], line)


def _read_one(text: Text) -> Iterator[Item]:
    document = ""
    for chunk in text.chunks():
        document += chunk.text
        if len(document) > MAX_HAND_LENGTH:
            raise hand_too_long(1)
    yield read_hand(document, 1)


def read_hand(document: str, first_line: int) -> HandRecord | Unreadable:
    if "```" in document:  # pasted from a chat or a forum
        document = _FENCE.sub("", document)
    try:
        fields = TomlFields(parse_toml(document))
        hand_id = _hand_id(fields)
    except tomli.TOMLDecodeError as bad_toml:
        line = first_line + min(bad_toml.lineno - 1, document.rstrip().count("\n"))
        return Unreadable(f"This is not valid TOML: {bad_toml.msg}.", line)
    except (ValueError, ArithmeticError, RecursionError):
        return Unreadable("A number is too long, or values are nested too deeply.", first_line)
    lines = _LineFinder(document, first_line)
    try:
        return _record(fields, lines)
    except _BadActionAt as bad_action:
        return Unreadable(str(bad_action), bad_action.line, hand_id)
    except BadField as bad_field:
        return Unreadable(str(bad_field), lines.of_field(bad_field.name), hand_id)
    except ValueError as error:
        return Unreadable(str(error), first_line, hand_id)


class _BadActionAt(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class _LineFinder:
    """Finds where in the file things stand, which a TOML parser does not tell."""

    def __init__(self, document: str, first: int) -> None:
        self._document = document
        self.first = first

    def of_field(self, name: str) -> int:
        return self.first + self._document.count("\n", 0, self._position(name))

    def of_actions(self, texts: list[str]) -> list[int]:
        document, at = self._document, self._position("actions")
        line = self.first + document.count("\n", 0, at)
        if document[at : document.find("\n", at)].endswith(("']", '"]')):
            return [line] * len(texts)
        lines = []
        for text in texts:
            found = document.find(text, at)
            if found >= 0:
                line += document.count("\n", at, found)
                at = found + len(text)
            lines.append(line)
        return lines

    def _position(self, name: str) -> int:
        at = self._document.find(f"\n{name} =")
        if at >= 0:
            return at + 1
        found = re.search(rf"^[^\S\n]*{name}[ \t]*=", self._document, re.M)
        return found.start() if found else 0


def _record(fields: TomlFields, lines: _LineFinder) -> HandRecord:
    code = fields.get("variant", str, "")
    if code not in GAMES:
        raise BadField("variant", f"'variant' should be one of {', '.join(GAMES)}.")
    seats, texts = _seats(fields), fields.texts("actions")
    hand = set_up(read_stakes(fields, code, len(seats)), seats, _source(fields, seats, lines.first))
    hand.lines = lines.of_actions(texts)
    hand.actions = _actions(fields, texts, hand.lines, hand.variant)
    if any(seat.number != at + 1 for at, seat in enumerate(seats)):
        hand.actions = [_seated(action, seats) for action in hand.actions]
    hand.button = fields.get("_button", int, seats[-1].number)
    if not 0 <= hand.button < 100:
        raise BadField("_button", "'_button' should be a seat number.")
    _read_claim(hand.claim, fields, seats, lines)

    record = hand.record()
    record.seats = seats  # from p1, and not from the lowest number
    record.rules = _declared_rules(fields, record.rules)
    if hand.variant and "_variant" in fields.values:
        record.game = record.rules.variant.title
    is_stated = "_posts" in fields.values
    record.posts = (
        stated_posts(fields, seats) if is_stated else pay_posts(record.rules, seats, hand.posts)
    )
    if not (hand.claim.stacks or hand.claim.won):
        record.claim = None
    return record


def _seats(fields: TomlFields) -> list[Seat]:
    stacks = fields.amounts("starting_stacks")
    count = len(stacks)
    if not 0 < count < 100:
        raise BadField("starting_stacks", f"'starting_stacks' lists {count} players.")
    names = fields.texts("players", count) if "players" in fields.values else [""] * count
    seats: list[Seat] = []
    taken = set()
    for at, number in enumerate(_seat_numbers(fields, count)):
        name = clean(names[at]).strip() or f"p{at + 1}"
        seats.append(Seat(number, f"{name} (p{at + 1})" if name in taken else name, stacks[at]))
        taken.add(name)
    return seats


def _seat_numbers(fields: TomlFields, count: int) -> list[int]:
    """Return the file's seat numbers if they run clockwise, or else count from 1."""
    if "seats" in fields.values:
        stated = [n for n in fields.array("seats", count) if isinstance(n, int) and 0 < n < 100]
        if len(stated) == count and sum(stated[at - 1] >= stated[at] for at in range(count)) == 1:
            return [int(number) for number in stated]
    return list(range(1, count + 1))


def _actions(
    fields: TomlFields, texts: list[str], lines: list[int], variant: Variant | None
) -> list[Action]:
    actions: list[Action] = []
    bring_in = fields.amount("bring_in") if "bring_in" in fields.values else 0
    count = len(fields.array("starting_stacks"))
    try:
        for text in texts:
            if variant is not None:
                action = read_action(text)
            else:
                action = read_other_game_action(text, bring_in)
                if text.startswith("d dh") and actions and actions[-1].kind not in (DEAL, BOARD):
                    action = Action(BOARD)
            if action.kind != BOARD and not 0 < action.seat <= count:
                raise ValueError(f"{text[:60]!r} names a player who is not among the {count}.")
            actions.append(action)
    except ValueError as error:
        raise _BadActionAt(lines[len(actions)], str(error)) from None
    return actions


def _seated(action: Action, seats: list[Seat]) -> Action:
    return _in_seat(action, seats[action.seat - 1].number) if action.seat else action


@lru_cache(maxsize=16384)
def _in_seat(action: Action, seat: int) -> Action:
    return action._replace(seat=seat)


def _declared_rules(fields: TomlFields, rules: Rules) -> Rules:
    for name, value in fields.values.items():
        if name[:1] == "_" and name[1:] in SETTINGS:
            try:
                rules = apply_declared(rules, {name[1:]: value})
            except ValueError as error:
                raise BadField(name, str(error)) from None
    return rules


def _read_claim(claim: Claim, fields: TomlFields, seats: list[Seat], lines: _LineFinder) -> None:
    def by_seat(name: str, signed: bool = False) -> dict[int, int]:
        amounts = fields.amounts(name, len(seats), signed=signed)
        return {seat.number: amounts[at] for at, seat in enumerate(seats)}

    claim.rake = fields.amount("_rake") if "_rake" in fields.values else None
    if "_outside" in fields.values:
        claim.outside = {seat: gain for seat, gain in by_seat("_outside", True).items() if gain}
    if "finishing_stacks" in fields.values:
        stacks = by_seat("finishing_stacks")
        if UNKNOWN_STACK not in stacks.values():
            claim.stacks = stacks
            claim.line = lines.of_field("finishing_stacks")
    if "winnings" in fields.values and not claim.stacks:
        claim.won = {seat: won for seat, won in by_seat("winnings").items() if won}
        claim.may_include_uncalled = True
        claim.line = lines.of_field("winnings")


def _source(fields: TomlFields, seats: list[Seat], line: int) -> Source:
    hero, size = fields.get("_hero", int, 0), fields.get("seat_count", int, 0)
    currency = fields.label("_currency") or fields.label("currency")
    source = Source(
        site=fields.label("venue"),
        hand_id=_hand_id(fields),
        id_is_global=fields.get("_hand_is_unique", bool, False) and bool(fields.label("hand")),
        table=fields.label("table"),
        table_size=size if 0 < size < 100 else 0,
        currency=currency or CODES.get(fields.label("currency_symbol"), ""),
        tournament_id=fields.label("_tournament_id"),
        level=as_level(level) if isinstance(level := fields.values.get("level"), int) else 0,
        buy_in=_buy_in(fields) if "_buy_in" in fields.values else None,
        hero=seats[hero - 1].number if 0 < hero <= len(seats) else None,
        anonymous=fields.get("_anonymous", bool, False),
        places=_places(fields, seats) if "_places" in fields.values else None,
        line=line,
    )
    if "day" in fields.values and "month" in fields.values and "year" in fields.values:
        _read_time(source, fields)
    return source


def _hand_id(fields: TomlFields) -> str | None:
    """Return the source's id, which our exports keep in `_hand` if they number the hand anew."""
    return fields.label("_hand" if "_hand" in fields.values else "hand") or None


def _buy_in(fields: TomlFields) -> BuyIn:
    amounts = fields.amounts("_buy_in")
    if len(amounts) != 3:
        raise BadField("_buy_in", "'_buy_in' should list the prize money, the fee and the bounty.")
    return BuyIn(amounts[0], amounts[1], amounts[2], fields.label("_buy_in_currency"))


def _places(fields: TomlFields, seats: list[Seat]) -> dict[int, int]:
    places = zip(seats, fields.array("_places", len(seats)), strict=True)
    return {seat.number: n for seat, n in places if isinstance(n, int) and 0 < n < 10**7}


def _read_time(source: Source, fields: TomlFields) -> None:
    """Read when the hand began. With a place but no zone the time is local, and else in UTC."""
    year, month, day = [fields.get(name, int, 0) for name in ("year", "month", "day")]
    clock = fields.values.get("time")
    name, abbreviation = fields.label("time_zone"), fields.label("time_zone_abbreviation")
    zone = find_zone(name) or find_zone(abbreviation)
    if zone is None and isinstance(clock, time):
        has_place = all(fields.label(part) for part in ("city", "region", "country"))
        source.zone_is_unknown = has_place or bool(name or abbreviation)
    try:
        at = clock if isinstance(clock, time) else NOON
        source.started_at = in_utc(datetime.combine(date(year, month, day), at, zone or UTC))
    except (ValueError, OverflowError) as error:
        raise BadField("day", f"The date is impossible: {error}.") from None


READERS: Final = (
    FormatReader("phh", "PHH files", _holds_several, _read_several, find_starts),
    FormatReader("phh", "PHH files", _holds_one, _read_one),
)
