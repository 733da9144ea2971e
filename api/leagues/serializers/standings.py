"""The queries and answers of the routes for standings, the race and exports."""

from typing import Any

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from api.leagues.serializers.events import KnockoutSerializer
from club.leagues.selectors.exports import MEDIA_TYPES, PARTS


class AsOfQuery(Serializer):
    as_of = serializers.DateField(
        required=False, help_text="As they stood at the end of this night."
    )


class SeasonExportQuery(AsOfQuery):
    part = serializers.ChoiceField(PARTS, default=PARTS[0], help_text="What a CSV file holds.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            "as": serializers.ChoiceField(list(MEDIA_TYPES), default="csv")
        }


class TieBreakSerializer(Serializer):
    rule = serializers.CharField()
    value = serializers.CharField()
    rival = serializers.CharField()
    rival_id = serializers.UUIDField()
    rival_value = serializers.CharField()
    ahead = serializers.BooleanField()


class StandingSerializer(Serializer):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    player_id = serializers.UUIDField()
    points = AmountField(help_text="In a cash season: net chips, or big blinds.")
    movement = serializers.IntegerField(
        allow_null=True, help_text="Ranks gained on the last night."
    )
    nights = serializers.IntegerField()
    events = serializers.IntegerField()
    wins = serializers.IntegerField()
    knockouts = serializers.IntegerField()
    form = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="Places on the last five nights."
    )
    eligible = serializers.BooleanField(help_text="Has played the minimum of nights.")
    qualifies = serializers.BooleanField()
    decided_by = TieBreakSerializer(allow_null=True)


class ScoreSerializer(Serializer):
    event_id = serializers.UUIDField(source="score.event.id")
    event = serializers.CharField(source="score.event.name")
    date = serializers.DateField(source="score.event.date")
    place = serializers.IntegerField(source="score.result.place")
    players = serializers.IntegerField(source="score.event.players")
    for_place = AmountField(source="score.for_place")
    for_attendance = AmountField(source="score.for_attendance")
    for_knockouts = AmountField(source="score.for_knockouts")
    multiplier = AmountField(source="score.event.multiplier")
    points = AmountField(source="score.points")
    counts = serializers.BooleanField(help_text="False for a dropped result.")
    arithmetic = serializers.ListField(child=serializers.CharField())
    knockouts = KnockoutSerializer(many=True)


class AdjustedPointsSerializer(Serializer):
    date = serializers.DateField()
    points = AmountField()
    reason = serializers.CharField()


class StandingExplanationSerializer(Serializer):
    standing = StandingSerializer()
    results = ScoreSerializer(many=True)
    adjustments = AdjustedPointsSerializer(many=True)


class RaceLineSerializer(Serializer):
    player = serializers.CharField()
    player_id = serializers.UUIDField()
    points = serializers.ListField(child=AmountField(), help_text="The total after each date.")


class RaceSerializer(Serializer):
    dates = serializers.ListField(child=serializers.DateField())
    lines = RaceLineSerializer(many=True)
