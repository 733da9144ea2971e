"""Audits what a file holds and works out all that will be stored, before any lock is taken."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeAlias

from club.hands.importing.hand_row import hand_row
from club.hands.importing.keys import KeyMaker
from club.hands.models import Import, ImportFile
from club.hands.models.cards import pack_cards
from club.hands.models.hands import MAX_SEAT
from club.hands.results import SeatResult, derive
from club.hands.rows import HandRow
from club.hands.services.failures import DATABASE_OUTAGES, describe_error
from poker.audit.settling import audit, public_record
from poker.engine.player import Seat
from poker.formats import Document, Item, Piece
from poker.formats.pokernow.draft import SITE as POKERNOW
from poker.formats.pokernow.own_cards import with_own_cards
from poker.formats.times import YEARS
from poker.history.packing import unpack
from poker.history.record import HandRecord, Source, Unreadable
from poker.history.verdict import INCOMPLETE, UNREADABLE, Finding
from poker.stats import holdings

SeatName: TypeAlias = tuple[str, str, str] | None
"""The fields of a `SiteName`, or None for a site's hash or its word for oneself."""

HERO = "Hero"
LONGEST_BREAK = timedelta(hours=3)
"""Hands further apart than this belong to different games."""
LONGEST_GAME = timedelta(hours=18)
_SEAT_NUMBERS = frozenset(range(1, MAX_SEAT + 1))

logger = logging.getLogger(__name__)


class Location(NamedTuple):
    """Where a hand or document stands in an upload."""

    file: ImportFile
    piece: Piece
    position: int


@dataclass(slots=True)
class PreparedHand:
    """An audited hand, with all that will be stored of it."""

    location: Location
    key: int
    source: Source
    lineup: list[Seat]
    row: HandRow
    names: list[SeatName]
    finding: Finding | None
    seats: list[SeatResult]
    started_at: datetime | None
    night: date
    cards: bytes  # the private ones, packed
    unplaced: bytes  # the exporter's, where the file names no seat
    holdings: str

    @property
    def public(self) -> HandRecord:
        """Read the hand again from its log. Few need it, and keeping them all slows a batch."""
        names = {seat.number: seat.name for seat in self.lineup}
        return unpack(self.row.log, names, self.source)


class FaultEntry(NamedTuple):
    """What the report says of a faulty hand or file."""

    location: Location
    status: str
    finding: Finding
    number: str | None


Entry: TypeAlias = PreparedHand | FaultEntry | Document


def prepare_entries(
    upload: Import, file: ImportFile, piece: Piece, items: Iterable[Item]
) -> Iterator[Entry]:
    """Yield an entry for each item. No error in one hand, even one of ours, stops the others."""
    preparer = _HandPreparer(upload)
    for position, item in enumerate(with_own_cards(errors_as_unreadable(items)), piece.first_index):
        location = Location(file, piece, position)
        if isinstance(item, HandRecord):
            try:
                yield preparer.prepare(item, location)
                continue
            except Exception as error:  # noqa: BLE001 - it goes into the report
                item = _internal_error(error)._replace(line=item.source.line)
        if isinstance(item, Unreadable):
            yield FaultEntry(location, UNREADABLE, item.finding, item.hand_id)
        else:
            yield item


class _HandPreparer:
    """Prepares the hands of one file, in order."""

    def __init__(self, upload: Import) -> None:
        self._upload = upload
        self._club = upload.club
        self._keys = KeyMaker(upload.club_id)
        self._game: tuple[datetime, datetime] | None = None  # its first and latest hand

    def prepare(self, record: HandRecord, location: Location) -> PreparedHand | FaultEntry:
        source = record.source
        verdict = audit(record)
        if verdict.status == INCOMPLETE and verdict.finding:
            return FaultEntry(location, INCOMPLETE, verdict.finding, source.hand_id)
        numbers = {seat.number for seat in record.seats}
        if not numbers or len(numbers) < len(record.seats) or not numbers <= _SEAT_NUMBERS:
            message = f"Each player needs a seat of their own, numbered from 1 to {MAX_SEAT}."
            finding = Finding("bad_seats", message, line=source.line or None)
            return FaultEntry(location, UNREADABLE, finding, source.hand_id)
        public = public_record(record, verdict)
        cards = record.hole_cards() if record.variant else {}
        started = source.started_at
        started = started if started and started.year in YEARS else None
        result, seats = derive(public, verdict)
        return PreparedHand(
            location=location,
            key=self._keys.key_of(public),
            source=public.source,
            lineup=public.seats,
            row=hand_row(self._upload, public, result, started),
            names=_seat_names(public),
            finding=verdict.finding,
            seats=seats,
            started_at=started,
            night=self._night_of(started or self._upload.created_at, source.site),
            cards=pack_cards(cards if cards.keys() <= numbers else {}),
            unplaced=bytes(source.unplaced_cards) if record.variant else b"",
            holdings=holdings(record)[:40] if cards else "",
        )

    def _night_of(self, moment: datetime, site: str) -> date:
        """Return a hand's night. A PokerNow game stays one night, however late it ends."""
        if site != POKERNOW:
            return self._club.night_of(moment)
        first, latest = self._game or (moment, moment)
        if abs(moment - latest) > LONGEST_BREAK or moment - first > LONGEST_GAME:
            first = moment
        self._game = first, moment
        return self._club.night_of(first)


def _seat_names(record: HandRecord) -> list[SeatName]:
    source = record.source
    return [
        (source.site, seat.name, seat.site_id)
        if seat.name != HERO and (not source.anonymous or seat.number == source.hero)
        else None
        for seat in record.seats
    ]


def errors_as_unreadable(items: Iterable[Item]) -> Iterator[Item]:
    try:
        yield from items
    except DATABASE_OUTAGES:
        raise
    except Exception as error:  # noqa: BLE001 - it goes into the report
        yield _internal_error(error)


def _internal_error(error: Exception) -> Unreadable:
    logger.error("An upload could not be read: %s", describe_error(error))
    message = f"Burncard failed here, which is a fault of its own: {describe_error(error)}."
    return Unreadable(message, code="internal_error")
