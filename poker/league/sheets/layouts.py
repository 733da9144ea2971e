"""Finds the header, and turns either layout into one line for each result."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from poker.league.sheets.base import MAX_CELLS, Cell, SheetError, SheetRow, Tab, quoted, too_large
from poker.league.sheets.dates import is_date, is_meant_as_date
from poker.league.sheets.numbers import is_absent
from poker.league.sheets.text import fold

HEADER_ROWS: Final = 50

# Each column's own name comes first, and wins where a sheet has more than one of its headings.
_HEADINGS: Final = {
    "date": "date night day played playedon gamedate eventdate datum data fecha",
    "player": "player playername name member nickname nick hráč jméno spieler gracz joueur",
    "place": "place finish position pos finishingposition placing rank pořadí umístění platz",
    "event": "event eventname tournament game turnaj turnier",
    "knockouts": "knockouts knockout kos ko bounties eliminations",
    "buy_in": "buyin buyins boughtin",
    "entries": "entries totalentries",
    "players": "players fieldsize field entrants runners",
    "net": "net profit",
    "cash_out": "cashout cashedout",
    "big_blind": "bigblind bb",
    "multiplier": "multiplier",
}
_COLUMNS: Final = {
    heading: (column, rank)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split())
}
_SUMMARIES: Final = frozenset(
    {"total", "totals", "grand total", "sum", "average", "players", "entries", "celkem", "summe"}
)


class ResultLine(NamedTuple):
    """Holds one result, as yet unread: a cell for each column that the sheet has."""

    row: int
    cells: dict[str, Cell]

    def get(self, column: str) -> Cell:
        return self.cells.get(column, "")


class FoundResults(NamedTuple):
    lines: list[ResultLine]
    notes: list[str]
    is_grid: bool


class NoHeader(SheetError):
    """Raised for a tab that holds no results at all."""


def find_results(tab: Tab, *, cash: bool) -> FoundResults:
    value = "net" if cash else "place"
    top = list(enumerate(tab.rows[:HEADER_ROWS]))
    notes: list[str] = []
    for index, row in top:
        if not _missing(_columns(row), value):
            return FoundResults(list(_by_row(tab.rows[index:], notes)), notes, False)
    if not top:
        raise NoHeader("empty_sheet", "The sheet is empty.")
    index, row = max(top, key=lambda item: _grid_likeness(item[1]))
    nearest = max((_columns(row) for _, row in top), key=len)
    is_list = "date" in nearest and bool(nearest.keys() - {"date", "event"})
    if _grid_likeness(row) > (0, 0) and not is_list:
        return FoundResults(list(_by_grid(tab.rows[index:], value, notes)), notes, True)
    for index, row in top:
        if _columns(row).keys() == {"date"} and _has_dates_below(tab.rows[index:]):
            return FoundResults(
                list(_by_grid(_turned(tab.rows[index:]), value, notes)), notes, True
            )
    raise NoHeader(
        "missing_column",
        f"The sheet has no column headed {' or '.join(_missing(nearest, value))}. It needs date, "
        f"player and {value}, or else players down the side and dates across the top.",
    )


def _heading(cell: Cell) -> tuple[str, int] | None:
    without_unit = re.sub(r"\(.{0,20}\)$", "", fold(str(cell)))
    return _COLUMNS.get(re.sub(r"[\W_]", "", without_unit))


def _columns(row: SheetRow) -> dict[str, int]:
    found = sorted(
        (heading, at) for at, cell in enumerate(row.cells) if (heading := _heading(cell))
    )
    return {column: at for (column, _), at in reversed(found)}


def _missing(columns: dict[str, int], value: str) -> list[str]:
    has_net = value == "net" and {"buy_in", "cash_out"} <= columns.keys()
    needed = ["date", "player"] if has_net else ["date", "player", value]
    return [column for column in needed if column not in columns]


def _is_summary(cell: Cell) -> bool:
    return fold(str(cell)) in _SUMMARIES


def _by_row(rows: list[SheetRow], notes: list[str]) -> Iterator[ResultLine]:
    header, columns = rows[0], _columns(rows[0])
    headings = [_heading(cell) for cell in header.cells]
    for at in columns.values():
        if headings.count(headings[at]) > 1:
            message = f"two columns are headed {quoted(header.cells[at])}."
            raise SheetError("repeated_column", message, header.number)
    _note_unused(
        [cell for at, cell in enumerate(header.cells) if at not in columns.values()], notes
    )
    above: dict[str, Cell] = {}
    for row in rows[1:]:
        cells = {column: row.at(at) for column, at in columns.items()}
        if _columns(row) == columns:
            continue
        if not is_date(cells["date"]) and _is_remark(row, cells):
            notes.append(f"Row {row.number} is not a result, and was skipped.")
            continue
        if any(cell != "" for cell in row.cells[len(header.cells) :]):
            message = "it has more cells than the header. Put quotes round text with a separator."
            raise SheetError("ragged_row", message, row.number)
        if cells["date"] == "" and above:
            # Merged cells, and people, give the date on a night's first row only.
            cells |= {key: above[key] for key in ("date", "event") if cells.get(key) == ""}
            notes.append("Rows with no date were given the date above them.")
        above = cells
        if any(cells[column] != "" for column in cells.keys() - {"date", "event"}):
            yield ResultLine(row.number, cells)


def _is_remark(row: SheetRow, cells: dict[str, Cell]) -> bool:
    filled = [cell for cell in row.cells if cell != ""]
    is_note = len(filled) == 1 and cells["player"] == "" and isinstance(filled[0], str)
    return is_note or _is_summary(filled[0]) or _is_summary(cells["player"])


def _note_unused(headings: list[Cell], notes: list[str]) -> None:
    if unused := [quoted(cell) for cell in headings if cell != ""]:
        notes.append(f"Columns not used: {', '.join(unused[:10])}.")


def _night(cell: Cell) -> tuple[Cell, str] | None:
    """Split a grid's heading, such as "2026-03-04 Turbo", into a date and an event."""
    if is_date(cell):
        return cell, ""
    words = str(cell).split()[:12]
    for cut in range(len(words) - 1, 0, -1):
        before, after = " ".join(words[:cut]), " ".join(words[cut:])
        if is_date(before):
            return before, after.strip("-:() ")
        if is_date(after):
            return after, before.strip("-:() ")
    return None


