"""What an import's report says, to its uploader and to the club's other members."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, QuerySet

from club.common.caller import Caller
from club.hands import access
from club.hands.importing.notes import CONFLICT
from club.hands.importing.storing import DOCUMENTS, DUPLICATE, NEW, UNDATED, UNZONED
from club.hands.models import Hand, Import, ImportNote
from club.hands.models.hands import load_lineups
from poker.audit.settling import audit
from poker.engine.board import repeated_card
from poker.engine.refusals import CardRepeated, WrongCards
from poker.frames import step_of
from poker.frames.build import is_about_unshown_cards
from poker.history.verdict import ILLEGAL, INCOMPLETE, MISMATCH, OK, UNREADABLE, UNSUPPORTED


class CountLabel(NamedTuple):
    words: str
    help: str


COUNTS = {
    NEW: CountLabel("new", "Hands that the club did not have."),
    DUPLICATE: CountLabel("already here", "Hands that the club had."),
    CONFLICT: CountLabel("in conflict", "Hands whose id the club has with other play."),
    OK: CountLabel("ok", "New hands that are legal, and paid as the engine pays."),
    ILLEGAL: CountLabel("illegal", "New hands in which an action broke a rule."),
    MISMATCH: CountLabel("paid otherwise", "New hands that the source paid otherwise."),
    UNSUPPORTED: CountLabel(
        "of unsupported games", "New hands of games such as stud or draw, which give only nets."
    ),
    UNDATED: CountLabel(
        "filed under the upload's night, as undated",
        "New hands without a date that can be read. They belong to the night of the upload.",
    ),
    UNZONED: CountLabel(
        "with no time zone, taken as UTC",
        "New hands whose file gives a time but no known time zone. The time is taken as UTC.",
    ),
    INCOMPLETE: CountLabel("incomplete", "Hands that were cut off or cancelled."),
    UNREADABLE: CountLabel("unreadable", "Hands or files that could not be understood."),
    DOCUMENTS: CountLabel("ledgers or summaries", "Ledgers and tournament summaries."),
}
NOTE_STATUSES = (MISMATCH, ILLEGAL, CONFLICT, UNREADABLE, INCOMPLETE, UNSUPPORTED)
NOTE_ORDER = ("file__number", "index", "pk")
_ABOUT_THE_WHOLE_FILE = ("other_site", "unknown_format", "no_hands", "too_large")
_WITHHELD = "This could not be read. The cause may quote the file, so only its uploader sees it."


class DisputedNet(NamedTuple):
    """One seat's net in a mismatch, by each account."""

    seat: int
    player: str
    engine: int
    source: int


class ReportLine(NamedTuple):
    note: ImportNote
    line: int | None
    message: str
    quote: str | None
    hand: Hand | None
    step: int | str | None
    payouts: list[DisputedNet]

    @property
    def words(self) -> str:
        return COUNTS[self.note.status].words

    @property
    def rule(self) -> str | None:
        return self.note.rule or None

    @property
    def pick(self) -> str | None:
        return self.hand.pick if self.hand and self.hand.pick and self.payouts else None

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
    return ", ".join([f"{counts[name]:,} {COUNTS[name].words}" for name in named]) + "."


def ordered_notes(upload: Import, status: str | None = None) -> QuerySet[ImportNote]:
    notes = upload.notes.select_related("file", "hand").order_by(*NOTE_ORDER)
    return notes.filter(status=status) if status else notes


def note_counts(upload: Import) -> list[tuple[str, str, int]]:
    """Return each status in the report, gravest first, with its words and number of lines."""
    counts = dict(upload.notes.values_list("status").annotate(Count("pk")))
    return [(each, COUNTS[each].words, counts[each]) for each in NOTE_STATUSES if each in counts]


def report_lines(caller: Caller, upload: Import, notes: Sequence[ImportNote]) -> list[ReportLine]:
    """Return the report's lines. Only the uploader gets those parts that repeat the original."""
    is_uploader = access.may_read_originals(caller, upload)
    load_lineups([note.hand for note in notes if note.hand])
    lines = []
    for note in notes:
        line, message = (note.line, note.message) if is_uploader else _told_to_others(note)
        quote = note.quote if is_uploader and note.quote else None
        is_finding = note.hand is not None and note.status in (ILLEGAL, MISMATCH)
        step, payouts = _step_and_payouts(note.hand) if note.hand and is_finding else (None, [])
        lines.append(ReportLine(note, line, message, quote, note.hand, step, payouts))
    return lines


def _told_to_others(note: ImportNote) -> tuple[int | None, str]:
    """Return a note's line and message, less whatever could give an unshown card away."""
    if note.status == UNREADABLE and note.code not in _ABOUT_THE_WHOLE_FILE:
        return note.line, _WITHHELD
    if note.code not in (CardRepeated.code, WrongCards.code):
        return note.line, note.message
    if note.hand:
        record = note.hand.public_record()
        finding = audit(record).finding
        if finding and not is_about_unshown_cards(record, finding):
            return note.line, finding.message
    return None, repeated_card().message if note.code == CardRepeated.code else note.message


def _step_and_payouts(hand: Hand) -> tuple[int | str | None, list[DisputedNet]]:
    record = hand.public_record()
    verdict = audit(record)
    step = step_of(record, verdict.finding) if verdict.finding else None
    if not (verdict.payout and verdict.stated):
        return step, []
    engine, source = verdict.payout.nets, verdict.stated.nets
    return step, [
        DisputedNet(number, name, engine[number], source[number])
        for number, name, *_ in record.seats
        if engine[number] != source[number]
    ]
