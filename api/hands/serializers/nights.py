"""A night, with its totals, ledgers and tournament summaries."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from club.hands.kinds import KINDS
from club.hands.selectors.ledgers import check_ledgers
from club.hands.selectors.nights import NightOverview, summaries_of


class NightTotal(Serializer):
    player = serializers.CharField()
    player_id = serializers.UUIDField()
    hands = serializers.IntegerField(help_text="Of any game.")
    net = AmountField()


class NightGame(Serializer):
    currency = serializers.CharField()
    kind = serializers.ChoiceField(KINDS)
    totals = NightTotal(many=True)


class NightBalance(Serializer):
    name = serializers.CharField()
    stated = AmountField(help_text="The net by the ledger.")
    played = AmountField(help_text="The net by the hands.")


class NightLedger(Serializer):
    site = serializers.CharField(source="ledger.site")
    started_at = serializers.DateTimeField(source="ledger.started_at")
    hands = serializers.IntegerField()
    agrees = serializers.BooleanField(allow_null=True, help_text="Null until the hands are here.")
    balances = NightBalance(many=True)


class NightFinish(Serializer):
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True, help_text="Null if still playing.")
    prize = AmountField()


class NightTournamentSummary(Serializer):
    site = serializers.CharField()
    tournament_id = serializers.CharField()
    entries = serializers.IntegerField()
    buy_in = AmountField()
    currency = serializers.CharField()
    is_finished = serializers.BooleanField()
    finishes = NightFinish(many=True)


class NightSerializer(Serializer):
    id = serializers.UUIDField(source="night.pk")
    date = serializers.DateField(source="night.date")
    hands = serializers.IntegerField()
    first_at = serializers.DateTimeField(allow_null=True)
    last_at = serializers.DateTimeField(allow_null=True)
    sites = serializers.ListField(child=serializers.CharField())
    games = NightGame(many=True)


class NightInFull(NightSerializer):
    ledgers = serializers.SerializerMethodField()
    summaries = serializers.SerializerMethodField()

    @extend_schema_field(NightLedger(many=True))
    def get_ledgers(self, overview: NightOverview) -> object:
        return NightLedger(check_ledgers(overview.night.ledgers.all()), many=True).data

    @extend_schema_field(NightTournamentSummary(many=True))
    def get_summaries(self, overview: NightOverview) -> object:
        return NightTournamentSummary(summaries_of(overview.night), many=True).data
