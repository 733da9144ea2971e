"""Tells who had to go where at each step of a tournament, and why."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from poker.league.scoring import steps
from poker.league.scoring.seating import Seated
from poker.league.scoring.steps import Step
from poker.league.scoring.tournament import Tournament

DRAW: Final = "draw"
ENTRY: Final = "entry"
MOVE: Final = "move"
BROKEN_TABLE: Final = "broken_table"
FINAL_TABLE: Final = "final_table"
CAUSES: Final = (DRAW, ENTRY, MOVE, BROKEN_TABLE, FINAL_TABLE)


class SeatChange(NamedTuple):
    """The seats that were taken in one step of a log."""

    step: int
    """The step's index in the log."""
    cause: str
    broken_tables: list[int]
    moves: list[tuple[Seated | None, Seated]]
    """Each player's seat before, if they had one, and after."""


def seat_changes(log: Sequence[Step]) -> Iterator[SeatChange]:
    """Yield a change for each step in which anyone took a seat, earliest first."""
    game = Tournament()
    for at, step in enumerate(log):
        before = dict(game.seating.seats) if step.seats else {}
        steps.take(game, step)
        if step.seats:
            tables = game.seating.counts().keys()
            broken = sorted({seated.table for seated in before.values()} - tables)
            moves = [(before.get(seated.player), seated) for seated in step.seats]
            yield SeatChange(at, _cause(step, len(tables)), broken, moves)


def _cause(step: Step, tables_left: int) -> str:
    if step.type == steps.DRAW:
        return DRAW
    if step.type in (steps.CHECK_IN, steps.REBUY):
        return ENTRY
    if step.type in (steps.MOVE, steps.SWAP):
        return MOVE
    return FINAL_TABLE if tables_left == 1 else BROKEN_TABLE
