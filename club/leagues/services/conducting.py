"""Runs a dealt tournament: opens its tables, moves its players, deals, and finishes it.

Everything follows from the event's log, its clock and the tables' deadlines, so any of this may
run twice, or late. Between knockouts a table deals with only its own lock. After a change, and
for as long as any table waits for another, all of them are locked and looked at together.
"""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from club.leagues.models import Event, EventTable
from club.leagues.selectors.clock import BlindClock, clock_of
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.prizes import paid_places
from club.leagues.selectors.tables import directed_tables
from club.leagues.services.directed_tables import Catchup, lock_directed_tables
from club.leagues.services.running import finish_if_won, write_log
from club.leagues.services.steps import LOT
from club.leagues.services.tables import open_directed_table
from club.leagues.services.unit_of_work import UnitOfWork, writing
from club.members.models import ChangeType
from club.members.services.changes import record_change
from club.tables.models import Table
from club.tables.selectors import hand_in_play
from club.tables.services.auto_deals import deal_by_itself, pause_for
from club.tables.services.directing import take_blinds
from club.tables.services.locking import lock_tables, mark_changed
from club.tables.services.schedule import is_between_deals, is_due, schedule_deal, set_next_deal
from poker.league.scoring import steps
from poker.league.tournament import balancing
from poker.league.tournament.clock import RUNNING, SECOND


def deal_next(table_id: UUID) -> None:
    """Deal at one of a tournament's tables, if its next hand is due."""
    with transaction.atomic():
        table = lock_tables([table_id]).get(table_id)
        if table is None or not is_due(table):
            return
        event = Event.objects.defer("log").get(tables=table_id)
        if not event.needs_conducting:
            _deal_or_wait(table, clock_of(event))
            return
    conduct(event.pk)


def conduct(event_id: UUID) -> None:
    """Do all that a dealt tournament is waiting for."""
    event = (
        Event.objects.select_related("club", "night")
        .filter(pk=event_id, needs_conducting=True)
        .first()
    )
    if event is None:
        return
    _open_tables(event)
    with transaction.atomic():
        links = directed_tables(event_id)
        tables = lock_directed_tables(links)
        with writing(event.club) as work:
            event.refresh_from_db()
            is_steady = event.is_running and _play_on(work, Catchup(event, links, tables))
            if not event.is_running:
                tables.close_all()
                is_steady = all(table.is_closed for table in tables.tables.values())
                tables.save()
            # A hand that ended as it was dealt may have changed the event again.
            as_read = Event.objects.filter(pk=event_id, next_number=event.next_number)
            as_read.update(needs_conducting=not is_steady)


@transaction.atomic
def pause_after_failure(event_id: UUID, error: Exception) -> None:
    """Pause the tables of a tournament that cannot be conducted. Resuming one tries again."""
    for table in lock_tables(link.table_id for link in directed_tables(event_id).values()).values():
        pause_for(table, error)


def _open_tables(event: Event) -> None:
    """Open the tables that the seating has and the server lacks, holding no other table's lock."""

    def missing() -> list[int]:
        numbers = steps.play_tournament(steps_of(event)).seating.counts().keys()
        return sorted(numbers - directed_tables(event.pk).keys()) if event.is_running else []

    if missing():
        with writing(event.club):
            event.refresh_from_db()
            for number in missing():
                table = open_directed_table(event, number)
                EventTable.objects.create(table=table, event=event, number=number)


def _play_on(work: UnitOfWork, catchup: Catchup) -> bool:
    """Move, deal or finish. Say whether each table can go on by itself from here."""
    event, tables, game = catchup.event, catchup.tables, catchup.game
    if not game.seating.is_drawn or (game.is_won and finish_if_won(work, event)):
        return True
    # Nobody may be sent to a table that is not locked. The entry that needs it conducts again.
    if (game.seating.counts().keys() | directed_tables(event.pk).keys()) - tables.tables.keys():
        return False
    catchup.run()
    _balance(work, catchup)
    tables.set_clocks(event.action_clock, event.time_bank, event.deal_delay)
    to_move, seating, clock = tables.out_of_place(catchup.places), game.seating, clock_of(event)
    # A table that somebody has yet to leave would only deal them in again.
    held = {tables.number_of(player) for player in to_move}
    if to_move and len(seating.counts()) == 1:
        held |= seating.counts().keys()
    held |= {
        number for number in seating.counts() if balancing.is_too_short_to_play(seating, number)
    }
    tables.close_empty(but=seating.counts())
    if tables.save():
        record_change(event.club_id, ChangeType.EVENT_CHANGED, event=event.pk)
    in_play = [live for table in tables.tables.values() if (live := hand_in_play(table))]
    is_hand_for_hand = balancing.is_hand_for_hand(seating, paid_places(event, game))
    is_in_step = is_hand_for_hand or any(live.round for live in in_play)
    idle = [tables.tables[n] for n in tables.between_hands() if n in seating.counts()]
    ready = [table for table in idle if not is_between_deals(table)]
    waits_for_all = is_in_step and bool(in_play or to_move or len(ready) < len(idle))
    round = event.next_number if is_hand_for_hand else 0
    for number, table in tables.tables.items():
        if table in ready and (waits_for_all or number in held):
            set_next_deal(table, None)
        elif table in ready:
            _deal_or_wait(table, clock, round)
    # To resume the clock asks for the conductor again.
    is_at_rest = not (in_play or (clock and clock.reading.state == RUNNING))
    return not to_move and (is_at_rest or not (is_in_step or seating.due_moves()))


def _balance(work: UnitOfWork, catchup: Catchup) -> None:
    """Make the due moves whose tables are between hands (R28)."""
    tables, moves = catchup.tables, []
    big_blinds = {number: table.last_big_blind for number, table in tables.tables.items()}
    # Whoever is still on the way to a table could not take the big blind at another in time.
    places = catchup.places
    awaiting = {places[player][0] for player in tables.out_of_place(places) if player in places}
    sources = {*tables.between_hands()} - awaiting
    while move := balancing.next_move(catchup.game.seating, big_blinds, sources, LOT):
        moves.append(steps.Step(steps.MOVE, [move.player], seats=[move]))
        steps.take(catchup.game, moves[-1])
    if moves:
        write_log(work, catchup.event, [*catchup.log, *moves])
        catchup.run()


def _deal_or_wait(table: Table, clock: BlindClock | None, round: int = 0) -> None:
    """Deal at the clock's level. A break starts at each table when its hand ends (R38)."""
    if clock is None or clock.reading.state != RUNNING:
        set_next_deal(table, None)
    elif not clock.level.is_break:
        take_blinds(table, clock.level)
        deal_by_itself(table, round=round, blinds_rise=clock.next_level is not None)
    elif not table.deals_by_itself:
        set_next_deal(table, None)
    elif not _waits_for(table, clock.reading.left / SECOND):
        schedule_deal(table, clock.reading.left / SECOND)
        mark_changed(table)


def _waits_for(table: Table, seconds: float) -> bool:
    """Say whether a table's deal is set for about so many seconds from now already."""
    at = table.next_deal_at
    return (
        at is not None
        and not is_due(table)
        and abs((at - timezone.now()).total_seconds() - seconds) < 1
    )
