"""Draws a running tournament's seats, and moves its players. Each of these is a step of its log."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from club.common.caller import Caller
from club.leagues import access
from club.leagues.models import Event
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.tables import directed_tables
from club.leagues.services.checks import require_live, require_tournament
from club.leagues.services.running import names_in, running, write_log
from club.leagues.services.setup import check_table_size
from club.leagues.services.steps import LOT, ids_in
from club.leagues.services.unit_of_work import UnitOfWork
from poker.league.scoring.steps import Step, play_tournament
from poker.league.scoring.tournament import Tournament
from poker.league.tournament import directing
from poker.league.tournament.balancing import seat_to_move_to


def draw_seats(
    *,
    caller: Caller,
    event: Event,
    seats_per_table: int | None = None,
    again: bool = False,
    number: int | None = None,
) -> None:
    """Draw seats for everyone who is in. A draw that was made stands, unless `again`."""
    with _adding_steps(caller, event, number, is_first_draw=not again) as (event, game, log):
        if again or not game.seating.is_drawn:
            event.seats_per_table = seats_per_table or event.seats_per_table
            check_table_size(event)
            log.append(directing.draw_step(game, event.seats_per_table, LOT))


def draw_if_undrawn(work: UnitOfWork, event: Event) -> None:
    log = steps_of(event)
    if not (game := play_tournament(log)).seating.is_drawn:
        write_log(work, event, [*log, directing.draw_step(game, event.seats_per_table, LOT)])


def move_player(
    *,
    caller: Caller,
    event: Event,
    players: Sequence[str],
    to_table: int,
    seat: int | None = None,
    number: int | None = None,
) -> None:
    """Move the one player named to a table, whether or not the move is due.

    Without a `seat`, a recorded table gives the one that R28 says, and any other draws one.
    """
    with _adding_steps(caller, event, number) as (event, game, log):
        link = directed_tables(event.pk).get(to_table)
        if not seat and link and (big_blind := link.table.last_big_blind):
            seat = seat_to_move_to(game.seating.open_seats(to_table), big_blind)
        log.append(directing.move_step(game, ids_in(event, log, players), to_table, seat, LOT))


def swap_seats(
    *, caller: Caller, event: Event, players: Sequence[str], number: int | None = None
) -> None:
    """Let two players take each other's seats."""
    with _adding_steps(caller, event, number) as (event, game, log):
        log.append(directing.swap_step(game, ids_in(event, log, players)))


def break_table(*, caller: Caller, event: Event, table: int, number: int | None = None) -> None:
    """Break the table with this number, if the others have room for its players."""
    with _adding_steps(caller, event, number) as (event, game, log):
        log.append(directing.break_step(game, table, LOT))


@contextmanager
def _adding_steps(
    caller: Caller, event: Event, number: int | None, *, is_first_draw: bool = False
) -> Iterator[tuple[Event, Tournament, list[Step]]]:
    """Yield a locked tournament with its state and its log, and then save that log."""
    access.require_scorekeeper(caller, event.club)
    require_tournament(event)
    if not is_first_draw:
        require_live(event)
    with running(event, number) as (work, event):
        log = steps_of(event)
        yield event, play_tournament(log, names_in(log)), log
        write_log(work, event, log)
