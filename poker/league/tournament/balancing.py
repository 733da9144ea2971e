"""Who moves to balance the tables, and to which seat, where the blinds' places are known (R28)."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from poker.league.scoring.seating import Seating


class NamedMove(NamedTuple):
    """A move that is due. Its player and seat are None where a table's blinds are not known."""

    from_table: int
    to_table: int
    player: str | None
    seat: int | None


def named_moves(seating: Seating, big_blinds: Mapping[int, int | None]) -> list[NamedMove]:
    """Return the moves that are due, given the seat that last had the big blind at each table.

    The player due for the next big blind goes to the open seat that meets it soonest. The seat
    that last had it, which has the small blind next, comes last of all.
    """
    players = {
        table: {s.seat: s.player for s in seated} for table, seated in seating.tables().items()
    }
    open_seats = {table: seating.open_seats(table) for table in players}
    moves = []
    for from_table, to_table in seating.due_moves():
        player = seat = None
        if big_blind := big_blinds.get(from_table):
            player = players[from_table].pop(_first_after(big_blind, players[from_table]))
        if big_blind := big_blinds.get(to_table):
            seat = _first_after(big_blind, open_seats[to_table])
            open_seats[to_table].remove(seat)
        moves.append(NamedMove(from_table, to_table, player, seat))
    return moves


def seat_to_move_to(open_seats: Collection[int], big_blind: int) -> int | None:
    """Return the open seat that meets the big blind soonest, or None if the table is full."""
    return _first_after(big_blind, open_seats) if open_seats else None


def _first_after(seat: int, seats: Collection[int]) -> int:
    return min(seats, key=lambda other: (other <= seat, other))
