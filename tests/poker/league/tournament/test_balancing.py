"""Who moves, and to which seat, where the blinds' places are known (R28)."""

import pytest

from poker.league.scoring.seating import Seated, Seating
from poker.league.tournament.balancing import named_moves


def seating_of(*tables):
    seating = Seating(6)
    seating.seat(
        [Seated(f"{n}.{seat}", n, seat) for n, seats in enumerate(tables, 1) for seat in seats]
    )
    return seating


@pytest.mark.parametrize(
    ("big_blinds", "moves"),
    [
        ({1: 2, 2: 1}, [("1.3", 2), ("1.4", 3)]),
        ({1: 6, 2: 5}, [("1.1", 6), ("1.2", 2)]),
        ({1: 5, 2: 2}, [("1.6", 3), ("1.1", 5)]),  # seat 2 would have the small blind
        ({1: None}, [(None, None), (None, None)]),
    ],
)
def test_the_next_big_blind_goes_to_the_seat_that_meets_it_soonest(big_blinds, moves):
    seating = seating_of(range(1, 7), [1, 4])

    assert [(move.player, move.seat) for move in named_moves(seating, big_blinds)] == moves
