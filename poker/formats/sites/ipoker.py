"""Reads iPoker's XML: sessions, each with a heading and its games.

Each game is parsed by itself. So a file streams, one that was never closed is read, and the
parser meets no document type, which is the only place where an entity can be declared.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final
from xml.parsers import expat

from poker.cards.deck import BadCards, Cards, are_known, parse_cards
from poker.engine.actions import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    FOLD,
    PUT_IN,
    SMALL_BLIND,
    Action,
    Post,
)
from poker.engine.player import Seat
from poker.formats.base import FormatReader, Item
from poker.formats.builder import HandBuilder
from poker.formats.currencies import PLAY_MONEY, currency_in
from poker.formats.limits import MAX_HAND_LENGTH, MAX_WHOLE_BYTES, BadFile, hand_too_long
from poker.formats.lines import NO_SEAT
from poker.formats.posts import BOTH_BLINDS
from poker.formats.sites import habits
from poker.formats.spelling import find_time, read_amount
from poker.formats.text import Text
from poker.history.record import HandRecord, Source, Unreadable

SITE: Final = "iPoker"

_MAX_DEPTH: Final = 10
_LAST_YEAR_OF_WINS_WITH_UNCALLED: Final = 2017
_MARK: Final = re.compile(r"<(?:session\s+sessioncode|game\s+gamecode)\s*=")
_START: Final = re.compile(r"<(?:game|session|root)[\s>]")
_GAME_END: Final = "</game>"
_HAND_ID: Final = re.compile(r"""<game\s+gamecode\s*=\s*["'](\w{1,40})""")
_BARE_AMPERSAND: Final = re.compile(r"&(?!#?\w+;)")
_GAME_TYPE: Final = re.compile(
    r"(?P<game>.*?) ?\b(?P<limit>NL|SL|LZ|\u0411\u041b|PL|LP|L|(?:No |Pot )?[Ll]imit)\b"
    r"(?: (?P<low>[^/]+)/(?P<high>(?:\D )?\S+(?: \d{3}\S*)*))?(?: .*)?"
)
_LIMITS: Final = {"SL": "No", "LZ": "No", "\u0411\u041b": "No", "LP": "Pot"}
_TABLE: Final = re.compile(r"(?P<name>.*?)(?:, (?P<number>\d+)\b.*)?", re.DOTALL)
_LABEL: Final = re.compile(r"Player \d\d?")
_POSTS: Final = {"1": SMALL_BLIND, "2": BIG_BLIND, "15": ANTE}
_WAGERS: Final = {"3": CALL, "5": BET, "6": PUT_IN, "7": PUT_IN, "16": PUT_IN}
_FOLD, _CHECK, _ALL_IN, _RAISE = "0", "4", "7", "23"
_NO_CHIPS: Final = ("8", "9")
_STREETS: Final = ("Flop", "Turn", "River")


class _Element:
    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag = tag
        self.attributes = attributes
        self.line = line
        self.text = ""

    def get(self, name: str) -> str:
        value = self.attributes.get(name)
        if value is None:
            raise ValueError(f"A <{self.tag}> should have the attribute `{name}`.")
        return value

    def number(self, name: str) -> int:
        text = self.get(name)
        if not (text.isascii() and text.isdigit() and len(text) < 6):
            raise ValueError(f"`{name}` should be a small number, not {text[:20]!r}.")
        return int(text)


class _Fragment:
    """Lists the elements of a piece of XML, which may stop anywhere, in their order."""

    def __init__(self, first_line: int) -> None:
        self.elements: list[_Element] = []
        self._first_line = first_line
        self._texts: list[str] = []  # since the last element began
        self._closed: list[str] = []
        self._parser = expat.ParserCreate()

    @property
    def line(self) -> int:
        return self._first_line + self._parser.CurrentLineNumber - 1

    def parse(self, text: str) -> None:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._closed.append
        parser.CharacterDataHandler = self._texts.append
        try:
            parser.Parse(_BARE_AMPERSAND.sub("&amp;", text) if "&" in text else text, False)
        except expat.ExpatError as error:
            raise ValueError(f"The XML is broken: {expat.ErrorString(error.code)}.") from None
        finally:  # the parser and this object would keep each other alive
            parser.StartElementHandler = None
        self._end_text()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.elements) - len(self._closed) >= _MAX_DEPTH:
            raise ValueError(f"The XML is nested deeper than the limit of {_MAX_DEPTH}.")
        self._end_text()
        self.elements.append(_Element(tag, attributes, self.line))

    def _end_text(self) -> None:
        """Give the last element all the text that has followed its start."""
        if self._texts and self.elements:
            self.elements[-1].text = "".join(self._texts)
            self._texts.clear()


