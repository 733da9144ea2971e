"""The bodies, queries and answers of the routes for corrections and adjustments."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.leagues.serializers.base import PLAYER_HELP, count_field, number_field, preview_field
from api.leagues.serializers.events import EventDetailsInput
from api.leagues.serializers.standings import AdjustedPointsSerializer
from club.leagues.models import Status
from club.leagues.models.seasons import REASON_LENGTH
from poker.league.scoring.places import MAX_FIELD


class _IdField(serializers.UUIDField):
    def to_representation(self, value: Any) -> str:
        return str(value.pk)


def _ids_field(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=_IdField(), help_text=help_text)


class PreviewInput(Serializer):
    preview = preview_field()


@extend_schema_serializer(component_name="PreviewInput")  # its name in release 0.1.0
class UndoCorrectionInput(PreviewInput):
    number = number_field()
    discard_steps = serializers.BooleanField(
        default=False, help_text="Undo a reopening although play went on, and lose those steps."
    )


class StandingMoveSerializer(Serializer):
    season = serializers.CharField()
    player = serializers.CharField()
    rank_before = serializers.IntegerField(allow_null=True)
    rank_after = serializers.IntegerField(allow_null=True)
    points_before = AmountField(allow_null=True)
    points_after = AmountField(allow_null=True)


class EffectSerializer(Serializer):
    correction = serializers.UUIDField(
        source="correction.pk", allow_null=True, help_text="To undo it."
    )
    moves = StandingMoveSerializer(many=True)


class LeagueOutcomeSerializer(EffectSerializer):
    summary = serializers.ListField(child=serializers.CharField())
    dropped = _ids_field("The corrections whose results a reopening takes away.")


class EventCorrectionInput(EventDetailsInput):
    reason = TextField(max_length=REASON_LENGTH)
    preview = preview_field()
    number = number_field()
    swap = serializers.ListField(
        child=count_field(1, MAX_FIELD), min_length=2, max_length=2, required=False
    )
    status = serializers.ChoiceField(
        Status.values, required=False, help_text="Removes or reopens it."
    )


class CorrectionQuery(Serializer):
    season = serializers.UUIDField(required=False)
    event = serializers.UUIDField(required=False)


class LeagueCorrectionSerializer(Serializer):
    id = serializers.UUIDField()
    reason = serializers.CharField()
    summary = serializers.ListField(child=serializers.CharField())
    made_by = serializers.CharField()
    made_at = serializers.DateTimeField()
    undone_by = serializers.CharField(allow_null=True)
    undone_at = serializers.DateTimeField(allow_null=True)
    dropped_from = _ids_field("The events that lost this correction's results by being reopened.")


class AdjustmentInput(PreviewInput):
    player = TextField(help_text=PLAYER_HELP)
    points = AmountField(signed=True)
    reason = TextField(max_length=REASON_LENGTH)
    date = serializers.DateField(
        source="day", required=False, help_text="By default the last night."
    )


class AdjustmentSerializer(AdjustedPointsSerializer):
    id = serializers.UUIDField()
    player = serializers.CharField(source="player.current.name")
    player_id = serializers.UUIDField(source="player.current_id")
    made_by = serializers.CharField()
    made_at = serializers.DateTimeField()
    withdrawn_by = serializers.CharField(allow_null=True)
    withdrawn_at = serializers.DateTimeField(allow_null=True)


class AdjustmentOutcomeSerializer(Serializer):
    id = serializers.UUIDField(allow_null=True, help_text="Null in a preview.")
    moves = StandingMoveSerializer(many=True)
