"""Reads PokerNow's CSV log, in all of its dialects."""

import re
from collections.abc import Iterator
from typing import Final

from poker.audit.settling import audit
from poker.engine.actions import BIG_BLIND, SMALL_BLIND, Action
from poker.engine.amounts import WHOLE
from poker.engine.player import Seat
from poker.engine.pots import divide
from poker.engine.refusals import BettingOpen, OutOfTurn
from poker.engine.rules import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from poker.formats.base import FormatReader, Item
from poker.formats.builder import CENT
from poker.formats.pokernow.draft import HandDraft
from poker.formats.pokernow.entries import STACKS, START, LogEntry, log_layout, read_entries
from poker.formats.pokernow.phrases import (
    BOMB_POT,
    COLLECTION,
    DECISION,
    POST,
    SHOWING,
    Phrase,
    log_cards,
    not_understood,
    parse_phrase,
)
from poker.formats.pokernow.room import PLAYER_ID, RoomState
from poker.formats.pokernow.seating import carry_stacks, listed_seats, seats_by_play
from poker.formats.text import Text
from poker.formats.times import parse_iso_time
from poker.history.record import HOLDEM, HandRecord, Unreadable

_END: Final = "-- ending hand "
_OWN_CARDS: Final = "Your hand is "
_KNOWN_NOTICES: Final = ("chooses to ", "will be playing ")
_HAND_ID: Final = re.compile(r"-- starting hand #\d+ +\(id: ([\w-]{1,64})\)")
_HEADER: Final = re.compile(
    r"-- starting hand (?:#\d+ +)?(?:\(id: [\w-]+\) +)?"
    r"(?:\(?(?:(No Limit|Pot Limit|Fixed Limit|Limit) )?([^()]{1,60}?(?: \(8 or Better\))?)\)? )?"
    rf'\((?:dead button|dealer: ".* @ ({PLAYER_ID})")\) --'
)
_STRUCTURES: Final = {"No Limit": NO_LIMIT, "Pot Limit": POT_LIMIT}
_STREET: Final = re.compile(
    r"(?:flop|turn|river)(?: \((second|third|fourth) (run|board)\))?:(?:[^\[]*\[(.+)\]$)?", re.I
)
_BOARD_NUMBERS: Final = {"second": 1, "third": 2, "fourth": 3}
_PAYER: Final = re.compile(rf'".*? @ ({PLAYER_ID})" (paid \d.*)')


class _LogHand:
    """Reads the entries from one `starting hand` up to the next, as shows may follow the end."""

    def __init__(self, room: RoomState, line: int, hand_id: str | None) -> None:
        self.draft = HandDraft(hand_id, line)
        self._room = room
        self._dealer_id: str | None = None
        self._seats_by_id: dict[str, int] = {}
        self._seats_by_label: dict[str, int] = {}
        self._notice: Unreadable | None = None  # the first by a player, while the hand was played

    def read(self, entry: LogEntry) -> None:
        """Read one entry, passing over any notice."""
        text, draft = entry.text, self.draft
        draft.line = entry.line
        if text.startswith('"'):
            self._read_player(text)
        elif text.startswith(START):
            self._read_header(entry)
        elif text.startswith(_END):
            draft.cut_off = ""
        elif text.startswith(_OWN_CARDS):
            draft.source.unplaced_cards = log_cards(text[len(_OWN_CARDS) :])
        elif text.startswith(STACKS):
            self.take_seats(listed_seats(text))
            draft.chip = CENT if "." in text.rpartition("(")[2] else WHOLE
        elif street := _STREET.match(text):
            if not street[3]:
                raise ValueError("The board's new cards are not written in brackets.")
            board = _BOARD_NUMBERS.get((street[1] or "").lower(), 0)
            is_double = (street[2] or "").lower() == "board"
            draft.deal_to(board, log_cards(street[3]), is_double=is_double)

    def take_seats(self, seats: list[Seat]) -> None:
        for seat in seats:
            site_id = self._room.lasting_id(seat.site_id)
            self.draft.seat(seat if site_id == seat.site_id else seat._replace(site_id=site_id))
            self._seats_by_label[f'"{seat.name} @ {seat.site_id}'] = seat.number
            self._seats_by_id[site_id] = seat.number

    def finish(self) -> HandRecord | Unreadable:
        draft = self.draft
        if not draft.seats:
            message = "The log does not give this hand's seats and stacks."
            return Unreadable(message, draft.source.line, draft.source.hand_id)
        if self._dealer_id is not None:
            draft.button = self._seats_by_id.get(self._room.lasting_id(self._dealer_id), 0)
        if not draft.posts:
            self._take_stakes()
        # Blinds that the log never states in full are taken to be as usual, one twice the other.
        draft.big_blind = draft.big_blind or 2 * draft.small_blind or self._largest_post()
        draft.small_blind = draft.small_blind or divide(draft.big_blind, 2, chip=self._chip())[0]
        draft.tournament = self._room.is_tournament
        record = draft.finish()
        return self._notice if self._notice and _misses_a_turn(record) else record

    def _read_header(self, entry: LogEntry) -> None:
        header = _HEADER.fullmatch(entry.text)
        if header is None:
            raise ValueError("The hand's first line does not name a game and a dealer.")
        # Logs of 2020 name no limit, and the oldest no game, as there was no choice.
        game = (header[2] or HOLDEM).replace("\u2019", "'")
        limit = header[1] or ("No Limit" if game == HOLDEM else "Pot Limit")
        self.draft.play(game, _STRUCTURES.get(limit, FIXED_LIMIT))
        self.draft.source.started_at = parse_iso_time(entry.at)
        self._dealer_id = header[3]

    def _read_player(self, text: str) -> None:
        # A name may hold anything, quotes and action words too, so the line is cut from its end.
        label, _, words = text.rpartition('" ')
        if text.endswith('"'):
            payer = _PAYER.fullmatch(text)
            label, words = (payer[1], payer[2]) if payer else ("", "")
        phrase = parse_phrase(words)
        draft = self.draft
        if phrase is None:
            is_playing = draft.cut_off and label in self._seats_by_label
            if is_playing and self._notice is None and not words.startswith(_KNOWN_NOTICES):
                self._notice = Unreadable(not_understood(words), draft.line, draft.source.hand_id)
            return
        topic = phrase.topic
        seat = self._seats_by_label.get(label) or self._seat_by_id(label, text)
        if topic == DECISION:
            draft.act(Action(phrase.kind, seat, phrase.amount))
        elif topic in (POST, BOMB_POT):
            self._post(seat, phrase)
        elif topic == SHOWING:
            draft.show(seat, phrase.cards)
        elif topic == COLLECTION:
            self._collect(seat, phrase)
        else:
            draft.add_outside(seat, phrase.amount)

    def _seat_by_id(self, label: str, text: str) -> int:
        """Return the seat of a player whose name or id has changed since the hand began."""
        seat = self._seats_by_id.get(self._room.lasting_id(label.rpartition(" @ ")[2]))
        if seat is None:
            raise ValueError(f"{text[:80]!r} does not start with a player who is in this hand.")
        return seat

    def _post(self, seat: int, phrase: Phrase) -> None:
        draft = self.draft
        if not draft.posts:
            self._take_stakes()
        draft.post_total(phrase.kind, seat, phrase.amount)
        draft.bomb_pot = draft.bomb_pot or phrase.topic == BOMB_POT
        # Old logs do not say that a blind is all-in.
        is_all_in = phrase.is_all_in or phrase.amount >= draft.seats[seat].stack
        if phrase.kind in (SMALL_BLIND, BIG_BLIND) and not is_all_in:
            self._room.note_blind(phrase.kind, phrase.amount)
            self._take_stakes()

    def _collect(self, seat: int, phrase: Phrase) -> None:
        draft, cards = self.draft, phrase.cards
        is_whole = draft.variant is not None and len(cards) == draft.variant.hole_cards
        if is_whole and not draft.shown_by(seat).issuperset(cards):
            draft.show(seat, cards)
        draft.collect(seat, phrase.amount)

    def _take_stakes(self) -> None:
        self.draft.small_blind = self._room.blind(SMALL_BLIND, self._chip())
        self.draft.big_blind = self._room.blind(BIG_BLIND, self._chip())

    def _largest_post(self) -> int:
        return max([post.amount for post in self.draft.posts], default=self._chip())

    def _chip(self) -> int:
        return self.draft.chip or WHOLE