class _Session:
    """Holds what a session's heading says of all its games."""

    def __init__(self, elements: list[_Element]) -> None:
        said = {element.tag: element.text.strip() for element in reversed(elements)}
        self.game_type = _GAME_TYPE.fullmatch(said.get("gametype", "")[:200])
        table = _TABLE.fullmatch(said.get("tablename", "")[:200])
        self.table = table["name"] if table else ""
        self.is_tournament = any(tag.startswith("tournament") and said[tag] for tag in said)
        self.tournament_id = said.get("tournamentcode") or (table and table["number"]) or ""
        size = said.get("tablesize", "")
        self.table_size = int(size) if size.isdecimal() and len(size) < 3 else 0
        self.nickname = said.get("nickname", "")
        money = (
            said.get("tablecurrency")
            or said.get("currency")
            or currency_in(said.get("gametype", ""))
        )
        self.currency = money if said.get("mode", "real") == "real" else PLAY_MONEY


def _read(text: Text) -> Iterator[Item]:
    if "<!DOCTYPE" in text.head or "<!ENTITY" in text.head:
        raise BadFile("The XML declares a document type or entities, which iPoker's never does.")
    session = _Session([])
    last_id: str | None = None
    for line, section in text.sections(_find_starts, longest_line=MAX_WHOLE_BYTES):
        if len(section) > MAX_HAND_LENGTH:
            raise hand_too_long(line)
        if section.startswith("<game"):
            found = _HAND_ID.match(section)
            hand_id = found[1] if found else None
            # The site has been seen to give a game the code of the one before.
            source = Source(site=SITE, hand_id=hand_id, id_is_global=hand_id != last_id, line=line)
            yield _read_game(session, section, source)
            last_id = hand_id
            continue
        heading = _Fragment(line)
        try:
            heading.parse("".join(section.partition("</general>")[:2]))
        except ValueError as error:
            raise BadFile(str(error), heading.line) from None
        session = _Session(heading.elements)


def _read_game(session: _Session, section: str, source: Source) -> HandRecord | Unreadable:
    xml, end, _ = section.partition(_GAME_END)
    game = _Fragment(source.line)
    try:
        game.parse(xml + end)
    except ValueError as error:
        return Unreadable(str(error), game.line, source.hand_id)
    hand = HandBuilder(source, habits.ONLINE_RULES)
    hand.cut_off = "" if end else habits.CUT_SHORT
    try:
        _take_session(hand, session)
        _read_elements(hand, game.elements, session.nickname)
        habits.mark_anonymous(hand, _LABEL)
        habits.settle(hand)
        return hand.record()
    except ValueError as error:
        return Unreadable(str(error), hand.line, source.hand_id)


def _take_session(hand: HandBuilder, session: _Session) -> None:
    source, stated = hand.source, session.game_type
    if stated is None:
        raise ValueError("The session's <gametype> should name a game, such as Holdem NL.")
    # Omaha with five cards has a limit for its only name.
    habits.set_game(hand, stated["game"] or "Omaha", _LIMITS.get(stated["limit"], stated["limit"]))
    if stated["low"]:
        habits.set_stakes(hand, read_amount(stated["low"]), read_amount(stated["high"]))
    hand.tournament = session.is_tournament
    source.tournament_id = session.tournament_id if session.is_tournament else ""
    source.table, source.table_size = session.table, session.table_size
    source.currency = session.currency


