"""What a table tells the rest of the club. Each is sent inside the writing transaction."""

from typing import NamedTuple
from uuid import UUID

from django.dispatch import Signal


class Elimination(NamedTuple):
    player_id: UUID
    stack: int
    """At the start of the hand. The larger finishes higher, and equal ones tie (R27)."""
    by: tuple[UUID, ...]


players_eliminated = Signal()
"""With `table`, `hand` and `eliminations`, the lowest finisher first.

It is sent again after an undo, a correction or a void, and then replaces what was said before.
"""

chips_moved = Signal()
"""With `table` and `entry`, a LedgerEntry."""

clock_started = Signal()
"""With `hand_id` and `seconds`."""