def _grid_likeness(row: SheetRow) -> tuple[int, int]:
    """Score a row as a grid's header. A lone date needs a heading or a blank beside it."""
    dates = sum(map(is_meant_as_date, row.cells))
    has_names = "player" in _columns(row)
    if dates and (has_names or dates > 1 or row.at(0) == ""):
        return has_names, dates
    return 0, 0


def _by_grid(rows: list[SheetRow], value: str, notes: list[str]) -> Iterator[ResultLine]:
    header = rows[0]
    nights = {
        at: _night(cell) or (cell, "")
        for at, cell in enumerate(header.cells)
        if is_meant_as_date(cell)
    }
    names = _columns(header).get("player", _first_with_text(rows[1:], min(nights, default=0)))
    _note_unused([c for at, c in enumerate(header.cells) if at not in {*nights, names}], notes)
    if len(nights) * len(rows) > MAX_CELLS:
        raise too_large("cells", MAX_CELLS)
    for row in rows[1:]:
        if _is_summary(row.at(names)):
            notes.append(f"The line {quoted(row.at(names))} is not a player's, and was skipped.")
            continue
        for at, (day, event) in nights.items():
            cell = row.at(at)
            if not is_absent(cell) and (value == "net" or str(cell) != "0"):
                cells = {"date": day, "event": event, "player": row.at(names), value: cell}
                yield ResultLine(row.number, cells)


def _first_with_text(rows: list[SheetRow], before: int) -> int:
    columns = (
        at for at in range(before) for row in rows[:5] if re.search(r"[^\W\d]{3}", str(row.at(at)))
    )
    return next(columns, max(before - 1, 0))


def _has_dates_below(rows: list[SheetRow]) -> bool:
    return len(rows) > 1 and is_date(rows[1].at(_columns(rows[0])["date"]))


def _turned(rows: list[SheetRow]) -> list[SheetRow]:
    """Turn a grid with dates down the side into one with dates across the top."""
    dates = _columns(rows[0])["date"]
    width = len(rows[0].cells)
    if width * len(rows) > MAX_CELLS:
        raise too_large("cells", MAX_CELLS)
    columns = [dates, *(at for at in range(width) if at != dates)]
    return [SheetRow(0, [row.at(at) for row in rows]) for at in columns]
