"""Links tournament tables to their events, and writes what happens at them into the event's log.

A refusal here is only logged, so that the league never stops play.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Final
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Refused
from club.hands.models import Hand, Night
from club.hands.services.nights import night_on
from club.leagues import access
from club.leagues.models import Event, EventKind, EventTable, Status
from club.leagues.selectors.clock import blinds_to_deal
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.seasons import likely_season, season_for
from club.leagues.selectors.tables import directed_tables, likely_event, linked_event
from club.leagues.services.checks import require_live
from club.leagues.services.directed_tables import chips_owed, update_tables
from club.leagues.services.events import give_unused_name
from club.leagues.services.players import ids_as_stored
from club.leagues.services.running import finish_if_won, running, write_log
from club.leagues.services.steps import LOT
from club.leagues.services.sync import writing_or_warning
from club.leagues.services.unit_of_work import UnitOfWork
from club.leagues.stored import read_structure
from club.members.models import Player
from club.tables.models import Kind, LedgerEntry, Mode, Movement, Table
from club.tables.selectors import sittings
from club.tables.services.directing import BLINDS
from club.tables.services.tables import change_table, open_table
from club.tables.signals import PlayersEliminated
from club.tables.tournaments import past_eliminations
from poker.league.scoring import steps
from poker.league.scoring.steps import Step
from poker.league.tournament import directing

_STEPS: Final[dict[str, str]] = {Movement.BUY_IN: steps.CHECK_IN, Movement.REBUY: steps.REBUY}


def record_table(*, caller: Caller, event: Event, number: int) -> Table:
    """Return the table that records this table of the seating, opening it if need be."""
    member = access.require_scorekeeper(caller, event.club)
    require_live(event)
    with running(event, None) as (_, event):
        if link := directed_tables(event.pk).get(number):
            return link.table
        if number not in steps.play_tournament(steps_of(event)).seating.counts():
            raise Refused(f"Table {number} is not in play.", code="no_such_table", field="table")
        table = open_directed_table(event, number)
        EventTable.objects.create(table=table, event=event, number=number, opened_by=member)
        transaction.on_commit(lambda: update_tables(event.pk, opened=number))
    return table


def open_directed_table(event: Event, number: int) -> Table:
    """Open an empty table with a tournament's game: dealt if that is, or else recorded."""
    structure, level = read_structure(event.structure), blinds_to_deal(event)
    if not (level and structure.stack):
        detail = "Give the tournament its levels and a starting stack, to record its hands."
        raise Conflict(detail, code="no_levels")
    settings = {name: getattr(level, name) for name in BLINDS} | {
        "name": f"{event.title[:80]}, table {number}",
        "mode": Mode.DEALT if event.is_dealt else Mode.RECORDED,
        "auto_deal": event.is_dealt,
        "kind": Kind.TOURNAMENT,
        "variant": event.variant,
        "betting": event.betting,
        "button_blind": False,  # its levels name blinds
        "size": event.seats_per_table,
        "stack": structure.stack,
        "chip": structure.smallest_chip,
        "night": event.night_id,
        "is_directed": True,
    }
    return open_table(event.club, settings)


def attach_table(*, caller: Caller, night: Night, table_id: UUID) -> None:
    """Attach a table to a night. A tournament table joins the night's tournament."""
    access.require_scorekeeper(caller, night.club)
    change_table(caller=caller, table_id=table_id, settings={"night": night.pk})


def follow_attachment(table: Table, event_id: UUID | None) -> None:
    """Take a table out of its event, and link it with all that it has played to its new one.

    That is the event named, which may refuse it, or else its night's or its season's.
    """
    EventTable.objects.filter(table=table).delete()
    if event_id:
        with running(Event.objects.get(pk=event_id), None) as (work, event):
            require_live(event)
            if not _counts(table):
                raise Refused("Only a tournament table plays in an event.", field="event")
            link_table(work, table, event)
    elif _counts(table) and (table.night_id or table.sittings.exists()):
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
            out = _out_step(_without_rebuyers(said, event), log)
            if out.players or any(step.hand == out.hand for step in log):
                write_log(work, event, directing.with_eliminations(log, out, LOT))
                _finish_by_itself(work, said.table, event)


def link_table(
    work: UnitOfWork, table: Table, event: Event, but: LedgerEntry | None = None
) -> None:
    """Link a table to an event, with all that it has played `but` an entry that the caller adds."""
    event.status = Status.RUNNING
    log = _with_past_of(table, steps_of(event), but)
    write_log(work, event, directing.with_everyone_seated(log, LOT))
    EventTable.objects.create(table=table, event=event)


def _counts(table: Table) -> bool:
    return table.is_tournament and bool(table.night_id or table.season) and not table.highlight


def _event_of(work: UnitOfWork, table: Table, *, but: LedgerEntry | None = None) -> Event | None:
    """Return the running event that a table plays in, or None if its event is over.

    A table with no event joins its night's, or starts one.
    """
    if not (event := linked_event(table)):
        event = likely_event(table) or _new_tournament(table)
        link_table(work, table, event, but)
        _finish_by_itself(work, table, event)
    return event if event.is_running else None


def _new_tournament(table: Table) -> Event:
    club = table.club
    if table.night is None:
        first = table.hands.select_related("hand__night").order_by("number").first()
        table.night = (
            first.hand.night if first else night_on(club=club, day=club.night_of(timezone.now()))
        )
        table.save(update_fields=["night"])
    event = Event(club=club, night=table.night, kind=EventKind.TOURNAMENT, currency=club.currency)
    if table.season:
        event.name, event.season = table.name[:90], season_for(club, table.season, event)
    else:
        event.season = likely_season(club, event.date, cash=False)
    give_unused_name(event)
    return event


def _finish_by_itself(work: UnitOfWork, table: Table, event: Event) -> None:
    """Finish the event of a dealt table that has a season, once one player is left."""
    if table.season and table.is_dealt:
        finish_if_won(work, event)


def _without_rebuyers(said: PlayersEliminated, event: Event) -> PlayersEliminated:
    """Leave in whoever bought chips at a directed table during the hand that they lost."""
    if not (said.table.is_directed and said.eliminations):
        return said
    game = steps.play_tournament(steps_of(event))
    owed = chips_owed(event, game)
    owed.update({str(each.player_id): each.stack for each in sittings(said.table)})
    return replace(
        said, eliminations=[out for out in said.eliminations if not owed[str(out.player_id)]]
    )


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
    named = list({pk: None for out in said.eliminations for pk in (out.player_id, *out.by[:1])})
    ids = dict(zip(named, _ids_in_log(named, log), strict=True))
    return Step(
        steps.OUT,
        players=[ids[out.player_id] for out in said.eliminations],
        by=[ids[out.by[0]] if out.by else None for out in said.eliminations],
        stacks=[out.stack for out in said.eliminations],
        hand=str(said.hand.public_id),
        table=str(said.table.pk),
        round=said.round,
    )


def _ids_in_log(ids: Sequence[UUID], log: Sequence[Step]) -> list[str]:
    """Return each player's id as the log has it, which differs after a merge."""
    players = Player.objects.in_bulk(ids)
    return ids_as_stored([players[pk] for pk in ids], (p for step in log for p in step.players))
