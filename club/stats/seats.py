"""Reads stored seat rows, and says what each adds to the sums."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from club.hands.models import HandPlayer
from poker.history.verdict import UNSUPPORTED
from poker.stats import RUN_OUT
from poker.stats.sums import holdem_digits, luck_digits, other_game_digits


class CountedSeat(NamedTuple):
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


_NOT_OF_HAND = {name: name for name in ("player_id", "net", "flags", "luck")} | {
    "night": "hand__night__date"
}
_COLUMNS = [_NOT_OF_HAND.get(name, f"hand__{name}") for name in CountedSeat._fields]


def counted_seats() -> QuerySet[HandPlayer]:
    return HandPlayer.objects.filter(hand__counted=True, player__isnull=False)


def seat_rows(seats: QuerySet[HandPlayer]) -> Iterator[CountedSeat]:
    return map(CountedSeat._make, seats.values_list(*_COLUMNS).iterator())


def digits_of(hand: Any, seat: Any) -> int:
    """Return a seat's sums, given a Hand and a HandPlayer, or a CountedSeat as both."""
    if hand.audit == UNSUPPORTED:
        return other_game_digits(seat.net)
    marks = seat.flags
    digits = holdem_digits(marks, seat.net, hand.big_blind, hand.highlight, hand.estimated)
    if marks & RUN_OUT and not hand.estimated:
        digits += luck_digits(getattr(seat, "luck", None) or 0)
    return digits
