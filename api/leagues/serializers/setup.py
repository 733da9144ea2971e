"""A tournament's set-up: its structure, its table size and its prize rules."""

from typing import Any

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from api.leagues.serializers.base import count_field, number_field
from club.leagues.models import Event
from club.leagues.services.setup import PLAIN_SETTINGS
from club.leagues.stored import read_prize_rules, read_structure
from club.members.services.clubs import MAX_CHIP_COLOURS
from poker.engine.rules import BETTING_STRUCTURES, MAX_PLAYERS, MIN_PLAYERS
from poker.engine.variants import VARIANTS
from poker.league.tournament.prizes import MAX_PAID_PLACES, PrizeRules
from poker.league.tournament.structure import MAX_LEVELS, Level, Purchase


def seats_field() -> serializers.IntegerField:
    return count_field(MIN_PLAYERS, MAX_PLAYERS, help_text="At the next draw. By default 9.")


class LevelSerializer(Serializer):
    """A row of a structure: blinds with any ante, or a break."""

    seconds = serializers.IntegerField(help_text="1 or more. The last level never ends.")
    small_blind = AmountField(required=False)
    big_blind = AmountField(required=False)
    ante = AmountField(required=False)
    big_blind_ante = AmountField(required=False)

    def get_fields(self) -> dict[str, Any]:
        # `break` is a keyword, so it cannot be declared like the others.
        is_break = serializers.BooleanField(source="is_break", required=False)
        return super().get_fields() | {"break": is_break}

    def validate(self, attrs: dict[str, Any]) -> Level:
        return Level(**attrs)

    def to_representation(self, instance: Level) -> dict[str, Any]:
        """Give a row as it is sent, without the fields that it does not use."""
        row = super().to_representation(instance)
        return {field: value for field, value in row.items() if value}


class PurchaseSerializer(Serializer):
    chips = AmountField()
    price = AmountField(help_text="What it adds to the prize pool.")

    def validate(self, attrs: dict[str, Any]) -> Purchase:
        return Purchase(**attrs)


class PrizeRulesSerializer(Serializer):
    percentages = serializers.ListField(
        child=AmountField(),
        max_length=MAX_PAID_PLACES,
        required=False,
        help_text="Each place's part of the pool. Without them it goes by the size of the field.",
    )
    unit = AmountField(required=False, help_text="Prizes are rounded down to this. By default 1.")
    bounty = AmountField(required=False, help_text="The part of each buy-in paid for a knockout.")

    def validate(self, attrs: dict[str, Any]) -> PrizeRules:
        return PrizeRules(**attrs)


class StructureSerializer(Serializer):
    levels = serializers.ListField(child=LevelSerializer(), max_length=MAX_LEVELS, required=False)
    stack = AmountField(required=False, help_text="Each entry's chips.")
    rebuy = PurchaseSerializer(
        required=False, allow_null=True, help_text="Without one, a stack for the buy-in."
    )
    max_rebuys = count_field(0, allow_null=True, help_text="For each player; null is no limit.")
    max_re_entries = count_field(0, allow_null=True, help_text="For each player; null is no limit.")
    add_on = PurchaseSerializer(required=False, allow_null=True)
    entries_close_after = count_field(
        1, allow_null=True, help_text="The last row of `levels` that takes entries and rebuys."
    )
    chips = serializers.ListField(
        child=AmountField(),
        max_length=MAX_CHIP_COLOURS,
        required=False,
        help_text="The values of the chips in play, which must be able to pay every blind. "
        "By default the club's. An empty list allows any amount.",
    )

    def validate_chips(self, chips: list[int]) -> list[int]:
        return sorted(set(chips))


class SetupSerializer(StructureSerializer):
    """A tournament's structure, table size and prize rules."""

    variant = serializers.ChoiceField(
        list(VARIANTS), required=False, help_text="What its tables play. By default `holdem`."
    )
    betting = serializers.ChoiceField(
        BETTING_STRUCTURES, required=False, help_text="By default no-limit."
    )
    seats_per_table = seats_field()
    action_clock = count_field(0, 3600, help_text="If dealt: seconds a turn. By default 30.")
    time_bank = count_field(0, 3600, help_text="If dealt: each player's extra seconds.")
    deal_delay = count_field(0, 600, help_text="If dealt: seconds between hands. By default 5.")
    prizes = PrizeRulesSerializer(required=False, allow_null=True, help_text="Null for no prizes.")


class SetupInput(SetupSerializer):
    buy_in = AmountField(required=False)
    number = number_field()


def setup_json(event: Event) -> dict[str, Any]:
    rules = read_prize_rules(event.prizes)
    return {
        **StructureSerializer(read_structure(event.structure)).data,
        **{field: getattr(event, field) for field in PLAIN_SETTINGS},
        "prizes": rules and PrizeRulesSerializer(rules).data,
    }
