"""Defines what reading a sheet takes, gives and raises, and its limits."""

from collections.abc import Collection, Mapping
from datetime import date
from decimal import Decimal
from typing import Final, NamedTuple, TypeAlias

from poker.league.scoring.errors import LeagueError

MAX_BYTES: Final = 5 * 2**20
MAX_UNPACKED_BYTES: Final = 20 * 2**20
MAX_ROWS: Final = 20_000
MAX_CELLS: Final = 500_000
MAX_OTHER_ELEMENTS: Final = 50_000
"""A workbook's XML that is no cell, such as styles, which is far slower to read."""
MAX_EVENTS: Final = 1_000
MAX_PLAYERS: Final = 2_000
MAX_NAME: Final = 80

Cell: TypeAlias = str | Decimal | date
"""Text is tidied, and an empty cell is ""."""


class SheetRow(NamedTuple):
    number: int
    """From 1, as a spreadsheet shows it."""
    cells: list[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Tab(NamedTuple):
    """The rows that hold anything, of a CSV file or of one tab of a workbook."""

    name: str
    rows: list[SheetRow]
    separator: str = ""


class Choices(NamedTuple):
    """Answers to a sheet's questions, and what the club knows that may settle them."""

    date_order: str = ""
    decimal_mark: str = ""
    encoding: str = ""
    tab: str = ""
    cash: bool = False
    """The sheet gives nets, not places."""
    known_names: Collection[str] = ()


class SheetResult(NamedTuple):
    player: str
    place: int
    knockouts: int = 0
    entries: int = 1
    buy_in: int = 0
    net: int = 0


class SheetEvent(NamedTuple):
    date: date
    name: str
    players: int
    entries: int
    big_blind: int | None
    results: list[SheetResult]
    multiplier: int | None = None


class Sheet(NamedTuple):
    events: list[SheetEvent]
    notes: list[str]
    """Whatever was skipped or assumed, as sentences."""


class SheetError(LeagueError):
    def __init__(self, code: str, message: str, row: int | None = None) -> None:
        super().__init__(code, f"Row {row}: {message}" if row else message, field="file")
        self.row = row


class Question(LeagueError):
    """Raised if a sheet reads in more than one way. `field` names the choice that settles it."""

    def __init__(self, code: str, message: str, *, field: str, answers: Mapping[str, str]) -> None:
        super().__init__(code, message, field=field)
        self.answers = answers


def too_large(what: str, limit: int) -> SheetError:
    return SheetError("sheet_too_large", f"A sheet may hold at most {limit:,} {what}.")


def quoted(cell: Cell) -> str:
    text = str(cell)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
