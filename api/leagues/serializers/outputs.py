"""What the league's routes answer."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields

from api.base import Serializer
from api.fields import AmountField
from club.leagues.models import Event
from club.leagues.selectors.events import knockouts_in, result_lines


class SeasonSerializer(Serializer):
    id = fields.UUIDField()
    name = fields.CharField()
    starts_on = fields.DateField(allow_null=True)
    ends_on = fields.DateField(allow_null=True)
    closed_at = fields.DateTimeField(allow_null=True)
    nights = fields.IntegerField(source="night_count")
    ranking = fields.CharField()
    formula = fields.CharField()
    place_points = fields.ListField(child=AmountField())
    attendance_points = AmountField()
    knockout_points = AmountField()
    best_of = fields.IntegerField(allow_null=True)
    min_nights = fields.IntegerField()
    qualifiers = fields.IntegerField(allow_null=True)
    tie_breaks = fields.ListField(child=fields.CharField())


class SeasonLinkSerializer(Serializer):
    token = fields.CharField()
    url = fields.CharField(help_text="The standings page, for anyone.")


class PointsColumnSerializer(Serializer):
    players = fields.IntegerField()
    points = fields.ListField(child=AmountField(), help_text="By place, first to last.")


class PointsTableSerializer(Serializer):
    results = PointsColumnSerializer(many=True)


class TieBreakSerializer(Serializer):
    rule = fields.CharField()
    value = fields.CharField()
    rival = fields.CharField()
    rival_id = fields.UUIDField()
    rival_value = fields.CharField()
    ahead = fields.BooleanField()


class StandingSerializer(Serializer):
    rank = fields.IntegerField()
    player = fields.CharField()
    player_id = fields.UUIDField()
    points = AmountField(help_text="In a cash season: net chips, or big blinds.")
    movement = fields.IntegerField(allow_null=True, help_text="Ranks gained on the last night.")
    nights = fields.IntegerField()
    events = fields.IntegerField()
    wins = fields.IntegerField()
    knockouts = fields.IntegerField()
    form = fields.ListField(
        child=fields.IntegerField(allow_null=True), help_text="Places on the last five nights."
    )
    eligible = fields.BooleanField(help_text="Has played the minimum of nights.")
    qualifies = fields.BooleanField()
    decided_by = TieBreakSerializer(allow_null=True)


class KnockoutSerializer(Serializer):
    player = fields.CharField(source="player.name")
    player_id = fields.UUIDField(source="player.id")
    by = fields.CharField(source="by.name", allow_null=True)
    by_id = fields.UUIDField(source="by.id", allow_null=True)
    hand = fields.UUIDField(source="hand_id", allow_null=True)


class ScoreSerializer(Serializer):
    event_id = fields.UUIDField(source="score.event.id")
    event = fields.CharField(source="score.event.name")
    date = fields.DateField(source="score.event.date")
    place = fields.IntegerField(source="score.result.place")
    players = fields.IntegerField(source="score.event.players")
    for_place = AmountField(source="score.for_place")
    for_attendance = AmountField(source="score.for_attendance")
    for_knockouts = AmountField(source="score.for_knockouts")
    multiplier = AmountField(source="score.event.multiplier")
    points = AmountField(source="score.points")
    counts = fields.BooleanField(help_text="False for a dropped result.")
    arithmetic = fields.ListField(child=fields.CharField())
    knockouts = KnockoutSerializer(many=True)


class AdjustedPointsSerializer(Serializer):
    date = fields.DateField()
    points = AmountField()
    reason = fields.CharField()


class StandingExplanationSerializer(Serializer):
    standing = StandingSerializer()
    results = ScoreSerializer(many=True)
    adjustments = AdjustedPointsSerializer(many=True)


class RaceLineSerializer(Serializer):
    player = fields.CharField()
    player_id = fields.UUIDField()
    points = fields.ListField(child=AmountField(), help_text="The total after each date.")


class RaceSerializer(Serializer):
    dates = fields.ListField(child=fields.DateField())
    lines = RaceLineSerializer(many=True)


class StandingMoveSerializer(Serializer):
    season = fields.CharField()
    player = fields.CharField()
    rank_before = fields.IntegerField(allow_null=True)
    rank_after = fields.IntegerField(allow_null=True)
    points_before = AmountField(allow_null=True)
    points_after = AmountField(allow_null=True)


class EffectSerializer(Serializer):
    correction = fields.UUIDField(source="correction.pk", allow_null=True, help_text="To undo it.")
    moves = StandingMoveSerializer(many=True)


class LeagueOutcomeSerializer(EffectSerializer):
    summary = fields.ListField(child=fields.CharField())


class SheetResultSerializer(Serializer):
    player = fields.CharField()
    place = fields.IntegerField()
    knockouts = fields.IntegerField()
    entries = fields.IntegerField()
    buy_in = AmountField()
    net = AmountField()


class SheetEventSerializer(Serializer):
    date = fields.DateField(source="event.date")
    event = fields.CharField(source="event.name")
    players = fields.IntegerField(source="event.players")
    entries = fields.IntegerField(source="event.entries")
    outcome = fields.CharField(help_text="new, replaced or unchanged")
    changes = fields.ListField(child=fields.CharField())
    results = SheetResultSerializer(source="event.results", many=True)


class SheetReportSerializer(EffectSerializer):
    applied = fields.BooleanField()
    counts = fields.DictField(child=fields.IntegerField())
    new_players = fields.ListField(child=fields.CharField())
    notes = fields.ListField(child=fields.CharField(), help_text="What was skipped or assumed.")
    events = SheetEventSerializer(many=True)


class AdjustmentSerializer(AdjustedPointsSerializer):
    id = fields.UUIDField()
    player = fields.CharField(source="player.current.name")
    player_id = fields.UUIDField(source="player.current_id")
    made_by = fields.CharField()
    made_at = fields.DateTimeField()
    withdrawn_by = fields.CharField(allow_null=True)
    withdrawn_at = fields.DateTimeField(allow_null=True)


class AdjustmentOutcomeSerializer(Serializer):
    id = fields.UUIDField(allow_null=True, help_text="Null in a preview.")
    moves = StandingMoveSerializer(many=True)


class LeagueCorrectionSerializer(Serializer):
    id = fields.UUIDField()
    reason = fields.CharField()
    summary = fields.ListField(child=fields.CharField())
    made_by = fields.CharField()
    made_at = fields.DateTimeField()
    undone_by = fields.CharField(allow_null=True)
    undone_at = fields.DateTimeField(allow_null=True)


class EventResultSerializer(Serializer):
    player = fields.CharField(source="person.name")
    player_id = fields.UUIDField(source="person.id")
    place = fields.IntegerField(source="finish.place", help_text="So far, while it is running.")
    is_in = fields.BooleanField()
    knockouts = fields.IntegerField(source="finish.knockouts")
    entries = fields.IntegerField(source="finish.entries")
    rebuys = fields.IntegerField(source="finish.rebuys")
    buy_in = AmountField(source="finish.buy_in")
    net = AmountField(source="finish.net", help_text="In a cash game.")
    points = AmountField(allow_null=True)


class EventSummarySerializer(Serializer):
    id = fields.UUIDField()
    name = fields.CharField()
    kind = fields.CharField()
    status = fields.CharField()
    date = fields.DateField()
    night = fields.UUIDField(source="night_id")
    season = fields.UUIDField(source="season_id", allow_null=True)
    players = fields.IntegerField()
    entries = fields.IntegerField()
    buy_in = AmountField()
    big_blind = AmountField(allow_null=True)
    multiplier = AmountField()
    currency = fields.CharField()
    gap = AmountField(help_text="Cashed out minus bought in: negative when the count is short.")
    from_hands = fields.BooleanField()


class LeagueEventSerializer(EventSummarySerializer):
    next_number = fields.SerializerMethodField()
    results = fields.SerializerMethodField()
    knockouts = fields.SerializerMethodField()

    def get_next_number(self, event: Event) -> int:
        return len(event.log)

    @extend_schema_field(EventResultSerializer(many=True))
    def get_results(self, event: Event) -> Any:
        return EventResultSerializer(result_lines(event), many=True).data

    @extend_schema_field(KnockoutSerializer(many=True))
    def get_knockouts(self, event: Event) -> Any:
        return KnockoutSerializer(knockouts_in([event]), many=True).data


class OfferSerializer(Serializer):
    key = fields.CharField()
    kind = fields.CharField()
    title = fields.CharField()
    hands = fields.IntegerField()
    has_summary = fields.BooleanField()
