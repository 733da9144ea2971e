"""The requests and answers about seats and their chips."""

from api.base import Serializer
from api.fields import AmountField, TextField
from api.tables.serializers.fields import flag, seat_number
from api.typed_dicts import serializer_for
from club.tables import payloads

SittingSerializer = serializer_for(payloads.SittingJson)
SeatTokenSerializer = serializer_for(payloads.SeatTokenJson)
SittingResultSerializer = serializer_for(payloads.SittingResultJson)
LedgerEntrySerializer = serializer_for(payloads.LedgerEntryJson)


class SeatInput(Serializer):
    seat = seat_number()
    player = TextField(required=False, help_text="Leave it out to sit down yourself.")
    stack = AmountField(
        required=False,
        help_text="By default the table's. One who returns to a tournament gets their own.",
    )
    waits_for_big_blind = flag("Wait for the big blind rather than post (R26).")


class SeatChangeInput(Serializer):
    is_away = flag("Sit out, or return.")
    waits_for_big_blind = flag("Wait for the big blind rather than post (R25).")
    straddles = flag("Straddle whenever the table allows it (R14).")


class RebuyInput(Serializer):
    amount = AmountField(required=False, help_text="By default the table's stack.")


class RecountInput(Serializer):
    stack = AmountField()
