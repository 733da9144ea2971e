"""Reads dates as people write them. Day and month are never guessed."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from typing import Final

from poker.league.sheets.base import Cell, Question, SheetError, quoted
from poker.league.sheets.text import fold

DAY_FIRST: Final = "dmy"
MONTH_FIRST: Final = "mdy"
DATE_ORDERS: Final = {DAY_FIRST: "Day first", MONTH_FIRST: "Month first"}
YEARS: Final = range(1970, 2100)

_MONTHS: Final = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_WEEKDAY: Final = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_ZONE: Final = r"(?:z|utc|[+-][\d:]{2,5})?"
_TIME: Final = rf"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?{_ZONE})?"
_DAY: Final = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR: Final = r"(?P<year>\d{4}|\d\d)"
_SPELLINGS: Final = [
    re.compile(_WEEKDAY + spelling + _TIME, re.ASCII)
    for spelling in (
        r"(?P<year>\d{4})[-/.] ?(?P<month>\d{1,2})[-/.] ?(?P<day>\d{1,2})",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<first>\d{{1,2}}) ?(?P<mark>[-/.]) ?(?P<second>\d{{1,2}}) ?[-/.] ?{_YEAR}",
        rf"{_DAY}[-/. ]{{1,2}}(?:of )?(?P<name>[a-z]{{3,9}})[-/., ]{{1,2}}{_YEAR}",
        rf"(?P<name>[a-z]{{3,9}})[-/. ]{{1,2}}{_DAY}[-/., ]{{1,2}}{_YEAR}",
    )
]
_SERIAL: Final = re.compile(r"([2-7]\d{4})([.,]\d+)?", re.ASCII)
_SERIAL_ZERO: Final = date(1899, 12, 30)
_SHORT_MONTH: Final = "|".join(month[:3] for month in _MONTHS)
_DATE_LIKE: Final = re.compile(
    rf"\d ?[-/.] ?\d|\d\W*(?:{_SHORT_MONTH})|\b(?:{_SHORT_MONTH})[a-z]*\W*\d"
)


def is_date(cell: Cell) -> bool:
    return isinstance(cell, date) or bool(_match(cell) or _SERIAL.fullmatch(_text(cell)))


def is_meant_as_date(cell: Cell) -> bool:
    """Say whether a cell tries to be a date, like "4 March", and so must not be skipped."""
    return is_date(cell) or bool(_DATE_LIKE.search(_text(cell)))


class DateReader:
    """Reads the dates of one sheet, which settle among themselves whether the day is first."""

    def __init__(self, cells: Iterable[Cell], order: str) -> None:
        self._order = order or _shown_order(cells)

    def read(self, cell: Cell, row: int) -> date:
        try:
            day = self._read(cell, row)
        except ValueError as error:
            if isinstance(error, Question):
                raise
            day = None
        if day is None or day.year not in YEARS:
            message = f"{quoted(cell)} is not a date with a day, month and year, like 2026-03-04."
            raise SheetError("bad_date", message, row)
        return day

    def _read(self, cell: Cell, row: int) -> date | None:
        if isinstance(cell, date):
            return cell
        if serial := _SERIAL.fullmatch(_text(cell)):
            return _SERIAL_ZERO + timedelta(days=int(serial[1]))
        if (match := _match(cell)) is None:
            return None
        parts = match.groupdict()
        year = int(parts["year"])
        if year < 100:
            year += 1900 if year >= 70 else 2000
        if "first" in parts:
            return self._in_order(cell, row, year, match)
        month = _month(parts["name"]) if "name" in parts else int(parts["month"])
        return date(year, month, int(parts["day"]))

    def _in_order(self, cell: Cell, row: int, year: int, match: re.Match[str]) -> date:
        first, second = int(match["first"]), int(match["second"])
        if self._order == MONTH_FIRST:
            return date(year, first, second)
        day_first = date(year, second, first)
        # Wherever dates are written with points, the day is first.
        if self._order or first == second or match["mark"] == ".":
            return day_first
        answers = {DAY_FIRST: _spelled(day_first), MONTH_FIRST: _spelled(date(year, first, second))}
        raise Question(
            "ambiguous_date",
            f"Row {row}: is the date {quoted(cell)} {' or '.join(answers.values())}? "
            "Nothing in the sheet settles day and month.",
            field="date_order",
            answers=answers,
        )


def _text(cell: Cell) -> str:
    return f"{cell:f}" if isinstance(cell, Decimal) else fold(str(cell))


def _match(cell: Cell) -> re.Match[str] | None:
    text = _text(cell)
    return next((match for spelling in _SPELLINGS if (match := spelling.fullmatch(text))), None)


def _month(name: str) -> int:
    return [month.startswith(name) for month in _MONTHS].index(True) + 1


def _spelled(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}"


def _shown_order(cells: Iterable[Cell]) -> str:
    """Return the order of day and month that some date proves, or "" if none does."""
    shown: dict[str, Cell] = {}
    for cell in dict.fromkeys(cells):
        match = _match(cell)
        if match and "first" in match.groupdict():
            first, second = int(match["first"]), int(match["second"])
            if min(first, second) <= 12 < max(first, second):
                shown.setdefault(DAY_FIRST if first > 12 else MONTH_FIRST, cell)
    if len(shown) > 1:
        raise SheetError(
            "bad_date",
            f"The date {quoted(shown[DAY_FIRST])} has the day first, but "
            f"{quoted(shown[MONTH_FIRST])} has the month first. Write them all one way.",
        )
    return next(iter(shown), "")
