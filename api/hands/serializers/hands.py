"""A hand, and what may be sent about one."""

from rest_framework import serializers

from api.base import Serializer
from api.typed_dicts import serializer_for
from club.hands.models import Pick
from club.hands.models.hands import MAX_SEAT
from club.hands.payloads import HandJson
from poker.engine.variants import MOST_HOLE_CARDS

HandSerializer = serializer_for(HandJson)


class HandPickInput(Serializer):
    pick = serializers.ChoiceField(Pick.values, allow_null=True, help_text="Null takes it back.")


class HandCardsInput(Serializer):
    seat = serializers.IntegerField(min_value=1, max_value=MAX_SEAT)
    cards = serializers.ListField(
        child=serializers.RegexField("^[2-9TJQKA][cdhs]$"),
        max_length=MOST_HOLE_CARDS,
        help_text="Such as `As`. An empty list takes back the caller's own.",
    )
