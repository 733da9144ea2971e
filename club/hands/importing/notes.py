"""Writes the lines of an import's report."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from club.common.text import storable
from club.hands.importing.originals import Originals
from club.hands.importing.prepare import FaultEntry
from club.hands.models import Import, ImportFile, ImportNote
from poker.formats import Piece
from poker.formats.limits import BadFile
from poker.formats.text import Text
from poker.history.record import Unreadable

CONFLICT = "conflict"
_LONGEST_QUOTE = 300


class NoteWriter:
    """Collects a batch's notes, and then saves them with the lines that they quote."""

    def __init__(self, upload: Import, originals: Originals) -> None:
        self._upload = upload
        self._originals = originals
        self._waiting: dict[tuple[ImportFile, Piece], list[ImportNote]] = defaultdict(list)

    def add(self, fault: FaultEntry, hand_id: int | None = None) -> None:
        location, finding = fault.location, fault.finding
        note = ImportNote(
            upload=self._upload,
            file=location.file,
            index=location.position,
            line=finding.line,
            number=storable(fault.number or "")[:_LONGEST_QUOTE],
            status=fault.status,
            code=finding.code,
            rule=finding.rule or "",
            message=storable(finding.message),
            hand_id=hand_id,
        )
        self._waiting[location.file, location.piece].append(note)

    def write(self) -> None:
        for (file, piece), notes in self._waiting.items():
            quotes = self._quoted_lines(file, piece, {note.line for note in notes if note.line})
            for note in notes:
                note.quote = quotes.get(note.line or 0, "")
        ImportNote.objects.bulk_create([note for each in self._waiting.values() for note in each])
        self._waiting.clear()

    def _quoted_lines(
        self, file: ImportFile, piece: Piece, wanted: Collection[int]
    ) -> dict[int, str]:
        content = self._originals.open(file)
        found: dict[int, str] = {}
        if not wanted or isinstance(content, Unreadable):
            return found
        last = max(wanted)
        with suppress(BadFile):
            for chunk in Text(content, piece, self._upload.encoding).chunks():
                if chunk.line > last:
                    break
                end = chunk.line + chunk.text.count("\n")
                if here := [line for line in wanted if chunk.line <= line < end]:
                    lines = chunk.text.split("\n")
                    for line in here:
                        found[line] = storable(lines[line - chunk.line].strip()[:_LONGEST_QUOTE])
        return found
