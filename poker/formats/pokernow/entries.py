"""Puts a PokerNow log's entries in the order in which they happened."""

import re
from itertools import pairwise
from typing import Final, NamedTuple

from poker.formats.pokernow.sheet import CsvLayout, find_header, rows
from poker.formats.text import Text
from poker.formats.times import parse_iso_time

START: Final = "-- starting hand #"
STACKS: Final = "Player stacks:"

_COLUMNS: Final = ("entry", "at", "order")
_BARE_ROW: Final = re.compile(
    r'^[ \t]*"?-- (?:start|end)ing hand #[^\n]{1,300}--"?([,;\t])"?\d{4}-\d\d-\d\d', re.MULTILINE
)


class LogEntry(NamedTuple):
    text: str
    at: str
    order: str
    line: int


def log_layout(head: str) -> CsvLayout | None:
    """Return the log's columns, or None if this is no log. Sorting may have moved the header."""
    if header := find_header(head, _COLUMNS[:2]):
        return header
    row = _BARE_ROW.search(head) if "ing hand #" in head else None
    return CsvLayout(row[1], list(_COLUMNS), 0) if row else None


def read_entries(text: Text, layout: CsvLayout) -> list[LogEntry]:
    """Return the entries oldest first, whichever way the rows were sorted."""
    entries = [
        LogEntry(entry.strip(), at.strip(), order.strip(), line)
        for line, (entry, at, order) in rows(text, layout, _COLUMNS)
        if entry and at != "at"
    ]
    return _by_order(entries) or _by_time(entries)


def _by_order(entries: list[LogEntry]) -> list[LogEntry] | None:
    """Sort by the `order` column, dropping repeats; give None if a spreadsheet rounded it."""
    numbered: dict[int, LogEntry] = {}
    for entry in entries:
        if not entry.order.isdecimal() or len(entry.order) > 20:
            return None
        if numbered.setdefault(int(entry.order), entry).text != entry.text:
            return None
    return [numbered[order] for order in sorted(numbered)]


def _by_time(entries: list[LogEntry]) -> list[LogEntry]:
    # Many rows share a millisecond. Which way those run shows in the two that open every hand.
    texts = [entry.text for entry in entries if not entry.text.startswith("The ")]
    forwards = sum(
        (first.startswith(START) and second.startswith(STACKS))
        - (first.startswith(STACKS) and second.startswith(START))
        for first, second in pairwise(texts)
    )
    if forwards <= 0:
        entries.reverse()
    times = [time for entry in entries if (time := parse_iso_time(entry.at))]
    if len(times) < len(entries):
        return entries
    return [entries[place] for place in sorted(range(len(entries)), key=times.__getitem__)]
