"""A table's settings in requests and answers. They follow the fields of the model."""

from typing import Any

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.typed_dicts import serializer_for
from club.tables.models import Table, amount_names, setting_names
from club.tables.payloads import TableStateJson
from poker.engine.rules import BETTING_STRUCTURES, HOUSE_RULES
from poker.engine.variants import VARIANTS
from poker.table.rotation import MAX_LENGTH, MAX_STEPS

# For the settings of which a program's author needs to know more than the page says.
_NOTES = {
    "mode": "Who deals: the server, or real hands.",
    "variant": "By default `holdem`. With a `rotation`, that of its first step.",
    "betting": "By default no-limit, although pot-limit is usual in Omaha (R31).",
    "size": "By default 10, or as many as the deck serves (R31).",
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


class RotationStepSerializer(Serializer):
    """One game of a rotation, which lasts either so many `hands` or so many `orbits`."""

    variant = serializers.ChoiceField(list(VARIANTS))
    betting = serializers.ChoiceField(
        BETTING_STRUCTURES, required=False, help_text="By default the table's."
    )
    hands = serializers.IntegerField(required=False, min_value=1, max_value=MAX_LENGTH)
    orbits = serializers.IntegerField(required=False, min_value=1, max_value=MAX_LENGTH)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A PATCH makes every field optional, also here.
        if "variant" not in attrs:
            raise serializers.ValidationError({"variant": "Say what is played."}, "required")
        if ("hands" in attrs) == ("orbits" in attrs):
            raise serializers.ValidationError({"hands": "Give either `hands` or `orbits`."})
        return attrs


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
    rotation = RotationStepSerializer(  # type: ignore[call-arg]
        many=True,
        required=False,
        max_length=MAX_STEPS,
        help_text="The games that it plays in turn (R35), or none.",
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
    rotation = RotationStepSerializer(many=True)

    class Meta:
        model = Table
        fields = setting_names()
        extra_kwargs = {name: {"required": True} for name in fields}

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | serializer_for(TableStateJson)().get_fields()


class TablesQuery(Serializer):
    is_closed = serializers.BooleanField(required=False)
