"""Starts, pauses and changes a tournament's blind clock."""

from club.common.caller import Caller
from club.common.errors import Conflict
from club.common.signals import send
from club.leagues import access
from club.leagues.models import Event
from club.leagues.selectors.clock import marks_of, now_in_milliseconds
from club.leagues.services.checks import require_tournament
from club.leagues.services.running import running
from club.leagues.services.seating import draw_if_undrawn
from club.leagues.signals import TournamentChanged
from club.leagues.stored import read_structure
from club.members.models import ChangeType
from club.members.services.changes import record_change
from poker.league.tournament import clock


def operate_clock(*, caller: Caller, event: Event, action: str, level: int | None = None) -> None:
    """Do one of `clock.ACTIONS`. Starting a dealt tournament draws its seats, and so deals.

    `level`, if given, must be the row that the clock is in, so that two taps on Next skip one
    level. The event keeps its number, since a pause makes no knockout stale.
    """
    access.require_scorekeeper(caller, event.club)
    require_tournament(event)
    with running(event, None) as (work, event):
        levels = read_structure(event.structure).levels
        if not levels:
            raise Conflict("This tournament has no levels, so it has no clock.", code="no_levels")
        marks, now = marks_of(event), now_in_milliseconds()
        if level not in (None, clock.read_clock(levels, marks, now).level):
            detail = "The clock is in another level by now, so this was not taken."
            raise Conflict(detail, code="out_of_date", field="level")
        if event.is_dealt and action in (clock.START, clock.RESUME):
            draw_if_undrawn(work, event)
        event.clock.append(clock.operate(levels, marks, action, now)._asdict())
        event.needs_conducting = event.is_dealt
        event.save(update_fields=["clock", "needs_conducting"])
        record_change(event.club_id, ChangeType.EVENT_CHANGED, event=event.pk)
        send(TournamentChanged(event=event))
