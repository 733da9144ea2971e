"""The answers about statistics."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from api.hands.serializers.hands import HandSerializer
from club.hands.kinds import KINDS
from club.stats.selectors.profiles import STEPS, Estimate, Profile
from poker.engine.variants import VARIANTS
from poker.stats.places import POSITION_GROUPS
from poker.stats.rates import ADJUSTED, RATES, WIN_RATE, Ratio
from poker.stats.sums import Sums


class RoundedField(serializers.FloatField):
    def to_representation(self, value: float) -> Any:
        return round(value, 4)


class IntervalField(serializers.ListField):
    child = RoundedField()


class WinRateIntervalField(IntervalField):
    """The interval of some sums. It cannot be a `source`, as DRF refuses a compiled method."""

    def to_representation(self, sums: Any) -> Any:
        interval = sums.bb_interval()
        return interval and super().to_representation(interval)


class RateValuesField(serializers.DictField):
    def get_attribute(self, instance: Any) -> dict[str, float | None]:
        return {key: instance.sums.ratio(rate).value for key, rate in RATES.items()}


class StatCountSerializer(Serializer):
    count = serializers.IntegerField(source="top")
    chances = serializers.IntegerField(source="bottom")

    def get_attribute(self, instance: Any) -> Ratio:
        """Return the two sums of the rate that this field is named after."""
        sums: Sums = instance.sums
        return sums.ratio(RATES[str(self.field_name)])


class StatWinningsSerializer(Serializer):
    hands = serializers.IntegerField(
        source="sums.of.hands", help_text="Those of `variant`, or else of Hold'em."
    )
    net = AmountField(source="sums.of.net", help_text="In `variant`, or else in every game.")
    all_in_adjusted = AmountField(source="sums.of.adjusted", help_text=ADJUSTED.explanation)
    showdown_net = AmountField(source="sums.of.showdown_net")
    non_showdown_net = AmountField(source="sums.of.non_showdown_net")


class StatSumsSerializer(StatWinningsSerializer):
    values = RateValuesField(
        child=RoundedField(allow_null=True),
        help_text="Each count divided by its chances; null where there were none.",
    )
    bb_per_100 = RoundedField(
        source="sums.bb_per_100", allow_null=True, help_text=WIN_RATE.explanation
    )
    bb_per_100_interval = WinRateIntervalField(
        source="sums",
        allow_null=True,
        help_text="The ends of its 95% interval; null with fewer than two hands.",
    )
    all_in_adjusted_bb_per_100 = RoundedField(
        source="sums.without_luck.bb_per_100",
        allow_null=True,
        help_text="`bb_per_100`, had every all-in paid exactly its odds.",
    )
    all_in_adjusted_bb_per_100_interval = WinRateIntervalField(
        source="sums.without_luck",
        allow_null=True,
        help_text="The ends of its 95% interval; null with fewer than two hands.",
    )
    bb_hands = serializers.IntegerField(
        source="sums.of.bb_hands", help_text="The hands that `bb_per_100` rests on."
    )
    other_hands = serializers.IntegerField(
        source="sums.of.other_hands",
        help_text="Without `variant`, the hands of other games than Hold'em.",
    )

    def get_fields(self) -> dict[str, serializers.Field]:  # type: ignore[type-arg]
        rates = {
            key: StatCountSerializer(help_text=rate.explanation) for key, rate in RATES.items()
        }
        return super().get_fields() | rates


class StatGameSerializer(Serializer):
    currency = serializers.CharField()
    kind = serializers.ChoiceField(KINDS)


class InGameSerializer(Serializer):
    currency = serializers.CharField(source="game.currency")
    kind = serializers.ChoiceField(KINDS, source="game.kind")


class StatPlayerSerializer(Serializer):
    player = serializers.CharField(source="player.name")
    player_id = serializers.UUIDField(source="player.id")


class StatLineSerializer(StatPlayerSerializer, InGameSerializer, StatSumsSerializer):
    pass


class StatPositionSerializer(StatSumsSerializer):
    position = serializers.ChoiceField(list(POSITION_GROUPS))


class StatisticSerializer(Serializer):
    key = serializers.CharField(source="statistic.key", help_text="The field that holds it.")
    label = serializers.CharField(source="statistic.label")  # type: ignore[assignment]
    explanation = serializers.CharField(source="statistic.explanation")
    interval = IntervalField(allow_null=True, help_text="The ends of its 95% interval.")
    hands_url = serializers.SerializerMethodField(help_text="Lists the hands behind it.")

    @extend_schema_field(OpenApiTypes.URI)
    def get_hands_url(self, estimate: Estimate) -> str:
        return f"{self.context['hands_url']}&stat={estimate.statistic.key}"


class StatSeasonSerializer(Serializer):
    season = serializers.CharField(source="season.name")
    season_id = serializers.UUIDField(source="season.pk")
    rank = serializers.IntegerField(source="standing.rank")
    players = serializers.IntegerField()
    points = AmountField(source="standing.points")
    nights = serializers.IntegerField(source="standing.nights")
    wins = serializers.IntegerField(source="standing.wins")
    knockouts = serializers.IntegerField(source="standing.knockouts")


class StatProfileSerializer(StatLineSerializer):
    games = StatGameSerializer(
        many=True,
        source="choice.games",
        help_text="All that the player has hands in, most played first.",
    )
    variants = serializers.ListField(
        child=serializers.ChoiceField(list(VARIANTS)),
        source="choice.variants",
        help_text="Those played in this currency and kind, most played first.",
    )
    adjusting = serializers.BooleanField(
        source="is_adjusting", help_text="Some all-ins still count with their net."
    )
    hands_url = serializers.SerializerMethodField(
        help_text="Lists the hands that are counted here."
    )
    statistics = StatisticSerializer(many=True, source="estimates")
    positions = StatPositionSerializer(many=True)
    league = StatSeasonSerializer(many=True, source="seasons")

    @extend_schema_field(OpenApiTypes.URI)
    def get_hands_url(self, profile: Profile) -> str:
        return str(self.context["hands_url"])


class StatComparisonSerializer(Serializer):
    key = serializers.CharField(source="comparison.rate.key")
    count = serializers.IntegerField(source="comparison.own.top")
    chances = serializers.IntegerField(source="comparison.own.bottom")
    value = RoundedField(source="comparison.own.value", allow_null=True)
    club_value = RoundedField(
        source="comparison.others",
        allow_null=True,
        help_text="The other players' rate, weighted to this player's table sizes.",
    )


class StatFindingSerializer(StatComparisonSerializer):
    text = serializers.CharField(help_text='A sentence, which says "You" of the caller.')
    hands_url = serializers.URLField(help_text="Lists the hands behind it.")


class StatStretchSerializer(Serializer):
    until = serializers.DateField(help_text="Its last night, or the first of its last month.")
    count = serializers.IntegerField(source="ratio.top")
    chances = serializers.IntegerField(source="ratio.bottom")


class StatComparedRateSerializer(StatComparisonSerializer):
    trend = StatStretchSerializer(
        many=True, help_text="Up to six stretches, oldest first; none with too few chances."
    )


class StatHabitsSerializer(InGameSerializer):
    findings = StatFindingSerializer(many=True, help_text="The surest first.")
    rates = StatComparedRateSerializer(many=True)


class StatPointSerializer(StatWinningsSerializer):
    date = serializers.DateField(help_text="Of the night, or the first of the month.")
    hand_id = serializers.UUIDField(allow_null=True)


class StatGraphSerializer(InGameSerializer):
    step = serializers.ChoiceField(STEPS)
    points = StatPointSerializer(many=True, help_text="Running sums.")


class StatStartingHandSerializer(Serializer):
    cards = serializers.CharField(source="name", help_text="Such as `AKs`; in Omaha, a pair held.")
    hands = serializers.IntegerField()
    played = serializers.IntegerField(help_text="Those that count towards VPIP.")
    net = AmountField()


class StatOpponentSerializer(Serializer):
    player = serializers.CharField(
        source="player.name", allow_null=True, help_text="Null for all anonymous seats."
    )
    player_id = serializers.UUIDField(source="player.id", allow_null=True)
    won = AmountField()
    lost = AmountField()
    net = AmountField()


class StatPotsSerializer(Serializer):
    won = HandSerializer(many=True)
    lost = HandSerializer(many=True)
