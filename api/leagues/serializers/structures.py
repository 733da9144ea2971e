"""The bodies and answers of the routes that build structures, and that keep them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.leagues.serializers.base import count_field
from api.leagues.serializers.setup import StructureSerializer
from api.members.serializers.clubs import Chip as ChipSerializer
from club.leagues.models import SavedStructure
from club.leagues.stored import read_structure
from club.members.services.clubs import MAX_CHIP_COLOURS
from poker.league.tournament.builder import LIMITS
from poker.league.tournament.chips import Chip
from poker.league.tournament.presets import PRESETS


class BuilderInput(Serializer):
    players = count_field(*LIMITS["players"], required=True)
    preset = serializers.ChoiceField(
        list(PRESETS), required=False, help_text="In place of the rest."
    )
    minutes = count_field(*LIMITS["minutes"], help_text="From the first hand to the last.")
    level_minutes = count_field(*LIMITS["level_minutes"])
    stack = AmountField(required=False)
    depth = count_field(*LIMITS["depth"], help_text="About how many big blinds to start with.")
    rebuys = count_field(*LIMITS["rebuys"], help_text="How many are expected, with re-entries.")
    add_ons = count_field(*LIMITS["add_ons"], help_text="How many are expected.")
    antes = serializers.BooleanField(required=False, help_text="With a big-blind ante.")
    break_every = count_field(*LIMITS["break_every"], help_text="Minutes; 0 for no breaks.")
    break_minutes = count_field(*LIMITS["break_minutes"])
    chip_set = serializers.ListField(
        child=ChipSerializer(),
        max_length=MAX_CHIP_COLOURS,
        required=False,
        help_text="By default the club's.",
    )

    def validate_chip_set(self, chips: list[dict[str, Any]]) -> list[Chip]:
        return [Chip(**chip) for chip in chips]


class CountedChipSerializer(Serializer):
    colour = serializers.CharField()
    value = AmountField()
    quantity = serializers.IntegerField(allow_null=True, help_text="Null if it was not counted.")


class ColourUpSerializer(Serializer):
    row = serializers.IntegerField(help_text="The break's row of `levels`, from 1.")
    values = serializers.ListField(child=AmountField())


class BuiltStructureSerializer(Serializer):
    """A structure, and what to count out for it."""

    structure = StructureSerializer()
    starting_chips = CountedChipSerializer(many=True)
    bank = CountedChipSerializer(many=True)
    colour_ups = ColourUpSerializer(many=True)
    colour_ups_short_by = AmountField(help_text="The worth of the large chips that the set lacks.")
    last_row = serializers.IntegerField(help_text="The row in which it should end.")
    expected_seconds = serializers.IntegerField()


class SavedStructureInput(Serializer):
    name = TextField()
    structure = StructureSerializer()


class SavedStructureSerializer(Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    structure = serializers.SerializerMethodField()

    @extend_schema_field(StructureSerializer)
    def get_structure(self, saved: SavedStructure) -> Any:
        return StructureSerializer(read_structure(saved.structure)).data
