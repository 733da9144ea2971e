"""Tables, the sittings at them, and the hands played there."""

from club.tables.models.hands import ActionRow, LiveHand, RowKind
from club.tables.models.seats import Entrant, LedgerEntry, Movement, Sitting
from club.tables.models.tables import Kind, Mode, Showdown, Table, amount_names, setting_names

__all__ = [
    "ActionRow",
    "Entrant",
    "Kind",
    "LedgerEntry",
    "LiveHand",
    "Mode",
    "Movement",
    "RowKind",
    "Showdown",
    "Sitting",
    "Table",
    "amount_names",
    "setting_names",
]