def _read_elements(hand: HandBuilder, elements: list[_Element], nickname: str) -> None:
    actions: list[_Element] = []
    is_dealt = False
    for element in elements:
        hand.line, tag = element.line, element.tag
        if tag == "action":
            actions.append(element)
        elif tag == "player":
            _read_player(hand, element, nickname)
        elif tag == "cards" and hand.variant is not None:
            _read_cards(hand, element)
        elif tag == "round":
            _play(hand, actions, is_dealt)
            actions, is_dealt = [], element.get("no") != "0"
            if hand.variant is None and element.number("no") > 1:
                hand.deal_board(())
        elif tag == "startdate":
            if time := find_time(element.text[:100]):
                habits.set_time(hand, time)
        elif tag == "bigblind" and element.text.strip():
            hand.big_blind = read_amount(element.text.strip())
    _play(hand, actions, is_dealt)
    if not hand.seats:
        raise ValueError("The game lists no players.")
    started_at = hand.source.started_at
    if started_at is not None and started_at.year <= _LAST_YEAR_OF_WINS_WITH_UNCALLED:
        hand.claim.includes_uncalled = True
    else:
        hand.claim.may_include_uncalled = True
    habits.end_showdown(hand)


def _read_player(hand: HandBuilder, player: _Element, nickname: str) -> None:
    seat = Seat(player.number("seat"), player.get("name"), read_amount(player.get("chips")))
    if seat.name in hand.seat_of:
        raise ValueError("This player is listed twice.")
    hand.seat(seat)
    if player.attributes.get("dealer") == "1":
        hand.button = seat.number
    if seat.name == nickname:
        hand.source.hero = seat.number
    if won := read_amount(player.get("win")):
        hand.collect(seat.number, won)


def _read_cards(hand: HandBuilder, element: _Element) -> None:
    kind, cards = element.get("type"), _parse_cards(element.text[:100])
    if kind in _STREETS:
        hand.deal_street(kind, cards)
    elif kind == "Pocket":
        seat = _seat_of(hand, element)
        if seat == hand.source.hero or len(cards) > 4:  # how many there are may name the game
            hand.deal(seat, cards)
        elif are_known(cards):
            hand.reveal(seat, cards)


def _play(hand: HandBuilder, actions: list[_Element], is_dealt: bool) -> None:
    """Play a round's actions, which the file lists player by player."""
    for element in sorted(actions, key=lambda element: element.number("no")):
        hand.line, code = element.line, element.get("type")
        if code in _NO_CHIPS:
            continue
        seat, amount = _seat_of(hand, element), read_amount(element.get("sum"))
        if code in _POSTS or (code == _ALL_IN and not is_dealt):
            kind = _POSTS.get(code, habits.ALL_IN_POST)
            is_second = kind == BIG_BLIND and any(post.kind == kind for post in hand.posts)
            hand.post(Post(BOTH_BLINDS if is_second else kind, seat, amount))
        elif is_dealt or code != _FOLD:  # a fold before the deal declines a blind
            hand.act(_decision(code, seat, amount))


@lru_cache(maxsize=8192)
def _decision(code: str, seat: int, amount: int) -> Action:
    if code in (_FOLD, _CHECK):
        return Action(FOLD if code == _FOLD else CHECK, seat)
    if code != _RAISE and code not in _WAGERS:
        raise ValueError(f"An action of type {code[:10]!r} is not known.")
    if not amount:
        raise ValueError("A call, bet or raise cannot be for nothing.")
    return (
        Action(PUT_IN, seat, amount) if code == _RAISE else Action(_WAGERS[code], seat, adds=amount)
    )


def _seat_of(hand: HandBuilder, element: _Element) -> int:
    seat = hand.seat_of.get(element.get("player"))
    if seat is None:
        raise ValueError(NO_SEAT)
    return seat


@lru_cache(maxsize=8192)
def _parse_cards(text: str) -> Cards:
    """Read cards that have their suit first, such as `H10 SA`. `X` is one that is unknown."""
    try:
        return parse_cards(
            "".join(["??" if card == "X" else card[1:] + card[0] for card in text.split()])
        )
    except BadCards:
        raise BadCards(f"{text[:40]!r} is not a list of cards such as 'SA D10'.") from None


def _find_starts(text: str) -> list[int]:
    return [found.start() for found in _START.finditer(text)]


READER: Final = FormatReader("ipoker", SITE, lambda head: bool(_MARK.search(head)), _read)
