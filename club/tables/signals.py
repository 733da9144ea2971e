"""What this app announces about a table, inside the transaction that changes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from club.hands.models import Hand
from club.tables.models import LedgerEntry, Table


class EliminatedPlayer(NamedTuple):
    """A player who lost their last chip, and those who won it."""

    player_id: UUID
    stack: int
    """At the start of the hand. The larger finishes higher, and equal ones tie (R27)."""
    by: tuple[UUID, ...]


@dataclass(frozen=True)
class PlayersEliminated:
    """A tournament's hand put these players out, the lowest finisher first.

    It is sent again after an undo, a correction or a void, and then replaces what was said before.
    """

    table: Table
    hand: Hand
    eliminations: Sequence[EliminatedPlayer]
    round: int = 0
    """As `LiveHand.round`."""


@dataclass(frozen=True)
class ChipsMoved:
    """Chips came to a table or left it, as this entry of its ledger says."""

    table: Table
    entry: LedgerEntry


@dataclass(frozen=True)
class TableAttached:
    """A table was given a night, a season or an event, or lost one."""

    table: Table
    event_id: UUID | None = None
    """The event that was named for it, if one was."""


@dataclass(frozen=True)
class DirectedHandChanged:
    """A hand began, ended or was amended at a recorded table that its tournament directs."""

    table: Table


@dataclass(frozen=True)
class DealScheduled:
    """A table's next hand is due in so many seconds, as its `next_deal_at` says."""

    table: Table
    seconds: float
