"""Links tournament tables to their events, and writes what happens at them into the event's log.

A refusal here is only logged, so that the league never stops play.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Final
from uuid import UUID

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Refused
from club.hands.models import Hand, Night
from club.leagues import access
from club.leagues.models import Event, EventKind, EventTable, Status
from club.leagues.selectors.clock import blinds_to_deal
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.seasons import likely_season
from club.leagues.selectors.tables import directed_tables, likely_event, linked_event
from club.leagues.services.directed_tables import update_tables
from club.leagues.services.events import give_unused_name
from club.leagues.services.players import ids_as_stored
from club.leagues.services.running import running, write_log
from club.leagues.services.steps import LOT
from club.leagues.services.sync import writing_or_warning
from club.leagues.services.unit_of_work import UnitOfWork
from club.leagues.stored import read_structure
from club.members.models import Player
from club.tables.models import Kind, LedgerEntry, Mode, Movement, Table
from club.tables.services.directing import BLINDS
from club.tables.services.tables import change_table, create_table
from club.tables.signals import PlayersEliminated
from club.tables.tournaments import past_eliminations
from poker.league.scoring import steps
from poker.league.scoring.steps import Step
from poker.league.tournament import directing

_STEPS: Final[dict[str, str]] = {Movement.BUY_IN: steps.CHECK_IN, Movement.REBUY: steps.REBUY}


def record_table(*, caller: Caller, event: Event, number: int) -> Table:
    """Return the table that records this table of the seating, opening it if need be."""
    member = access.require_scorekeeper(caller, event.club)
    with running(event, None) as (_, event):
        if link := directed_tables(event.pk).get(number):
            return link.table
        seating, structure = (
            steps.play_tournament(steps_of(event)).seating,
            read_structure(event.structure),
        )
        if number not in seating.counts():
            raise Refused(f"Table {number} is not in play.", code="no_such_table", field="table")
        level = blinds_to_deal(event)
        if not (level and structure.stack):
            detail = "Give the tournament its levels and a starting stack, to record its hands."
            raise Conflict(detail, code="no_levels")
        settings = {name: getattr(level, name) for name in BLINDS} | {
            "name": f"{event.title[:80]}, table {number}",
            "mode": Mode.RECORDED,
            "kind": Kind.TOURNAMENT,
            "size": seating.size,
            "stack": structure.stack,
            "chip": structure.smallest_chip,
            "night": event.night_id,
            "is_directed": True,
        }
        table = create_table(caller=caller, club=event.club, settings=settings)
        EventTable.objects.create(table=table, event=event, number=number, opened_by=member)
        transaction.on_commit(lambda: update_tables(event.pk, opened=number))
    return table


def attach_table(*, caller: Caller, night: Night, table_id: UUID) -> None:
    """Attach a table to a night. A tournament table joins the night's tournament."""
    access.require_scorekeeper(caller, night.club)
    change_table(caller=caller, table_id=table_id, settings={"night": night.pk})


def follow_attachment(table: Table) -> None:
    """Take a table out of its event, and link it to its new night's with all that it has played."""
    EventTable.objects.filter(table=table).delete()
    if _counts(table):
        with writing_or_warning(table.club) as work:
            _event_of(work, table)


def record_entry(table: Table, entry: LedgerEntry) -> None:
    """Record a check-in, re-entry or rebuy at a tournament table in the table's event."""
    if entry.kind in _STEPS and _counts(table):
        with writing_or_warning(table.club) as work:
            if event := _event_of(work, table, but=entry):
                log = steps_of(event)
                log = steps.possible([*log, _entry_step(table, entry, log)])
                write_log(work, event, directing.with_everyone_seated(log, LOT))


def record_eliminations(said: PlayersEliminated) -> None:
    """Record a hand's eliminations in its table's event, in place of any that it had before."""
    if not _counts(said.table):
        return
    with writing_or_warning(said.table.club) as work:
        if event := _event_of(work, said.table):
            log = steps_of(event)
            out = _out_step(said, log)
            if out.players or any(step.hand == out.hand for step in log):
                write_log(work, event, directing.with_eliminations(log, out, LOT))


def _counts(table: Table) -> bool:
    return table.is_tournament and table.night_id is not None and not table.highlight


def _event_of(work: UnitOfWork, table: Table, *, but: LedgerEntry | None = None) -> Event | None:
    """Return the running event that a table plays in, or None if its event is over.

    A table with no event joins its night's, or starts one. All that it has played goes into the
    log, `but` for an entry that the caller will add.
    """
    if event := linked_event(table):
        return event if event.is_running else None
    event = likely_event(table) or _new_tournament(table)
    event.status = Status.RUNNING
    log = _with_past_of(table, steps_of(event), but)
    write_log(work, event, directing.with_everyone_seated(log, LOT))
    EventTable.objects.create(table=table, event=event)
    return event


def _new_tournament(table: Table) -> Event:
    club, night = table.club, Night.objects.get(tables=table)
    season = likely_season(club, night.date, cash=False)
    event = Event(club=club, night=night, season=season, kind=EventKind.TOURNAMENT)
    event.currency = club.currency
    give_unused_name(event)
    return event


def _with_past_of(table: Table, log: list[Step], but: LedgerEntry | None) -> list[Step]:
    """Return a log with a table's past steps, each before any hand that was dealt after it."""
    hands = Hand.objects.filter(public_id__in=[step.hand for step in log if step.hand])
    times = {str(pk): at for pk, at in hands.values_list("public_id", "started_at")}
    past = sorted(_past_steps(table, log, but), key=lambda each: each[0])
    if not past:
        return log
    merged = []
    for step in log:
        while past and step.hand in times and past[0][0] < times[step.hand or ""]:
            merged.append(past.pop(0)[1])
        merged.append(step)
    return steps.possible([*merged, *(step for _, step in past)])


def _past_steps(
    table: Table, log: Sequence[Step], but: LedgerEntry | None
) -> Iterator[tuple[datetime, Step]]:
    """Yield with its time each thing that happened at a table, and that the log lacks."""
    if any(step.table == str(table.pk) for step in log):
        return
    # Whoever the director has checked in has made their first entry already.
    entered = {player for step in log if step.type == steps.CHECK_IN for player in step.players}
    entries = LedgerEntry.objects.filter(sitting__table=table, kind__in=_STEPS)
    for entry in entries.select_related("sitting").order_by("pk"):
        step = _entry_step(table, entry, log)
        if step.type == steps.CHECK_IN and step.players[0] in entered:
            entered.remove(step.players[0])
        elif entry != but:
            yield entry.made_at, step
    for said in past_eliminations(table):
        yield said.hand.started_at, _out_step(said, log)


def _entry_step(table: Table, entry: LedgerEntry, log: Sequence[Step]) -> Step:
    players = _ids_in_log([entry.sitting.player_id], log)
    return Step(_STEPS[entry.kind], players, table=str(table.pk))


def _out_step(said: PlayersEliminated, log: Sequence[Step]) -> Step:
    return Step(
        steps.OUT,
        players=_ids_in_log([out.player_id for out in said.eliminations], log),
        by=[next(iter(_ids_in_log(out.by, log)), None) for out in said.eliminations],
        stacks=[out.stack for out in said.eliminations],
        hand=str(said.hand.public_id),
        table=str(said.table.pk),
    )


def _ids_in_log(ids: Sequence[UUID], log: Sequence[Step]) -> list[str]:
    """Return each player's id as the log has it, which differs after a merge."""
    players = Player.objects.in_bulk(ids)
    return ids_as_stored([players[pk] for pk in ids], (p for step in log for p in step.players))
