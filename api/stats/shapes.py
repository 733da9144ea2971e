"""What the OpenAPI document says of the answers."""

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from club.hands.search import CASH, TOURNAMENT
from poker.stats.rates import ADJUSTED, RATES, WIN_RATE


class StatCount(Serializer):
    count = serializers.IntegerField()
    chances = serializers.IntegerField()


class StatSums(Serializer):
    hands = serializers.IntegerField(help_text="Hold'em hands only.")
    net = AmountField(help_text="In every game.")
    values = serializers.DictField(
        child=serializers.FloatField(allow_null=True),
        help_text="Each count divided by its chances; null where there were none.",
    )
    bb_per_100 = serializers.FloatField(allow_null=True, help_text=WIN_RATE.explanation)
    bb_hands = serializers.IntegerField(help_text="The hands that `bb_per_100` rests on.")
    all_in_adjusted = AmountField(help_text=ADJUSTED.explanation)
    showdown_net = AmountField()
    non_showdown_net = AmountField()
    other_hands = serializers.IntegerField(help_text="Hands of other games.")

    def get_fields(self) -> dict[str, serializers.Field]:  # type: ignore[type-arg]
        rates = {key: StatCount(help_text=rate.explanation) for key, rate in RATES.items()}
        return super().get_fields() | rates


class StatGame(Serializer):
    currency = serializers.CharField()
    kind = serializers.ChoiceField([CASH, TOURNAMENT])


class StatPlayer(Serializer):
    player = serializers.CharField()
    player_id = serializers.UUIDField()


class StatLine(StatPlayer, StatGame, StatSums):
    pass
