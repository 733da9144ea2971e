"""Who sits where in a tournament, and which moves would balance its tables (R28)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from poker.league.scoring.errors import LeagueError


class Seated(NamedTuple):
    """A player in a seat. Tables and seats are numbered from 1."""

    player: str
    table: int
    seat: int


class DueMove(NamedTuple):
    """A move that balancing needs. The player due for the next big blind makes it (R28)."""

    from_table: int
    to_table: int


class Seating:
    """The seats of those still in. A table exists for as long as somebody sits at it.

    `size` is the number of seats at a table, and 0 before the draw. `names` gives the players'
    names, for the messages of refusals. A refused change changes nothing.
    """

    def __init__(self, size: int = 0, names: Mapping[str, str] | None = None) -> None:
        self.size = size
        self._names = names or {}
        self.seats: dict[str, Seated] = {}
        self.last_seats: dict[str, Seated] = {}
        """Where each player who is out last sat."""

    @property
    def is_drawn(self) -> bool:
        return self.size > 0

    def counts(self) -> Counter[int]:
        """Return the number of players at each table."""
        return Counter(seated.table for seated in self.seats.values())

    def tables(self) -> dict[int, list[Seated]]:
        """Return each table's players, in the order of the tables and their seats."""
        tables: dict[int, list[Seated]] = {}
        for seated in sorted(self.seats.values(), key=lambda each: (each.table, each.seat)):
            tables.setdefault(seated.table, []).append(seated)
        return tables

    def open_seats(self, table: int) -> list[int]:
        taken = {seated.seat for seated in self.seats.values() if seated.table == table}
        return [seat for seat in range(1, self.size + 1) if seat not in taken]

    def seat(self, moves: Sequence[Seated]) -> None:
        """Seat or move several players at once, so that one may take the seat of another."""
        if not moves:
            return
        seats = self.seats | {move.player: move for move in moves}
        moving = {move.player for move in moves}
        holders = {(s.table, s.seat): s.player for s in seats.values() if s.player not in moving}
        for player, table, seat in moves:
            if not 1 <= seat <= self.size:
                message = f"A table has seats 1 to {self.size}."
                raise LeagueError("no_such_seat", message, field="seat")
            if (holder := holders.setdefault((table, seat), player)) != player:
                name = self._names.get(holder, holder)
                message = f"Seat {seat} at table {table} is taken by {name}."
                raise LeagueError("seat_taken", message, field="seat")
        self.seats = seats

    def leave(self, player: str) -> None:
        if player in self.seats:
            self.last_seats[player] = self.seats.pop(player)

    def due_moves(self) -> list[DueMove]:
        """Return the fewest moves that leave no two tables differing by two players."""
        counts, moves = self.counts(), []
        while counts and max(counts.values()) - min(counts.values()) > 1:
            # The highest table breaks first, so whoever is moved to it soon moves again.
            fullest = max(counts, key=lambda table: (counts[table], table))
            shortest = min(counts, key=lambda table: (counts[table], table))
            counts[fullest] -= 1
            counts[shortest] += 1
            moves.append(DueMove(fullest, shortest))
        return moves

    def tables_needed(self, players: int) -> int:
        """Return the fewest tables that hold this many players."""
        return -(-players // self.size)
