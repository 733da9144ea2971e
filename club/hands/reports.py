"""What an import's report says, to its uploader and to the club's other members."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from club.hands.importing.notes import CONFLICT
from club.hands.importing.storing import DOCUMENTS, DUPLICATE, NEW
from club.hands.models import Hand, Import, ImportNote
from club.hands.models.hands import load_lineups
from club.members.models import Member
from poker.audit import audit
from poker.frames import step_of
from poker.verdict import ILLEGAL, INCOMPLETE, MISMATCH, OK, UNREADABLE, UNSUPPORTED

COUNTS = {
    NEW: "new",
    DUPLICATE: "already here",
    CONFLICT: "in conflict",
    OK: "ok",
    ILLEGAL: "illegal",
    MISMATCH: "paid otherwise",
    UNSUPPORTED: "of other games",
    INCOMPLETE: "incomplete",
    UNREADABLE: "unreadable",
    DOCUMENTS: "ledgers or summaries",
}
NOTE_ORDER = ("file__number", "index", "pk")
_WITHHELD = "This could not be read. The cause may quote the file, so only its uploader sees it."


class Sides(NamedTuple):
    """One seat's net in a mismatch, by each account."""

    seat: int
    player: str
    engine: int
    source: int


class ReportLine(NamedTuple):
    note: ImportNote
    message: str
    quote: str | None
    hand: Hand | None
    step: int | str | None
    payouts: list[Sides]

    @property
    def replay_url(self) -> str | None:
        if self.hand is None:
            return None
        return self.hand.get_absolute_url() + ("" if self.step is None else f"?step={self.step}")


def counts_of(upload: Import) -> dict[str, int]:
    return {name: upload.counts.get(name, 0) for name in COUNTS}


def summary_of(upload: Import) -> str:
    counts = counts_of(upload)
    named = [name for name in COUNTS if name == NEW or (counts[name] and name != OK)]
    return ", ".join([f"{counts[name]:,} {COUNTS[name]}" for name in named]) + "."


def ordered_notes(upload: Import) -> QuerySet[ImportNote]:
    return upload.notes.select_related("file", "hand").order_by(*NOTE_ORDER)


def report_lines(upload: Import, notes: Sequence[ImportNote], reader: Member) -> list[ReportLine]:
    """Whatever repeats the original is for its uploader only."""
    is_uploader = upload.member_id == reader.pk
    load_lineups([note.hand for note in notes if note.hand])
    lines = []
    for note in notes:
        message = note.message if is_uploader or note.status != UNREADABLE else _WITHHELD
        quote = note.quote if is_uploader and note.quote else None
        is_finding = note.hand is not None and note.status in (ILLEGAL, MISMATCH)
        step, payouts = _finding(note.hand) if note.hand and is_finding else (None, [])
        lines.append(ReportLine(note, message, quote, note.hand, step, payouts))
    return lines


def _finding(hand: Hand) -> tuple[int | str | None, list[Sides]]:
    record = hand.public_record()
    verdict = audit(record)
    step = step_of(record, verdict.finding) if verdict.finding else None
    if not (verdict.payout and verdict.stated):
        return step, []
    engine, source = verdict.payout.nets, verdict.stated.nets
    return step, [
        Sides(number, name, engine[number], source[number])
        for number, name, *_ in record.seats
        if engine[number] != source[number]
    ]
