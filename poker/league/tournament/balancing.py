"""Who moves to balance the tables, and to which seat, where the blinds' places are known (R28)."""

from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple

from poker.league.scoring.seating import Seated, Seating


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


def next_move(
    seating: Seating,
    big_blinds: Mapping[int, int | None],
    between_hands: Collection[int],
    random: Random,
) -> Seated | None:
    """Return a due move that can be made now, from a fullest table that is between hands.

    Where no hand has been dealt yet, the player or the seat goes by lot.
    """
    counts, due = seating.counts(), seating.due_moves()
    fullest = [
        table for table in between_hands if due and counts[table] == counts[due[0].from_table]
    ]
    if not fullest:
        return None
    source, target = max(fullest), due[0].to_table
    players = {seated.seat: seated.player for seated in seating.tables()[source]}

    def choose(seats: Collection[int], table: int) -> int:
        big_blind = big_blinds.get(table)
        return _first_after(big_blind, seats) if big_blind else random.choice(sorted(seats))

    return Seated(
        players[choose(players, source)], target, choose(seating.open_seats(target), target)
    )


def is_too_short_to_play(seating: Seating, table: int) -> bool:
    """Say whether a table waits for players, being three or more short of the fullest."""
    counts = seating.counts()
    return counts[table] <= max(counts.values(), default=0) - 3


def is_hand_for_hand(seating: Seating, paid_places: int) -> bool:
    """Say whether one more elimination reaches the prizes or the final table (R39)."""
    return len(seating.counts()) > 1 and len(seating.seats) - 1 in (paid_places, seating.size)


def seat_to_move_to(open_seats: Collection[int], big_blind: int) -> int | None:
    """Return the open seat that meets the big blind soonest, or None if the table is full."""
    return _first_after(big_blind, open_seats) if open_seats else None


def _first_after(seat: int, seats: Collection[int]) -> int:
    return min(seats, key=lambda other: (other <= seat, other))
