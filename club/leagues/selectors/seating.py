"""Reads who sits where in a tournament, with the moves that are due and those just made."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from club.leagues.models import Event
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.people import Labels, People, Person, people
from club.leagues.selectors.tables import directed_tables
from club.tables.models import Table
from poker.league.scoring.seating import Seating
from poker.league.scoring.steps import DRAW, play_tournament
from poker.league.tournament.balancing import named_moves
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


class MoveToMake(NamedTuple):
    """A move that is due. Where hands are recorded, R28 names its player and their new seat."""

    from_table: int
    to_table: int
    person: Person | None
    seat: int | None
    open_seats: list[int]


class SeatingPlan(NamedTuple):
    """A tournament's tables. It has none before the draw."""

    seats_per_table: int
    tables: list[SeatedTable]
    due: list[MoveToMake]
    latest: LatestMoves | None


def seating_of(event: Event, labels: Labels | None = None) -> SeatingPlan:
    log = steps_of(event)
    if not any(step.type == DRAW for step in log):
        return SeatingPlan(event.seats_per_table, [], [], None)
    game = play_tournament(log)
    seating = game.seating
    who = people(game.entries.keys() | seating.last_seats.keys(), labels)
    recorded = {number: link.table for number, link in directed_tables(event.pk).items()}
    ids = {number: table.pk for number, table in recorded.items()}
    tables = [
        SeatedTable(
            number, ids.get(number), [TakenSeat(each.seat, who[each.player]) for each in seated]
        )
        for number, seated in seating.tables().items()
    ]
    latest = None
    if changes := list(seat_changes(log)):
        step, cause, broken, moves = changes[-1]
        made = [
            PlayerMove(who[to.player], was and was.table, to.table, to.seat) for was, to in moves
        ]
        latest = LatestMoves(cause, len(log) - 1 - step, broken, made)
    due = _moves_to_make(seating, recorded, who)
    return SeatingPlan(seating.size, tables, due, latest)


def _moves_to_make(
    seating: Seating, recorded: Mapping[int, Table], who: People
) -> list[MoveToMake]:
    big_blinds = {number: table.last_big_blind for number, table in recorded.items()}
    return [
        MoveToMake(
            move.from_table,
            move.to_table,
            who.get(move.player or ""),
            move.seat,
            seating.open_seats(move.to_table),
        )
        for move in named_moves(seating, big_blinds)
    ]
