"""Reads who sits where in a tournament, with the moves that are due and those just made."""

from typing import NamedTuple
from uuid import UUID

from club.leagues.models import Event
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.people import Labels, Person, people
from poker.league.scoring.seating import DueMove
from poker.league.scoring.steps import DRAW, play_tournament
from poker.league.tournament.seat_changes import seat_changes


class TakenSeat(NamedTuple):
    seat: int
    person: Person


class SeatedTable(NamedTuple):
    """One table of a tournament. `table_id` is that of the table that records its hands."""

    number: int
    table_id: UUID | None
    seats: list[TakenSeat]


class PlayerMove(NamedTuple):
    """A player's way to a seat. One who had no seat before comes from no table."""

    person: Person
    from_table: int | None
    to_table: int
    seat: int


class LatestMoves(NamedTuple):
    """The latest step in which anyone took a seat. `cause` is one of `seat_changes.CAUSES`."""

    cause: str
    steps_ago: int
    broken_tables: list[int]
    moves: list[PlayerMove]


class SeatingPlan(NamedTuple):
    """A tournament's tables. It has none before the draw."""

    seats_per_table: int
    tables: list[SeatedTable]
    due: list[DueMove]
    latest: LatestMoves | None


def seating_of(event: Event, labels: Labels | None = None) -> SeatingPlan:
    log = steps_of(event)
    if not any(step.type == DRAW for step in log):
        return SeatingPlan(event.seats_per_table, [], [], None)
    game = play_tournament(log)
    seating = game.seating
    who = people(game.entries.keys() | seating.last_seats.keys(), labels)
    tables = [
        SeatedTable(number, None, [TakenSeat(each.seat, who[each.player]) for each in seated])
        for number, seated in seating.tables().items()
    ]
    latest = None
    if changes := list(seat_changes(log)):
        step, cause, broken, moves = changes[-1]
        made = [
            PlayerMove(who[to.player], was and was.table, to.table, to.seat) for was, to in moves
        ]
        latest = LatestMoves(cause, len(log) - 1 - step, broken, made)
    return SeatingPlan(seating.size, tables, seating.due_moves(), latest)
