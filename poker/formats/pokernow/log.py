"""Reads PokerNow's CSV log, in all three of its dialects."""

import re
from collections.abc import Iterator
from typing import Final

from poker.engine.actions import BIG_BLIND, SMALL_BLIND, Action
from poker.engine.amounts import WHOLE, parse_amount
from poker.engine.player import Seat
from poker.engine.pots import divide
from poker.engine.rules import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from poker.formats.base import FormatReader, Item
from poker.formats.pokernow.draft import CENT, HandDraft
from poker.formats.pokernow.entries import STACKS, START, LogEntry, log_layout, read_entries
from poker.formats.pokernow.phrases import (
    ACTION,
    BOMB_POT,
    BOUNTY,
    COLLECTION,
    POST,
    Phrase,
    log_cards,
    parse_phrase,
)
from poker.formats.pokernow.room import PLAYER_ID, RoomState
from poker.formats.text import Text
from poker.formats.times import parse_iso_time
from poker.history.record import HandRecord, Unreadable

_END: Final = "-- ending hand #"
_OWN_CARDS: Final = "Your hand is "
_HAND_ID: Final = re.compile(r"-- starting hand #\d+ +\(id: ([\w-]{1,64})\)")
_HEADER: Final = re.compile(
    r"-- starting hand #\d+ +(?:\(id: [\w-]+\) +)?"
    r"(?:\(?(No Limit|Pot Limit|Fixed Limit|Limit) ([^()]{1,60}?(?: \(8 or Better\))?)\)? )?"
    rf'\((?:dead button|dealer: ".* @ ({PLAYER_ID})")\) --'
)
_STRUCTURES: Final = {"No Limit": NO_LIMIT, "Pot Limit": POT_LIMIT}
_SEAT: Final = re.compile(rf' #([1-9]|10) "(.*?) @ ({PLAYER_ID})" \(([^()]{{1,40}})\)(?: \||$)')
_BOARD: Final = re.compile(
    r"(?:Flop|Turn|River)(?: \((second|third|fourth) (run|board)\))?:[^\[]*\[(.+)\]", re.I
)
_BOARD_NUMBERS: Final = {"second": 1, "third": 2, "fourth": 3}
_BOUNTY_PAYER: Final = re.compile(rf'".*? @ ({PLAYER_ID})" (paid \d.*)')


