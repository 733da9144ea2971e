"""Hands and seats as plain tuples, since building models would slow an import."""

import uuid
from datetime import datetime
from typing import NamedTuple


class HandRow(NamedTuple):
    """The columns of a Hand that follow from its file alone. `PlacedRow` has the others."""

    public_id: uuid.UUID
    club_id: uuid.UUID
    started_at: datetime
    is_dated: bool
    status: str
    next_number: int
    log: str
    size: int
    big_blind: int
    tournament: bool
    highlight: bool
    estimated: bool
    site: str
    number: str
    number_is_global: bool
    table_name: str
    table_size: int
    tournament_id: str
    currency: str
    places: dict[str, int] | None
    level: int
    buy_in: list[int | str] | None
    audit: str
    counted: bool
    pot: int
    flags: int
    holdings: str
    luck_pending: bool
    variant: str


class PlacedRow(NamedTuple):
    """The columns of a Hand that depend on what the club has stored."""

    id: int
    key: int
    night_id: uuid.UUID
    labels: dict[str, str] | None


class SeatRow(NamedTuple):
    """The columns that an import fills of a HandPlayer."""

    hand_id: int
    player_id: uuid.UUID | None
    seat: int
    place: int
    net: int | None
    flags: int
