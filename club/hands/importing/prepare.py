"""Audits what a file holds and works out all that will be stored, before any lock is taken."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeAlias

from club.hands.importing.keys import Keys
from club.hands.models import Import, ImportFile
from club.hands.models.cards import pack_cards
from club.hands.models.hands import MAX_SEAT
from club.hands.results import HandResult, SeatResult, derive
from club.hands.services.failures import PASSING, describe_error
from poker.audit.settling import audit, public_record
from poker.formats import Document, Item, Piece
from poker.formats.pokernow.draft import SITE as POKERNOW
from poker.formats.pokernow.own_cards import with_own_cards
from poker.formats.times import YEARS
from poker.history.packing import pack
from poker.history.record import HOLDEM, HandRecord, Unreadable
from poker.history.verdict import INCOMPLETE, UNREADABLE, Finding
from poker.stats import holdings

LONGEST_BREAK = timedelta(hours=3)
"""Hands further apart than this belong to different games."""
LONGEST_GAME = timedelta(hours=18)
_SEAT_NUMBERS = frozenset(range(1, MAX_SEAT + 1))

logger = logging.getLogger(__name__)


class Place(NamedTuple):
    """Where an item stands in an upload."""

    file: ImportFile
    piece: Piece
    position: int


@dataclass(slots=True)
class Arrival:
    """A hand that is fit to be stored."""

    place: Place
    key: int
    public: HandRecord
    log: str
    finding: Finding | None
    result: HandResult
    seats: list[SeatResult]
    started_at: datetime | None
    night: date
    cards: bytes
    unplaced: bytes
    holdings: str


class Fault(NamedTuple):
    """Something that appears in the report alone."""

    place: Place
    status: str
    finding: Finding
    number: str | None


Entry: TypeAlias = Arrival | Fault | Document


def arrivals(
    upload: Import, file: ImportFile, piece: Piece, items: Iterable[Item]
) -> Iterator[Entry]:
    """One entry for each item. No error in one hand, even one of ours, stops the others."""
    desk = _Desk(upload)
    for position, item in enumerate(with_own_cards(_guarded(items)), piece.first_index):
        place = Place(file, piece, position)
        if isinstance(item, HandRecord):
            try:
                yield desk.examine(item, place)
                continue
            except Exception as error:  # noqa: BLE001 - it goes into the report
                item = _our_fault(error)._replace(line=item.source.line)
        if isinstance(item, Unreadable):
            yield Fault(place, UNREADABLE, item.finding, item.hand_id)
        else:
            yield item


class _Desk:
    def __init__(self, upload: Import) -> None:
        self._club = upload.club
        self._uploaded_at = upload.created_at
        self._keys = Keys(upload.club_id)
        self._game: tuple[datetime, datetime] | None = None  # its first and latest hand

    def examine(self, record: HandRecord, place: Place) -> Arrival | Fault:
        source = record.source
        verdict = audit(record)
        if verdict.status == INCOMPLETE and verdict.finding:
            return Fault(place, INCOMPLETE, verdict.finding, source.hand_id)
        numbers = {seat[0] for seat in record.seats}
        if not numbers or len(numbers) < len(record.seats) or not numbers <= _SEAT_NUMBERS:
            message = f"Each player needs a seat of their own, numbered from 1 to {MAX_SEAT}."
            finding = Finding("bad_seats", message, line=source.line or None)
            return Fault(place, UNREADABLE, finding, source.hand_id)
        public = public_record(record, verdict)
        is_holdem = record.game == HOLDEM
        cards = record.hole_cards() if is_holdem else {}
        started = source.started_at
        started = started if started and started.year in YEARS else None
        return Arrival(
            place,
            self._keys.key_of(public),
            public,
            pack(public),
            verdict.finding,
            *derive(public, verdict),
            started,
            self._night_of(started or self._uploaded_at, source.site),
            pack_cards(cards if cards.keys() <= numbers else {}),
            bytes(source.unplaced_cards) if is_holdem else b"",
            holdings(record)[:40] if cards else "",
        )

    def _night_of(self, moment: datetime, site: str) -> date:
        """A PokerNow file is one game, which stays one night however late it ends."""
        if site != POKERNOW:
            return self._club.night_of(moment)
        first, latest = self._game or (moment, moment)
        if abs(moment - latest) > LONGEST_BREAK or moment - first > LONGEST_GAME:
            first = moment
        self._game = first, moment
        return self._club.night_of(first)


def _guarded(items: Iterable[Item]) -> Iterator[Item]:
    try:
        yield from items
    except PASSING:
        raise
    except Exception as error:  # noqa: BLE001 - it goes into the report
        yield _our_fault(error)


def _our_fault(error: Exception) -> Unreadable:
    logger.error("An upload could not be read: %s", describe_error(error))
    message = f"Burncard failed here, which is a fault of its own: {describe_error(error)}."
    return Unreadable(message, code="internal_error")
