"""Groups a sheet's results into events: a date and a name make one tournament or cash game."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from poker.league.scoring.errors import LeagueError
from poker.league.scoring.places import field_size, places_by
from poker.league.sheets.base import (
    MAX_EVENTS,
    MAX_NAME,
    MAX_PLAYERS,
    MAX_ROWS,
    Choices,
    Question,
    Sheet,
    SheetError,
    SheetEvent,
    SheetResult,
    Tab,
    quoted,
    too_large,
)
from poker.league.sheets.cells import read_tabs
from poker.league.sheets.dates import DateReader
from poker.league.sheets.layouts import FoundResults, NoHeader, ResultLine, find_results
from poker.league.sheets.numbers import NumberReader, is_absent, is_nothing
from poker.league.sheets.text import fold

_AMOUNTS = ("buy_in", "net", "cash_out", "big_blind", "multiplier")


def read_sheet(data: bytes, choices: Choices) -> Sheet:
    """Return every event of a CSV or xlsx file, oldest first, or raise SheetError or Question."""
    notes: list[str] = []
    tab, layout = _choose_tab(read_tabs(data, choices, notes), choices)
    notes += layout.notes
    lines = [line for line in layout.lines if _played(line, choices.cash, notes)]
    _check_size(lines)
    dates = DateReader((line.get("date") for line in lines), choices.date_order)
    amounts = (line.get(column) for line in lines for column in _AMOUNTS)
    numbers = NumberReader(amounts, choices.decimal_mark, tab.separator)
    grouped: dict[tuple[date, str], list[ResultLine]] = defaultdict(list)
    for line in lines:
        if line.get("date") == "":
            raise SheetError("bad_date", "there is no date.", line.row)
        grouped[dates.read(line.get("date"), line.row), fold(_name(line, "event"))].append(line)
    if len(grouped) > MAX_EVENTS:
        raise too_large("events", MAX_EVENTS)
    events = [
        _EventReader(day, grouped[day, name], numbers, notes).read(cash=choices.cash)
        for day, name in sorted(grouped)
    ]
    if layout.is_grid and all(event.results[0].place > 1 for event in events):
        message = "Nobody in this grid ever came 1st. Its cells must be places, not points."
        raise SheetError("bad_place", message)
    return Sheet(events, list(dict.fromkeys(notes)))


def _choose_tab(tabs: list[Tab], choices: Choices) -> tuple[Tab, FoundResults]:
    if choices.tab and not (tabs := [tab for tab in tabs if fold(tab.name) == fold(choices.tab)]):
        raise SheetError("unknown_tab", f"The file has no tab named {quoted(choices.tab)}.")
    found = []
    refusals: list[tuple[int, SheetError]] = []
    for tab in tabs:
        try:
            found.append((tab, find_results(tab, cash=choices.cash)))
        except NoHeader as refusal:
            refusals.append((len(tab.rows), refusal))
    if len(found) > 1:
        answers = {tab.name: tab.name for tab, _ in found}
        message = f"Which tab holds the results: {' or '.join(map(quoted, answers))}?"
        raise Question("ambiguous_tab", message, field="tab", answers=answers)
    if not found:
        empty = (0, SheetError("empty_sheet", "The sheet is empty."))
        raise max(refusals or [empty], key=lambda refusal: refusal[0])[1]
    return found[0]


def _played(line: ResultLine, cash: bool, notes: list[str]) -> bool:
    outcome = line.get("net" if cash else "place")
    if outcome != "" and is_absent(outcome):
        notes.append(f"Rows marked {quoted(outcome)} were taken as players who did not play.")
        return False
    return True


def _check_size(lines: list[ResultLine]) -> None:
    if not lines:
        raise SheetError("empty_sheet", "The sheet has a header, but no results below it.")
    if len(lines) > MAX_ROWS:
        raise too_large("results", MAX_ROWS)
    if len({line.get("player") for line in lines}) > MAX_PLAYERS:
        raise too_large("players", MAX_PLAYERS)


def _name(line: ResultLine, column: str) -> str:
    name = str(line.get(column))
    if len(name) > MAX_NAME:
        message = f"the {column} {quoted(name)} is longer than {MAX_NAME} characters."
        raise SheetError("bad_name", message, line.row)
    if column == "player" and not name:
        raise SheetError("bad_name", "there is a result but no player.", line.row)
    return name


def _commonest(names: Iterable[str]) -> str:
    return Counter(names).most_common(1)[0][0]


class _EventReader:
    def __init__(
        self, day: date, lines: list[ResultLine], numbers: NumberReader, notes: list[str]
    ) -> None:
        self._day = day
        self._lines = lines
        self._numbers = numbers
        self._notes = notes
        self._name = _commonest(_name(line, "event") for line in lines)
        self._title = f"{day} {self._name}".strip()

    def read(self, *, cash: bool) -> SheetEvent:
        names = self._players()
        if cash:
            results, players, entries = self._cash(names), len(names), len(names)
        else:
            results, players, entries = self._tournament(names)
        results.sort(key=lambda result: (result.place, result.player))
        big_blind = self._agreed("big_blind", self._amounts("big_blind")) or None
        multiplier = self._agreed("multiplier", self._amounts("multiplier"))
        return SheetEvent(self._day, self._name, players, entries, big_blind, results, multiplier)

    def _players(self) -> list[str]:
        names = [_name(line, "player") for line in self._lines]
        seen: set[str] = set()
        for line, name in zip(self._lines, names, strict=True):
            if name.casefold() in seen:
                message = (
                    f"{quoted(name)} has a second result for {self._title}. "
                    "If there were two games that night, name them as events."
                )
                raise SheetError("repeated_player", message, line.row)
            seen.add(name.casefold())
        return names

    def _tournament(self, names: list[str]) -> tuple[list[SheetResult], int, int]:
        places, knockouts = self._places(), self._counts("knockouts")
        own_entries, entries = self._entries()
        players = self._agreed("players", self._counts("players"))
        try:
            listed, _ = field_size(places, None, None)
            if listed > len(names):
                # Only some finishers are listed, so the entries say more of the field's size.
                players = players or entries
            elif not players and (entries or 0) > 2 * listed:
                self._notes.append(
                    f"{self._title} lists {listed} players but {entries} entries. "
                    "If more played, add a column headed players."
                )
            players, entries = field_size(places, players, entries)
        except LeagueError as error:
            raise SheetError(error.code, f"{self._title}: {error.message}") from None
        entries = max(entries, players + sum(own_entries) - len(names))
        columns = zip(names, places, knockouts, own_entries, self._buy_ins(), strict=True)
        results = [SheetResult(name, place, out or 0, *rest) for name, place, out, *rest in columns]
        return results, players, entries

    def _places(self) -> list[int]:
        for line in self._lines:
            if line.get("place") == "":
                raise SheetError(
                    "bad_place", f"{quoted(line.get('player'))} has no place.", line.row
                )
        places = [self._numbers.place(line.get("place"), line.row) for line in self._lines]
        proper = list(places_by({at: -place for at, place in enumerate(places)}).values())
        if proper != places and max(places) == len(set(places)):
            self._notes.append(f"{self._title}: places after a tie were moved down: 1, 2, 2, 4.")
            return proper
        return places

    def _entries(self) -> tuple[list[int], int | None]:
        """Return each player's entries and the field's, since the column may hold either."""
        counts = self._counts("entries")
        stated = [count for count in counts if count]
        if stated and min(stated) >= len(counts) and (len(counts) > 2 or len(set(stated)) == 1):
            return [1] * len(counts), self._agreed("entries", counts)
        return [count or 1 for count in counts], None

    def _buy_ins(self) -> list[int]:
        amounts = self._amounts("buy_in")
        if None not in amounts:
            return [amount or 0 for amount in amounts]
        return [self._agreed("buy_in", amounts) or 0] * len(amounts)

    def _cash(self, names: list[str]) -> list[SheetResult]:
        nets, buy_ins = [], [amount or 0 for amount in self._amounts("buy_in")]
        stated = zip(self._amounts("net"), buy_ins, self._amounts("cash_out"), strict=True)
        for line, (net, buy_in, cash_out) in zip(self._lines, stated, strict=True):
            if net is None and cash_out is None:
                raise SheetError("bad_number", "there is no net and no cash-out.", line.row)
            nets.append((cash_out or 0) - buy_in if net is None else net)
        places = places_by(dict(zip(names, nets, strict=True)))
        return [
            SheetResult(name, places[name], buy_in=buy_in, net=net)
            for name, buy_in, net in zip(names, buy_ins, nets, strict=True)
        ]

    def _counts(self, column: str) -> list[int | None]:
        return [
            None
            if is_nothing(cell := line.get(column))
            else self._numbers.count(cell, line.row, column)
            for line in self._lines
        ]

    def _amounts(self, column: str) -> list[int | None]:
        return [
            None
            if is_nothing(cell := line.get(column))
            else self._numbers.amount(cell, line.row, column, signed=column == "net")
            for line in self._lines
        ]

    def _agreed(self, column: str, values: list[int | None]) -> int | None:
        """Return a value of the whole event, which may stand on one of its rows or on all."""
        stated = [
            (value, line)
            for value, line in zip(values, self._lines, strict=True)
            if value is not None
        ]
        for value, line in stated:
            if value != stated[0][0]:
                first = stated[0][1]
                message = (
                    f"the {column} of {self._title} is {quoted(line.get(column))} here, "
                    f"but {quoted(first.get(column))} in row {first.row}."
                )
                raise SheetError("rows_disagree", message, line.row)
        return stated[0][0] if stated else None
