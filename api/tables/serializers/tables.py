"""A table's settings in requests and answers. They follow the fields of the model."""

from typing import Any

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.typed_dicts import serializer_for
from club.tables.models import Table, amount_names, setting_names
from club.tables.payloads import TableStateJson
from poker.engine.rules import HOUSE_RULES

# For the settings of which a program's author needs to know more than the page says.
_NOTES = {
    "mode": "Who deals: the server, or real hands.",
    "currency": "By default the club's.",
    "small_blind": "By default half the big blind, or 5.",
    "big_blind": "By default twice the small blind.",
    "stack": "The usual buy-in. By default 625.",
    "chip": "The smallest: 5, or what the stakes need (R18).",
    "clock": "Seconds a turn; 0 for none.",
    "dead_button": "A tournament has it anyway (R24).",
    "new_players_post": "On by default (R26).",
    "tokens_deal": "Whether a seat token may ask for the next hand.",
    "auto_deal": "It deals whenever it can, and two timeouts in a row sit a player out.",
    "min_buy_in": "0 for no limit.",
    "max_buy_in": "The most that a stack may be made up to; 0 for no limit.",
    "is_paused": "It deals no hand by itself until this is false again.",
    "is_closed": "Closing cashes everyone out.",
}


class _Settings(serializers.ModelSerializer[Table]):
    def build_standard_field(self, field_name: str, model_field: Any) -> tuple[Any, Any]:
        kind, options = super().build_standard_field(field_name, model_field)
        if field_name in _NOTES:
            options["help_text"] = _NOTES[field_name]
        if field_name in amount_names():
            # The model's limits are those of a column of hundredths.
            del options["min_value"], options["max_value"]
            return AmountField, options
        return TextField if kind is serializers.CharField else kind, options


class TableInput(_Settings):
    house_rules = serializers.ListField(
        child=serializers.ChoiceField(HOUSE_RULES), required=False, max_length=len(HOUSE_RULES)
    )
    night = serializers.UUIDField(
        required=False, allow_null=True, help_text="By default, each hand's is when it is dealt."
    )

    season = serializers.UUIDField(
        required=False, allow_null=True, help_text="Its results then count there by themselves."
    )
    event = serializers.UUIDField(
        required=False, allow_null=True, help_text="The live tournament that it plays in."
    )

    class Meta:
        model = Table
        fields = [*(name for name in setting_names() if name != "is_closed"), "event"]
        extra_kwargs = {"currency": {"required": False}}


class TableChangeInput(TableInput):
    class Meta(TableInput.Meta):
        fields = [*setting_names(), "event"]


class TableSerializer(_Settings):
    """A table's settings, its seats and its latest hand."""

    house_rules = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Table
        fields = setting_names()
        extra_kwargs = {name: {"required": True} for name in fields}

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | serializer_for(TableStateJson)().get_fields()


class TablesQuery(Serializer):
    is_closed = serializers.BooleanField(required=False)
