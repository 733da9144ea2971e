"""Keeps events and standings in step with tables, hands and merges, without ever stopping play."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from uuid import UUID

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Problem
from club.hands.models import Hand, Night
from club.leagues import access
from club.leagues.models import Event, EventKind, Status
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.seasons import likely_season
from club.leagues.selectors.tables import event_of_table, ever_seated, tournaments_of
from club.leagues.services.events import give_unused_name, save_results_from_hands
from club.leagues.services.players import ids_as_stored
from club.leagues.services.running import write_log
from club.leagues.services.unit_of_work import UnitOfWork, writing
from club.members.models import Club, Player
from club.tables.models import Table
from club.tables.services.tables import change_table
from club.tables.signals import EliminatedPlayer
from poker.league.scoring import steps
from poker.league.scoring.steps import Step

logger = logging.getLogger(__name__)


@contextmanager
def _writing_or_warning(club: Club) -> Iterator[UnitOfWork]:
    """Write to the league, but log a refusal as a warning instead of raising it."""
    try:
        with writing(club) as work:
            yield work
    except Problem as problem:
        logger.warning("The league of %s was left as it was: %s", club.slug, problem.detail)


@transaction.atomic
def attach_table(*, caller: Caller, night: Night, table_id: UUID) -> None:
    """Attach a table to a night, and check in those who already sit at a tournament table."""
    access.require_scorekeeper(caller, night.club)
    table = change_table(caller=caller, table_id=table_id, settings={"night": night.pk})
    if table.is_tournament:
        with _writing_or_warning(night.club) as work:
            if event := _tournament_of(table, night):
                write_log(work, event, _log_with_seated(event, table))


def record_seat(*, table: Table, night: Night, player_id: UUID, step: str) -> None:
    """Record a check-in, re-entry or rebuy at a tournament table in the table's event."""
    with _writing_or_warning(night.club) as work:
        if event := _tournament_of(table, night):
            log = _log_with_seated(event, table, but=player_id if step == steps.CHECK_IN else None)
            new = Step(step, _ids_in_log([player_id], log), table=str(table.pk))
            write_log(work, event, steps.possible([*log, new]))


def record_eliminations(
    *, table: Table, night: Night, hand: Hand, eliminations: Sequence[EliminatedPlayer]
) -> None:
    """Record a hand's eliminations in its table's event, in place of any that it had before."""
    hand_id = str(hand.public_id)
    if not eliminations and not any(step.hand == hand_id for step in _all_steps(night)):
        return
    with _writing_or_warning(night.club) as work:
        if event := _tournament_of(table, night):
            log = _log_with_seated(event, table)
            new = Step(
                steps.OUT,
                players=_ids_in_log([out.player_id for out in eliminations], log),
                by=[next(iter(_ids_in_log(out.by, log)), None) for out in eliminations],
                stacks=[out.stack for out in eliminations],
                hand=hand_id,
                table=str(table.pk),
            )
            at = next((at for at, step in enumerate(log) if step.hand == hand_id), len(log))
            write_log(work, event, steps.possible([*log[:at], new, *log[at + 1 :]]))


def _all_steps(night: Night) -> Iterator[Step]:
    return (step for event in night.events.all() for step in steps_of(event))


def _tournament_of(table: Table, night: Night) -> Event | None:
    """Return the event that a table plays in, or None if that event is over.

    A table that has no event yet gets a new one.
    """
    if event := event_of_table(table, tournaments_of(night)):
        return event if event.is_running else None
    club = night.club
    season = likely_season(club, night.date, cash=False)
    event = Event(club=club, night=night, season=season, kind=EventKind.TOURNAMENT)
    event.currency = club.currency
    give_unused_name(event)
    return event


def _log_with_seated(event: Event, table: Table, but: UUID | None = None) -> list[Step]:
    """Return the event's log, with a check-in for those who sat down before it knew the table."""
    log = steps_of(event)
    known = {player for step in log for player in step.players}
    seated = _ids_in_log([player for player in ever_seated(table) if player != but], log)
    missing = [player for player in dict.fromkeys(seated) if player not in known]
    return [*log, Step(steps.CHECK_IN, missing, table=str(table.pk))] if missing else log


def _ids_in_log(ids: Sequence[UUID], log: Sequence[Step]) -> list[str]:
    """Return each player's id as the log has it, which differs after a merge."""
    players = Player.objects.in_bulk(ids)
    return ids_as_stored([players[pk] for pk in ids], (p for step in log for p in step.players))


def refresh_cash_events(*, club_id: UUID, dates: Iterable[date]) -> None:
    """Work out again the cash events that follow these nights' hands, unless in a closed season."""
    from_hands = Event.objects.filter(club=club_id, from_hands=True)
    # This runs as each cash hand settles, so the cheapest question comes first.
    if not from_hands.exists():
        return
    derived = from_hands.filter(
        night__date__in=set(dates), status=Status.FINISHED, season__closed_at=None
    )
    for event in derived.select_related("club"):
        with _writing_or_warning(event.club) as work:
            event.refresh_from_db()
            if event.from_hands:
                save_results_from_hands(work, event)


def refresh_league(*, club: Club) -> None:
    """Work out the club's cash events and standings again. Closed seasons stay as they are."""
    dates = club.events.filter(from_hands=True).values_list("night__date", flat=True)
    refresh_cash_events(club_id=club.pk, dates=dates)
    for season_id in club.seasons.open().values_list("pk", flat=True):
        with _writing_or_warning(club) as work:
            work.edit_season(season_id)