class _LogHand:
    """Reads the entries from one `starting hand` up to the next, as shows may follow the end."""

    def __init__(self, room: RoomState, line: int, hand_id: str | None) -> None:
        self._room = room
        self._draft = HandDraft(hand_id, line)
        self._dealer_id: str | None = None
        self._seats_by_id: dict[str, int] = {}
        self._seats_by_label: dict[str, int] = {}

    def read(self, entry: LogEntry) -> None:
        text = entry.text
        if text.startswith('"'):
            self._read_player(text, entry.line)
        elif text.startswith(("Flop", "Turn", "River", "flop", "turn", "river")):
            self._read_board(text, entry.line)
        elif text.startswith(START):
            self._read_header(entry)
        elif text.startswith(STACKS):
            self._read_seats(text)
        elif text.startswith(_END):
            self._draft.is_finished = True
        elif text.startswith(_OWN_CARDS):
            self._draft.source.unplaced_cards = log_cards(text[len(_OWN_CARDS) :])

    def finish(self) -> HandRecord | Unreadable:
        draft = self._draft
        if not draft.seats:
            message = "The log does not give this hand's seats and stacks."
            return Unreadable(message, draft.source.line, draft.source.hand_id)
        if not draft.posts:
            self._take_stakes()
        # Blinds that the log never states in full are taken to be as usual, one twice the other.
        draft.big_blind = draft.big_blind or 2 * draft.small_blind or self._largest_post()
        half = divide(draft.big_blind, 2, chip=draft.chip)[0]
        draft.small_blind = draft.small_blind or half
        draft.tournament = self._room.is_tournament
        return draft.record()

    def _read_header(self, entry: LogEntry) -> None:
        header = _HEADER.fullmatch(entry.text)
        if header is None:
            raise ValueError("The hand's first line does not name a game and a dealer.")
        if header[1]:  # the oldest logs name no game, as there was only one
            self._draft.betting = _STRUCTURES.get(header[1], FIXED_LIMIT)
            self._draft.game = header[2].replace("\u2019", "'")
        self._draft.source.started_at = parse_iso_time(entry.at)
        self._dealer_id = header[3]

    def _read_seats(self, text: str) -> None:
        draft, position = self._draft, len(STACKS)
        while position < len(text):
            seat = _SEAT.match(text, position)
            if seat is None:
                raise ValueError('A seat is not written as `#1 "name @ id" (stack)`.')
            number, site_id = int(seat[1]), self._room.lasting_id(seat[3])
            if number in self._seats_by_label.values():
                raise ValueError(f"Seat {number} is listed twice.")
            draft.seats.append(Seat(number, seat[2], parse_amount(seat[4]), site_id))
            draft.chip = CENT if "." in seat[4] else WHOLE
            self._seats_by_label[f'"{seat[2]} @ {seat[3]}'] = number
            self._seats_by_id[site_id] = number
            position = seat.end()
        if self._dealer_id is not None:
            draft.button = self._seats_by_id.get(self._room.lasting_id(self._dealer_id), 0)

    def _read_board(self, text: str, line: int) -> None:
        street = _BOARD.fullmatch(text)
        if street is None:
            raise ValueError("The board's new cards are not written in brackets.")
        board = _BOARD_NUMBERS.get(street[1] or "", 0)
        self._draft.deal_board(log_cards(street[3]), board, line, is_double=street[2] == "board")

    def _read_player(self, text: str, line: int) -> None:
        # A name may hold anything, quotes and action words too, so the line is cut from its end.
        label, _, words = text.rpartition('" ')
        seat = self._seats_by_label.get(label, 0)
        if not seat or text.endswith('"'):
            seat, words = self._find_player(text, label, words)
        phrase = parse_phrase(words)
        if phrase.topic == ACTION:
            self._draft.act(Action(phrase.kind, seat, phrase.amount, phrase.cards), line)
        elif phrase.topic in (POST, BOMB_POT):
            self._post(seat, phrase)
        elif phrase.topic == COLLECTION:
            self._draft.collect(seat, phrase.amount, line)
        elif phrase.topic == BOUNTY:
            self._draft.add_bounty(seat, phrase.amount)

    def _find_player(self, text: str, label: str, words: str) -> tuple[int, str]:
        """Return the seat and words of a line that names two players, or a changed id."""
        site_id = label.rpartition(" @ ")[2]
        if text.endswith('"') and (payer := _BOUNTY_PAYER.fullmatch(text)):
            site_id, words = payer[1], payer[2]
        seat = self._seats_by_id.get(self._room.lasting_id(site_id))
        if seat is None:
            raise ValueError(f"{text[:80]!r} does not start with a player who is in this hand.")
        return seat, words

    def _post(self, seat: int, phrase: Phrase) -> None:
        draft = self._draft
        if not draft.posts:
            self._take_stakes()
        draft.post(phrase.kind, seat, phrase.amount)
        draft.bomb_pot = draft.bomb_pot or phrase.topic == BOMB_POT
        if phrase.kind in (SMALL_BLIND, BIG_BLIND) and not phrase.is_all_in:
            self._room.note_blind(phrase.kind, phrase.amount)
            self._take_stakes()

    def _take_stakes(self) -> None:
        draft = self._draft
        draft.small_blind = self._room.blind(SMALL_BLIND, draft.chip)
        draft.big_blind = self._room.blind(BIG_BLIND, draft.chip)

    def _largest_post(self) -> int:
        return max([post.amount for post in self._draft.posts], default=self._draft.chip)


def _read(text: Text) -> Iterator[Item]:
    layout = log_layout(text.head)
    entries = read_entries(text, layout) if layout else []
    room = RoomState(entries)
    groups = _group(entries)
    preamble = next(groups)
    for entry in preamble:
        room.read(entry.text)
    for group in groups:
        yield _read_hand(group, room)
    # Reported last, so that the whole hands keep their indexes.
    if tail := next((entry for entry in preamble if entry.text.startswith(_END)), None):
        yield Unreadable("The log begins in the middle of a hand.", tail.line)


def _group(entries: list[LogEntry]) -> Iterator[list[LogEntry]]:
    """Yield the entries that precede the first hand, and then those of each hand."""
    start, is_seated, has_begun = 0, False, False
    for place, entry in enumerate(entries):
        # A second list of stacks is a hand that has lost its first line.
        is_stacks = entry.text.startswith(STACKS)
        if entry.text.startswith(START) or (is_stacks and is_seated and has_begun):
            yield entries[start:place]
            start, is_seated, has_begun = place, False, True
        is_seated = is_seated or is_stacks
    yield entries[start:]


def _read_hand(entries: list[LogEntry], room: RoomState) -> HandRecord | Unreadable:
    first = entries[0]
    if not first.text.startswith(START):
        return Unreadable("This hand has no `starting hand` line.", first.line)
    stated_id = _HAND_ID.match(first.text)
    hand_id = stated_id[1] if stated_id else None
    hand = _LogHand(room, first.line, hand_id)
    fault: Unreadable | None = None
    for entry in entries:
        if entry.text.startswith("The "):
            room.read(entry.text)
        elif fault is None:
            try:
                hand.read(entry)
            except ValueError as error:
                fault = Unreadable(str(error), entry.line, hand_id)
    return fault or hand.finish()


READER: Final = FormatReader(
    "pokernow", "PokerNow logs", lambda head: bool(log_layout(head)), _read
)
