"""Stored seat rows, and what each adds to the sums."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from club.hands.models import HandPlayer
from poker.history.verdict import UNSUPPORTED
from poker.stats import RUN_OUT
from poker.stats.sums import holdem_digits, luck_digits, other_game_digits


class Played(NamedTuple):
    """The columns of a HandPlayer and of its Hand that statistics are made of."""

    player_id: UUID
    net: int
    flags: int
    luck: int | None
    audit: str
    currency: str
    tournament: bool
    size: int
    big_blind: int
    highlight: bool
    estimated: bool
    public_id: UUID
    night: date


_OF_HAND = Played._fields[Played._fields.index("audit") : -1]
_COLUMNS = [f"hand__{name}" if name in _OF_HAND else name for name in Played._fields[:-1]]


def counted_seats() -> QuerySet[HandPlayer]:
    return HandPlayer.objects.filter(hand__counted=True, player__isnull=False)


def played(seats: QuerySet[HandPlayer]) -> Iterator[Played]:
    return map(Played._make, seats.values_list(*_COLUMNS, "hand__night__date").iterator())


def digits_of(hand: Any, seat: Any) -> int:
    """Takes a Hand and a HandPlayer, or anything with their attributes."""
    if hand.audit == UNSUPPORTED:
        return other_game_digits(seat.net)
    marks = seat.flags
    digits = holdem_digits(marks, seat.net, hand.big_blind, hand.highlight, hand.estimated)
    if marks & RUN_OUT and not hand.estimated:
        digits += luck_digits(getattr(seat, "luck", None) or 0)
    return digits
