"""Imports a results sheet into a season. A date and a name identify an event."""

from collections import Counter
from functools import partial
from operator import attrgetter
from typing import Final, NamedTuple

from club.common.caller import Caller
from club.common.errors import Conflict, Problem
from club.leagues import access
from club.leagues.models import Change, Correction, Event, EventKind, Season, Status
from club.leagues.selectors.events import placings_by_event
from club.leagues.selectors.sheet_names import doubtful_names
from club.leagues.services.checks import checked_placings, identity
from club.leagues.services.corrections import log_entry
from club.leagues.services.drafts import Draft, carry_out
from club.leagues.services.players import ids_among
from club.leagues.services.previews import fingerprint_of
from club.leagues.services.sheet_memory import OpenedSheet, remember, shape_to_remember
from club.leagues.services.snapshots import describe_event, event_snapshot
from club.leagues.services.unit_of_work import StandingMove, league_errors_as_problems
from poker.league.scoring.steps import Placing
from poker.league.sheets.base import CashGame, SheetEvent, SheetWarning
from poker.league.sheets.reading import read_results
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
    sheet: OpenedSheet
    events: list[ImportedEvent]
    new_players: list[str]
    notes: list[str]
    warnings: list[SheetWarning]
    correction: Correction | None
    moves: list[StandingMove]

    @property
    def counts(self) -> dict[str, int]:
        outcomes = Counter(imported.outcome for imported in self.events)
        return {outcome: outcomes[outcome] for outcome in (NEW, REPLACED, UNCHANGED)}

    @property
    def all_remarks(self) -> list[str]:
        return [*self.notes, *(warning.message for warning in self.warnings)]

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.moves, self.events, self.new_players)


def import_sheet(
    *,
    caller: Caller,
    season: Season,
    sheet: OpenedSheet,
    preview: bool = False,
    confirmed: str | None = None,
    reason: str = "",
) -> SheetReport:
    """Import the whole sheet or none of it, and log that as one correction.

    `confirmed` is as for `carry_out`.
    """
    manager = access.require_league_manager(caller, season.club)
    club = season.club
    with league_errors_as_problems():
        read, remarks = read_results(sheet.survey)
    shape = None if preview or confirmed == "" else shape_to_remember(sheet)
    reason = reason or f"Imported {sheet.file_name}"

    def plan(draft: Draft) -> SheetReport:
        importer = _SheetImporter(draft, draft.edit_season(season.pk), read)
        try:
            events = [importer.import_event(event) for event in read]
            moves = draft.rank()
        except Problem as problem:
            problem.field = "file"
            raise
        if draft.changes:
            draft.correction = log_entry(manager, reason, _summary(events))
            for change in draft.changes:
                change.correction = draft.correction
        draft.after_saving = partial(remember, season, sheet, shape)
        new_players = sorted(player.name for player in draft.new_players)
        return SheetReport(True, sheet, events, new_players, [], [], draft.correction, moves)

    report, is_stored = carry_out(club, plan, preview=preview, confirmed=confirmed)
    old_players = list(sheet.survey.choices.known_names)
    warnings = [*remarks.warnings.values(), *doubtful_names(report.new_players, old_players, read)]
    report = report._replace(notes=list(remarks.notes), warnings=warnings)
    return report if is_stored else report._replace(applied=False, correction=None)


def _summary(events: list[ImportedEvent]) -> list[str]:
    new = [imported.event.date for imported in events if imported.outcome == NEW]
    lines = [f"{imported.event.date}: {line}" for imported in events for line in imported.changes]
    if len(new) > 1:
        return [f"{len(new)} events added, from {new[0]} to {new[-1]}", *lines]
    return [*(f"{day}: event added" for day in new), *lines]


class _SheetImporter:
    """Puts a sheet's events into a draft one by one, with their changes for the log."""

    def __init__(self, draft: Draft, season: Season, events: list[SheetEvent]) -> None:
        self._draft = draft
        self._season = season
        names = dict.fromkeys(result.player for event in events for result in event.results)
        self._players = draft.players_named(names, field="file")
        dates = {event.date for event in events}
        stored = season.events.in_effect().filter(night__date__in=dates)
        self._stored = {identity(e): e for e in stored.select_related("night")}
        self._placings = placings_by_event(self._stored.values())
        self._currency = season.events.in_effect().values_list("currency", flat=True).first()

    def import_event(self, read: SheetEvent) -> ImportedEvent:
        kind = EventKind.CASH if isinstance(read, CashGame) else EventKind.TOURNAMENT
        stored = self._stored.get((read.date, kind, fold(read.name)))
        if (stored is None or stored.from_hands) and self._is_stored_cash_game(read):
            return ImportedEvent(read, UNCHANGED, [])
        if stored and (stored.is_running or (stored.is_open and stored.is_dealt)):
            detail = (
                f"{stored} is still being played. Finish or remove it first, or skip that night."
            )
            raise Conflict(detail, code="event_running")
        event = stored or self._new_event(read, kind)
        earlier = self._placings.get(event.pk)
        before = event_snapshot(event, earlier or [])
        placings = self._read_placings(read, earlier or [])
        event.status, event.from_hands = Status.FINISHED, False
        event.big_blind = read.big_blind or event.big_blind
        if read.multiplier is not None:
            event.multiplier = read.multiplier
        if not event.is_cash:
            event.buy_in = Counter(placing.buy_in for placing in placings).most_common(1)[0][0]
        who = self._draft.who
        try:
            field = {"players": read.players, "entries": read.entries}
            placings = checked_placings(event, placings, who, **field)
        except Problem as problem:
            problem.detail = f"{event}: {problem.detail}"
            raise
        after = event_snapshot(event, placings)
        if after == before:
            return ImportedEvent(read, UNCHANGED, [])
        if earlier is None:
            before = after | {"status": Status.REMOVED}
        self._draft.put_event(event, placings)
        self._draft.changes.append(
            Change(event=event, season=self._season, before=before, after=after)
        )
        if earlier is None:
            return ImportedEvent(read, NEW, [])
        return ImportedEvent(read, REPLACED, list(describe_event(before, after, who)))

    def _is_stored_cash_game(self, read: SheetEvent) -> bool:
        """Say whether this only repeats a stored cash game, as the season's own export does.

        A game that follows its hands then goes on doing so. An export may also lack kinds and nets.
        """
        game = self._stored.get((read.date, EventKind.CASH, fold(read.name)))
        if game is None:
            return False
        stored = self._placings[game.pk]
        figure = attrgetter("player", "net" if isinstance(read, CashGame) else "place")
        return set(map(figure, self._read_placings(read, stored))) == set(map(figure, stored))

    def _new_event(self, read: SheetEvent, kind: EventKind) -> Event:
        club = self._season.club
        return Event(
            club=club,
            night=self._draft.night_on(read.date),
            season=self._season,
            kind=kind,
            name=read.name,
            currency=self._currency or club.currency,
        )

    def _read_placings(self, read: SheetEvent, earlier: list[Placing]) -> list[Placing]:
        rebuys = {placing.player: placing.rebuys for placing in earlier}  # no sheet has them
        players = [self._players[result.player] for result in read.results]
        ids = ids_among(players, {player: self._draft.who[player] for player in rebuys})
        return [
            Placing(**result._replace(player=player)._asdict(), rebuys=rebuys.get(player, 0))
            for player, result in zip(ids, read.results, strict=True)
        ]
