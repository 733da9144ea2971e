"""Turns a file's bytes into rows of cells. The content, not the file's name, tells its kind."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from typing import Final

from poker.league.sheets.base import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_ROWS,
    Cell,
    Choices,
    SheetError,
    SheetRow,
    Tab,
    too_large,
)
from poker.league.sheets.text import decode, tidy
from poker.league.sheets.workbook_size import check_workbook_size

_SEPARATORS: Final = "\t;,|"
_QUOTED: Final = re.compile(r'"[^"]*"')
_SEPARATOR_LINE: Final = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_CODE_FENCE: Final = re.compile(r"^```.*$", re.MULTILINE)
_OTHER_FILES: Final = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def read_tabs(data: bytes, choices: Choices, notes: list[str]) -> list[Tab]:
    if len(data) > MAX_BYTES:
        raise too_large("bytes", MAX_BYTES)
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise SheetError("unreadable_sheet", f"This is {kind}. Save it as CSV or xlsx.")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    return [_read_csv(decode(data, choices, notes))]


class _RowCollector:
    """Gathers rows under one budget, however many tabs they come from."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def rows(self, source: Iterable[Iterable[object]]) -> list[SheetRow]:
        rows = []
        for number, values in enumerate(source, 1):
            cells = [_cell(value) for value in values]
            self._cells += len(cells) or 1
            if any(cell != "" for cell in cells):
                rows.append(SheetRow(number, cells))
                self._rows += 1
            if self._rows > MAX_ROWS:
                raise too_large("rows", MAX_ROWS)
            if self._cells > MAX_CELLS:
                raise too_large("cells", MAX_CELLS)
        return rows


def _cell(value: object) -> Cell:
    if value is None or value == "":
        return ""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A workbook holds binary floats, and shows them to fifteen digits.
        return Decimal(f"{value:.15g}")
    return tidy(str(value))


def _read_csv(text: str) -> Tab:
    if stated := _SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _separator(text)
    text = _CODE_FENCE.sub("", text)
    if text.count(separator) > MAX_CELLS:
        raise too_large("cells", MAX_CELLS)
    try:
        lines = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = _RowCollector().rows(map(_one_row, lines))
    except (csv.Error, ValueError) as error:
        if isinstance(error, SheetError):
            raise
        raise SheetError("unreadable_sheet", f"This cannot be read as CSV: {error}.") from None
    return Tab("", rows, separator)


def _one_row(cells: list[str]) -> list[str]:
    """Return the cells, unless an unclosed quotation mark has swallowed the rows below."""
    for cell in cells:
        if any(sum(sep in line for line in cell.split("\n")[1:]) for sep in _SEPARATORS):
            message = f"The quotation mark before {cell[:20]!r} is not closed on its line."
            raise SheetError("unreadable_sheet", message)
    return cells


def _separator(text: str) -> str:
    """Return the separator that splits most lines alike, as decimal commas and titles do not."""
    lines = _QUOTED.sub("", text[:100_000]).split("\n")[:200]

    def agreement(separator: str) -> int:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=agreement)


def _read_workbook(data: bytes) -> list[Tab]:
    import openpyxl  # late, since it is slow to load

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_workbook_size(archive)
            parts = (archive.read(name) for name in archive.namelist() if "sheets/" in name)
            # A workbook that no spreadsheet has opened has formulas without values. Their text
            # then stands for them, so that they are refused rather than taken for empty cells.
            unworked = any(re.search(rb"</f>(<v ?/>|<v></v>)?</c>", _plain(xml)) for xml in parts)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=not unworked)
            collector, tabs = _RowCollector(), []
            for tab in book.worksheets:
                if tab.sheet_state == "visible":
                    tab.reset_dimensions()  # some writers misstate it
                    tabs.append(Tab(tidy(tab.title), collector.rows(tab.values)))
            return tabs
    except SheetError:
        raise
    except Exception:  # noqa: BLE001  # openpyxl passes on whatever its parsers raise
        message = "This is not an xlsx workbook, or it is damaged. Save it as CSV or xlsx."
        raise SheetError("unreadable_sheet", message) from None


def _plain(xml: bytes) -> bytes:
    """Return a tab's XML without the formulas whose value is text, which may rightly be empty."""
    return re.sub(rb't="str"[^<]{0,200}<f[^<]{0,9000}</f>', b"", xml)
