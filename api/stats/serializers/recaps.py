"""The answer about a night's recap."""

from functools import partial
from typing import Any

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from api.stats.serializers.statistics import InGameSerializer, RoundedField, StatPlayerSerializer
from club.common.addresses import public_url
from club.common.caller import Caller
from club.nights.public import link_for
from club.nights.text import long_text
from club.stats.recap.summary import Recap
from poker.cards.deck import card_names
from poker.engine.variants import VARIANTS


class CardsField(serializers.ListField):
    child = serializers.CharField()

    def to_representation(self, cards: Any) -> Any:
        return card_names(cards) if cards or not self.allow_null else None


class RecapMomentSerializer(Serializer):
    hand_id = serializers.UUIDField(source="hand.public_id")
    variant = serializers.ChoiceField(list(VARIANTS), source="hand.variant_name", allow_null=True)
    pot = AmountField(source="hand.pot")
    player = serializers.CharField()
    net = AmountField()
    cards = CardsField(allow_null=True)
    board = CardsField()
    made = serializers.CharField(allow_null=True, help_text="The player's hand, in words.")
    winners = serializers.ListField(child=serializers.CharField())
    equity = RoundedField(
        source="chance", allow_null=True, help_text="Of a favourite who lost an all-in."
    )


class RecapResultSerializer(StatPlayerSerializer):
    hands = serializers.IntegerField(source="sums.of.hands")
    net = AmountField(source="sums.of.net")
    stacks = serializers.ListField(
        child=AmountField(allow_null=True),
        allow_null=True,
        help_text="After each of `stack_hands`, for the twelve who played most.",
    )


class RecapGameSerializer(InGameSerializer):
    hands = serializers.IntegerField()
    results = RecapResultSerializer(many=True)
    stack_hands = serializers.ListField(child=serializers.UUIDField(), source="stacks.hand_ids")
    biggest_pot = RecapMomentSerializer()


class RecapPlacingSerializer(StatPlayerSerializer):
    place = serializers.IntegerField()
    net = AmountField(allow_null=True)
    points = AmountField(allow_null=True, help_text="Null unless its season ranks by points.")


class RecapStandingSerializer(StatPlayerSerializer):
    rank = serializers.IntegerField()
    points = AmountField()
    movement = serializers.IntegerField(allow_null=True, help_text="Ranks gained on this night.")


class RecapSeasonSerializer(Serializer):
    id = serializers.UUIDField(source="season.pk")
    name = serializers.CharField(source="season.name")
    standings = RecapStandingSerializer(many=True, help_text="At the end of this night.")


class RecapEventSerializer(Serializer):
    id = serializers.UUIDField(source="event.pk")
    title = serializers.CharField(source="event.title")
    results = RecapPlacingSerializer(many=True, source="placings")


class RecapKnockoutSerializer(Serializer):
    player = serializers.CharField()
    by = serializers.CharField(allow_null=True)
    hand_id = serializers.UUIDField(allow_null=True)


class RecapSerializer(Serializer):
    night = serializers.UUIDField(source="night.pk")
    date = serializers.DateField(source="night.date")
    events = RecapEventSerializer(many=True)
    seasons = RecapSeasonSerializer(many=True)
    games = RecapGameSerializer(many=True)
    best_hand = RecapMomentSerializer(allow_null=True, help_text="The first of `best_hands`.")
    best_hands = RecapMomentSerializer(many=True, help_text="One for each variant, Hold'em first.")
    worst_beat = RecapMomentSerializer(allow_null=True)
    knockouts = RecapKnockoutSerializer(many=True)
    text = serializers.SerializerMethodField(
        help_text="For the club's chat. If the night has a link, its addresses need no login."
    )

    def get_text(self, recap: Recap) -> str:
        request = self.context["request"]
        link = link_for(Caller.of(request), recap.night)
        return long_text(recap, link, partial(public_url, request))
