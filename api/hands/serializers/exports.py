"""The choice of an export's format, and what the format leaves out."""

from rest_framework import serializers

from api.base import Serializer
from club.hands.selectors.exports import FORMATS

ExportQuery: type[Serializer] = type(
    "ExportQuery", (Serializer,), {"as": serializers.ChoiceField(list(FORMATS), default="phh")}
)


class ExportOmission(Serializer):
    message = serializers.CharField()
    whole_hand = serializers.BooleanField(help_text="These hands are left out altogether.")
    hands = serializers.IntegerField()
    examples = serializers.ListField(child=serializers.CharField(), help_text="Hands' numbers.")