def _misses_a_turn(record: HandRecord) -> bool:
    """Say whether somebody's action is missing, so that what looked like a notice was play."""
    finding = audit(record).finding
    return finding is not None and finding.code in (OutOfTurn.code, BettingOpen.code)


def _read(text: Text) -> Iterator[Item]:
    layout = log_layout(text.head)
    entries = read_entries(text, layout) if layout else []
    room = RoomState(entries)
    groups = _group(entries)
    preamble, _ = next(groups)
    for entry in preamble:
        room.read(entry.text)
    for group, lists_stacks in groups:
        yield _read_hand(group, room, lists_stacks=lists_stacks)
    # Reported last, so that the whole hands keep their indexes.
    if tails := [entry.line for entry in preamble if entry.text.startswith(_END)]:
        yield Unreadable("The log begins in the middle of a hand.", tails[0])


def _group(entries: list[LogEntry]) -> Iterator[tuple[list[LogEntry], bool]]:
    """Yield what precedes the first hand, then each hand's entries and whether they list stacks."""
    start, is_seated, has_begun = 0, False, False
    for place, entry in enumerate(entries):
        if entry.text.startswith('"'):
            continue
        # A second list of stacks is a hand that has lost its first line.
        is_stacks = entry.text.startswith(STACKS)
        if entry.text.startswith(START) or (is_stacks and is_seated and has_begun):
            yield entries[start:place], is_seated
            start, is_seated, has_begun = place, False, True
        is_seated = is_seated or is_stacks
    yield entries[start:], is_seated


def _read_hand(
    entries: list[LogEntry], room: RoomState, *, lists_stacks: bool
) -> HandRecord | Unreadable:
    first = entries[0]
    if not first.text.startswith(START):
        return Unreadable("This hand has no `starting hand` line.", first.line)
    stated_id = _HAND_ID.match(first.text)
    hand_id = stated_id[1] if stated_id else None
    hand = _LogHand(room, first.line, hand_id)
    is_unseated = not lists_stacks
    fault: Unreadable | None = None
    later: list[str] = []
    for entry in entries:
        if entry.text.startswith("The "):
            if lists_stacks or is_unseated:
                room.read(entry.text)
            else:  # a stack that it states already has this hand's result in it
                later.append(entry.text)
        elif fault is None:
            try:
                if is_unseated and entry.text.startswith('"'):
                    is_unseated = False
                    hand.take_seats(seats_by_play(entries, room))
                hand.read(entry)
            except ValueError as error:
                fault = Unreadable(str(error), entry.line, hand_id)
    item = fault or hand.finish()
    if lists_stacks:
        room.stacks.clear()
    else:
        carry_stacks(item, room)
    for notice in later:
        room.read(notice)
    return item


def _recognises(head: str) -> bool:
    return log_layout(head) is not None


READER: Final = FormatReader("pokernow", "PokerNow logs", _recognises, _read)
