"""Imports a results sheet into a season. A date and a name identify an event."""

from collections import Counter
from collections.abc import Mapping
from typing import IO, Final, NamedTuple

from club.common.caller import Caller
from club.common.errors import Problem
from club.common.text import site_name
from club.hands.services.nights import nights_on
from club.leagues import access
from club.leagues.models import Change, Correction, Event, EventKind, Season, Status
from club.leagues.selectors.events import placings_by_event, placings_of
from club.leagues.services.corrections import log_correction
from club.leagues.services.players import ids_as_stored
from club.leagues.services.results import save_event
from club.leagues.services.snapshots import Snapshot, describe_event, event_snapshot
from club.leagues.services.unit_of_work import (
    StandingMove,
    UnitOfWork,
    league_errors_as_problems,
    writing,
)
from club.members.models import Player
from club.members.services.players import find_players, players_named
from poker.league.scoring.steps import Placing
from poker.league.sheets import Choices, SheetEvent, read_sheet
from poker.league.sheets.base import MAX_BYTES
from poker.league.sheets.text import fold

NEW: Final = "new"
REPLACED: Final = "replaced"
UNCHANGED: Final = "unchanged"


class ImportedEvent(NamedTuple):
    """One event of a sheet. `changes` say how a replaced event differs from what was stored."""

    event: SheetEvent
    outcome: str
    changes: list[str]


class SheetReport(NamedTuple):
    """What importing a sheet did, or in a preview would do."""

    applied: bool
    events: list[ImportedEvent]
    new_players: list[str]
    notes: list[str]
    correction: Correction | None
    moves: list[StandingMove]

    @property
    def counts(self) -> dict[str, int]:
        outcomes = Counter(imported.outcome for imported in self.events)
        return {outcome: outcomes[outcome] for outcome in (NEW, REPLACED, UNCHANGED)}


def import_sheet(
    *,
    caller: Caller,
    season: Season,
    file: IO[bytes],
    preview: bool = False,
    reason: str = "",
    **answers: str,
) -> SheetReport:
    """Import the whole sheet or none of it, and log that as one correction.

    `answers` settle a sheet that reads in two ways: see `poker.league.sheets.Choices`.
    """
    manager = access.require_league_manager(caller, season.club)
    club = season.club
    known = list(club.players.values_list("name", flat=True))
    with league_errors_as_problems():
        choices = Choices(cash=season.is_cash, known_names=known, **answers)
        sheet = read_sheet(file.read(MAX_BYTES + 1), choices)
    names = list(dict.fromkeys(result.player for each in sheet.events for result in each.results))
    with writing(club, preview=preview) as work:
        found = find_players(club=club, names=names)
        players = players_named(club=club, names=names, field="file")
        importer = _SheetImporter(work, work.edit_season(season.pk), players, sheet.events)
        events = [importer.import_event(event) for event in sheet.events]
        correction = None
        if importer.changes:
            source = site_name(getattr(file, "name", "") or "a sheet")
            correction = log_correction(
                manager, reason or f"Imported {source}", _summary(events), importer.changes
            )
    new_players = sorted({players[name].name for name in names if name not in found})
    logged = None if preview else correction
    return SheetReport(not preview, events, new_players, sheet.notes, logged, work.moves)


def _summary(events: list[ImportedEvent]) -> list[str]:
    new = [imported.event.date for imported in events if imported.outcome == NEW]
    lines = [f"{imported.event.date}: {line}" for imported in events for line in imported.changes]
    if len(new) > 1:
        return [f"{len(new)} events added, from {new[0]} to {new[-1]}", *lines]
    return [*(f"{day}: event added" for day in new), *lines]


class _SheetImporter:
    """Saves a sheet's events one by one, and collects their `changes` for the log."""

    def __init__(
        self,
        work: UnitOfWork,
        season: Season,
        players: Mapping[str, Player],
        events: list[SheetEvent],
    ) -> None:
        self.changes: list[tuple[Change, Snapshot, Snapshot]] = []
        self._work = work
        self._season = season
        self._players = players
        self._kind = EventKind.CASH if season.is_cash else EventKind.TOURNAMENT
        self._nights = nights_on(club=season.club, dates=(event.date for event in events))
        stored = season.events.standing().filter(kind=self._kind, night__in=self._nights.values())
        self._stored = {(e.date, fold(e.name)): e for e in stored.select_related("night")}
        self._placings = placings_by_event(self._stored.values())
        self._currency = season.events.standing().values_list("currency", flat=True).first()

    def import_event(self, read: SheetEvent) -> ImportedEvent:
        event = self._stored.get((read.date, fold(read.name))) or self._new_event(read)
        earlier = self._placings.get(event.pk)
        before = event_snapshot(event, earlier or [])
        placings = self._read_placings(read, earlier or [])
        event.status, event.from_hands = Status.FINISHED, False
        event.big_blind = read.big_blind or event.big_blind
        if read.multiplier is not None:
            event.multiplier = read.multiplier
        if not event.is_cash:
            event.buy_in = Counter(placing.buy_in for placing in placings).most_common(1)[0][0]
        try:
            save_event(self._work, event, placings, players=read.players, entries=read.entries)
        except Problem as problem:
            if problem.code == "repeated_player":
                problem.detail = f"{event}: {problem.detail}"
            problem.field = "file"
            raise
        after = event_snapshot(event, placings_of(event))
        if after == before:
            return ImportedEvent(read, UNCHANGED, [])
        if earlier is None:
            before = after | {"status": Status.REMOVED}
        self.changes.append((Change(event=event, season=self._season), before, after))
        if earlier is None:
            return ImportedEvent(read, NEW, [])
        return ImportedEvent(read, REPLACED, list(describe_event(before, after)))

    def _new_event(self, read: SheetEvent) -> Event:
        club = self._season.club
        return Event(
            club=club,
            night=self._nights[read.date],
            season=self._season,
            kind=self._kind,
            name=read.name,
            currency=self._currency or club.currency,
        )

    def _read_placings(self, read: SheetEvent, earlier: list[Placing]) -> list[Placing]:
        rebuys = {placing.player: placing.rebuys for placing in earlier}  # no sheet has them
        ids = ids_as_stored([self._players[result.player] for result in read.results], rebuys)
        return [
            Placing(**result._replace(player=player)._asdict(), rebuys=rebuys.get(player, 0))
            for player, result in zip(ids, read.results, strict=True)
        ]
