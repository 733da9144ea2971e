"""The body and answer of the route that imports a results sheet."""

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.leagues.serializers.base import preview_field
from api.leagues.serializers.corrections import EffectSerializer
from club.leagues.models.seasons import REASON_LENGTH
from poker.league.sheets.dates import DATE_ORDERS
from poker.league.sheets.numbers import DECIMAL_MARKS
from poker.text import CODE_PAGES


class SheetInput(Serializer):
    file = serializers.FileField(help_text="CSV or xlsx: a row per result, or players by dates.")
    preview = preview_field()
    reason = TextField(max_length=REASON_LENGTH, required=False)
    date_order = serializers.ChoiceField(list(DATE_ORDERS), required=False)
    decimal_mark = serializers.ChoiceField(list(DECIMAL_MARKS), required=False)
    encoding = serializers.ChoiceField(list(CODE_PAGES), required=False)
    tab = TextField(required=False)


class SheetResultSerializer(Serializer):
    player = serializers.CharField()
    place = serializers.IntegerField()
    knockouts = serializers.IntegerField()
    entries = serializers.IntegerField()
    buy_in = AmountField()
    net = AmountField()


class SheetEventSerializer(Serializer):
    date = serializers.DateField(source="event.date")
    event = serializers.CharField(source="event.name")
    players = serializers.IntegerField(source="event.players")
    entries = serializers.IntegerField(source="event.entries")
    outcome = serializers.CharField(help_text="new, replaced or unchanged")
    changes = serializers.ListField(child=serializers.CharField())
    results = SheetResultSerializer(source="event.results", many=True)


class SheetReportSerializer(EffectSerializer):
    applied = serializers.BooleanField()
    counts = serializers.DictField(child=serializers.IntegerField())
    new_players = serializers.ListField(child=serializers.CharField())
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="What was skipped or assumed."
    )
    events = SheetEventSerializer(many=True)
