"""Finds the uploaded files in which a player sat: in a hand, a ledger or a tournament summary."""

import json
from collections import defaultdict
from datetime import datetime
from functools import cached_property
from typing import TypeAlias

from django.db.models import Exists, OuterRef

from club.hands.importing.hand_row import column_text
from club.hands.importing.keys import second_of
from club.hands.importing.notes import CONFLICT
from club.hands.importing.originals import Originals
from club.hands.importing.prepare import HERO, errors_as_unreadable
from club.hands.importing.storing import DOCUMENTS, DUPLICATE
from club.hands.models import Hand, HandPlayer, Import, ImportFile, ImportStatus
from club.personal.selectors.identity import Identity
from poker import formats
from poker.formats.limits import MAX_WHOLE_BYTES, BadFile
from poker.formats.pokernow.draft import SITE as POKERNOW
from poker.formats.pokernow.ledger import Ledger
from poker.formats.text import Text
from poker.history.record import HandRecord, Unreadable
from poker.history.verdict import INCOMPLETE

_NOT_LINKED = {CONFLICT, DOCUMENTS, DUPLICATE, INCOMPLETE}
"""An import that counts any of these may hold more than the hands that are linked to it."""

_Mark: TypeAlias = tuple[str, str, int | None]
"""A hand's site, number and starting second, by which a file's hand is known among the stored."""


def files_with(who: Identity) -> list[ImportFile]:
    """Return the kept files in which the player sat. A file that only has their word is not one."""
    uploads = who.club.imports.exclude(status__in=Import.PENDING).select_related("member__user")
    played_here = Hand.objects.filter(seats__player__in=who.ids, table_id__isnull=False)
    seconds = set(map(second_of, played_here.values_list("started_at", flat=True)))
    return [
        file
        for upload in uploads.prefetch_related("files").order_by("pk")
        for file in _Search(upload, who, seconds).files()
    ]


class _Search:
    """Looks through one import, reading as few of its files as it can."""

    def __init__(self, upload: Import, who: Identity, seconds_at_tables: set[int]) -> None:
        self._upload, self._who = upload, who
        self._seconds_at_tables = seconds_at_tables
        self._originals = Originals(upload.pk)
        self._is_seated = upload.pk in who.seated_in

    def files(self) -> list[ImportFile]:
        upload = self._upload
        files = sorted(upload.files.all(), key=lambda file: file.number)
        kept = [file for file in files if file.size]
        if self._is_seated and len(files) == 1:
            return kept
        is_all_linked = upload.status == ImportStatus.DONE and _NOT_LINKED.isdisjoint(upload.counts)
        if is_all_linked and not self._is_seated:
            return []
        found = [file for file in kept if self._has_their_word(file) and self._has_them(file)]
        if self._is_seated and not found:
            # They sat under a name of which nothing is left but the hands.
            return [file for file in kept if self._has_them(file)]
        return found

    def _has_their_word(self, file: ImportFile) -> bool:
        """Say whether the file is worth reading. Searching its text is many times faster."""
        words = {*self._who.names, *self._who.site_ids, *([HERO] if self._is_seated else [])}
        spellings = {each.lower() for word in words for each in _spellings(word)}
        content = self._originals.open(file)
        if isinstance(content, Unreadable):
            return False
        try:
            chunks = Text(content, encoding=self._upload.encoding).chunks(MAX_WHOLE_BYTES)
            lowered = (chunk.text.lower() for chunk in chunks)
            return any(each in text for text in lowered for each in spellings)
        except BadFile:
            return True

    def _has_them(self, file: ImportFile) -> bool:
        items = formats.read(self._originals.open(file), encoding=self._upload.encoding)
        return any(map(self._is_in, errors_as_unreadable(items)))

    def _is_in(self, item: formats.Item) -> bool:
        pk, is_listed_as = self._upload.pk, self._who.is_listed_as
        if isinstance(item, HandRecord):
            return self._sat_in(item)
        if isinstance(item, formats.TournamentResult):
            return any(is_listed_as(pk, item.site, each.name) for each in item.finishes)
        if isinstance(item, Ledger):
            return any(is_listed_as(pk, POKERNOW, each.name, each.site_id) for each in item.stays)
        return False

    def _sat_in(self, record: HandRecord) -> bool:
        """Go by the stored hand's seats or, for a hand that was not stored, by the aliases."""
        source, who = record.source, self._who
        mark = _mark(column_text(source.site), column_text(source.hand_id or ""), source.started_at)
        if len(answers := self._stored.get(mark, set())) == 1:
            return True in answers
        if mark[2] in self._seconds_at_tables and any(s.name in who.names for s in record.seats):
            return True  # an export of the club's own table, which no import is linked to
        return any(
            who.is_listed_as(self._upload.pk, source.site, seat.name, seat.site_id)
            for seat in record.seats
        )

    @cached_property
    def _stored(self) -> dict[_Mark, set[bool]]:
        """Whether the player sat in the import's hands that have each mark."""
        seats = HandPlayer.objects.filter(hand=OuterRef("pk"), player__in=self._who.ids)
        hands = Hand.objects.filter(links__upload=self._upload).annotate(sat=Exists(seats))
        stored = defaultdict(set)
        rows = hands.values_list("site", "number", "started_at", "is_dated", "sat")
        for site, number, started_at, is_dated, sat in rows:
            stored[_mark(site, number, started_at if is_dated else None)].add(sat)
        return stored


def _mark(site: str, number: str, started_at: datetime | None) -> _Mark:
    return site, number, second_of(started_at) if started_at else None


def _spellings(name: str) -> set[str]:
    """Return the name as it is, and as JSON and CSV files write it."""
    return {name, json.dumps(name)[1:-1], name.replace('"', '""')}
