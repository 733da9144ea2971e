"""Chooses seats: the draw, late entries, broken tables and single moves (R36, R37).

Each function returns the seats to take, and changes nothing.
"""

from collections.abc import Iterable, Sequence
from itertools import count, islice
from random import Random

from poker.league.scoring.errors import LeagueError
from poker.league.scoring.seating import Seated, Seating


def draw_seats(players: Sequence[str], size: int, random: Random) -> list[Seated]:
    """Seat everyone at random, evenly over the fewest tables (R36)."""
    empty = Seating(size)
    return _fill(empty, players, range(1, empty.tables_needed(len(players)) + 1), random)


def seat_entrants(seating: Seating, players: Sequence[str], random: Random) -> list[Seated]:
    """Seat late entries at the shortest tables, opening new ones if the others are full (R36)."""
    tables = seating.counts()
    missing = seating.tables_needed(len(seating.seats) + len(players)) - len(tables)
    opened = islice((number for number in count(1) if number not in tables), max(missing, 0))
    return _fill(seating, players, [*tables, *opened], random)


def seat_to_return_to(seating: Seating, player: str) -> Seated | None:
    """Return the seat that a player left before a rebuy, if it is open and unbalances nothing."""
    last, counts = seating.last_seats.get(player), seating.counts()
    if last is None or last.table not in counts or counts[last.table] > min(counts.values()):
        return None
    return last if last.seat in seating.open_seats(last.table) else None


def break_spare_tables(seating: Seating, random: Random) -> list[Seated]:
    """Break every table that the others have room for, the highest numbers first (R37)."""
    tables = sorted(seating.counts())
    kept = tables[: seating.tables_needed(len(seating.seats))]
    return _gather_at(kept, seating, random) if kept != tables else []


def break_table(seating: Seating, table: int, random: Random) -> list[Seated]:
    """Break the table of the director's choice, or raise LeagueError if there is no room."""
    _require_table(seating, table, "table")
    kept = sorted(seating.counts().keys() - {table})
    if len(kept) < seating.tables_needed(len(seating.seats)):
        message = f"The other tables have no room for table {table}'s players."
        raise LeagueError("no_room", message, field="table")
    return _gather_at(kept, seating, random)


def move_to(seating: Seating, player: str, table: int, seat: int | None, random: Random) -> Seated:
    """Move a player to a table: to the seat that is named, or else to an open one by lot."""
    _require_table(seating, table, "to_table")
    now = seating.seats[player]
    if now.table == table and seat in (None, now.seat):
        message = f"That player already sits in seat {now.seat} at table {table}."
        raise LeagueError("already_there", message, field="to_table")
    if seat is None and not seating.open_seats(table):
        raise LeagueError("table_full", f"Table {table} has no open seat.", field="to_table")
    return Seated(player, table, seat or random.choice(seating.open_seats(table)))


def _gather_at(tables: Sequence[int], seating: Seating, random: Random) -> list[Seated]:
    """Bring everyone to these tables. If that is only one, it is drawn afresh (R37)."""
    if len(tables) == 1:
        return _fill(Seating(seating.size), list(seating.seats), tables, random)
    moving = [seated.player for seated in seating.seats.values() if seated.table not in tables]
    return _fill(seating, moving, tables, random)


def _fill(
    seating: Seating, players: Sequence[str], tables: Iterable[int], random: Random
) -> list[Seated]:
    """Let each player, in a random order, draw among the open seats of the shortest tables."""
    open_seats = {table: seating.open_seats(table) for table in sorted(tables)}
    taken = []
    for player in random.sample(players, len(players)):
        most = max(map(len, open_seats.values()))
        table = random.choice([table for table, seats in open_seats.items() if len(seats) == most])
        taken.append(Seated(player, table, open_seats[table].pop(random.randrange(most))))
    return sorted(taken, key=lambda seated: (seated.table, seated.seat))


def _require_table(seating: Seating, table: int, field: str) -> None:
    if table not in seating.counts():
        raise LeagueError("no_such_table", f"Table {table} is not in play.", field=field)
