"""What the OpenAPI document says of the answers."""

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from api.hands.serializers.hands import HandSerializer
from club.hands.kinds import KINDS
from club.stats.selectors.profiles import STEPS
from poker.stats.places import POSITION_GROUPS
from poker.stats.rates import ADJUSTED, RATES, WIN_RATE


class StatCount(Serializer):
    count = serializers.IntegerField()
    chances = serializers.IntegerField()


class StatWinnings(Serializer):
    hands = serializers.IntegerField(help_text="Hold'em hands only.")
    net = AmountField(help_text="In every game.")
    all_in_adjusted = AmountField(help_text=ADJUSTED.explanation)
    showdown_net = AmountField()
    non_showdown_net = AmountField()


class StatSums(StatWinnings):
    values = serializers.DictField(
        child=serializers.FloatField(allow_null=True),
        help_text="Each count divided by its chances; null where there were none.",
    )
    bb_per_100 = serializers.FloatField(allow_null=True, help_text=WIN_RATE.explanation)
    bb_hands = serializers.IntegerField(help_text="The hands that `bb_per_100` rests on.")
    other_hands = serializers.IntegerField(help_text="Hands of other games.")

    def get_fields(self) -> dict[str, serializers.Field]:  # type: ignore[type-arg]
        rates = {key: StatCount(help_text=rate.explanation) for key, rate in RATES.items()}
        return super().get_fields() | rates


class StatGame(Serializer):
    currency = serializers.CharField()
    kind = serializers.ChoiceField(KINDS)


class StatPlayer(Serializer):
    player = serializers.CharField()
    player_id = serializers.UUIDField()


class StatLine(StatPlayer, StatGame, StatSums):
    pass


class StatPosition(StatSums):
    position = serializers.ChoiceField(list(POSITION_GROUPS))


class Statistic(Serializer):
    key = serializers.CharField(help_text="The field that holds it.")
    label = serializers.CharField()  # type: ignore[assignment]
    explanation = serializers.CharField()
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="The ends of its 95% interval."
    )
    hands_url = serializers.URLField(help_text="Lists the hands behind it.")


class StatSeason(Serializer):
    season = serializers.CharField()
    season_id = serializers.UUIDField()
    rank = serializers.IntegerField()
    players = serializers.IntegerField()
    points = AmountField()
    nights = serializers.IntegerField()
    wins = serializers.IntegerField()
    knockouts = serializers.IntegerField()


class StatProfile(StatLine):
    games = StatGame(many=True, help_text="All that the player has hands in, most played first.")
    adjusting = serializers.BooleanField(help_text="Some all-ins still count with their net.")
    hands_url = serializers.URLField(help_text="Lists the hands that are counted here.")
    statistics = Statistic(many=True)
    positions = StatPosition(many=True)
    league = StatSeason(many=True)


class StatPoint(StatWinnings):
    date = serializers.DateField(help_text="Of the night, or the first of the month.")
    hand_id = serializers.UUIDField(allow_null=True)


class StatGraph(StatGame):
    step = serializers.ChoiceField(STEPS)
    points = StatPoint(many=True, help_text="Running sums.")


class StatStartingHand(Serializer):
    cards = serializers.CharField(help_text="Such as `AKs`.")
    hands = serializers.IntegerField()
    played = serializers.IntegerField(help_text="Those that count towards VPIP.")
    net = AmountField()


class StatOpponent(Serializer):
    player = serializers.CharField(allow_null=True, help_text="Null for all anonymous seats.")
    player_id = serializers.UUIDField(allow_null=True)
    won = AmountField()
    lost = AmountField()
    net = AmountField()


class StatPots(Serializer):
    won = HandSerializer(many=True)
    lost = HandSerializer(many=True)


class RecapMoment(Serializer):
    hand_id = serializers.UUIDField()
    pot = AmountField()
    player = serializers.CharField()
    net = AmountField()
    cards = serializers.ListField(child=serializers.CharField(), allow_null=True)
    board = serializers.ListField(child=serializers.CharField())
    made = serializers.CharField(allow_null=True, help_text="The player's hand, in words.")
    winners = serializers.ListField(child=serializers.CharField())
    equity = serializers.FloatField(allow_null=True, help_text="Of a favourite who lost an all-in.")


class RecapResult(StatPlayer):
    hands = serializers.IntegerField()
    net = AmountField()
    stacks = serializers.ListField(
        child=AmountField(allow_null=True),
        allow_null=True,
        help_text="After each of `stack_hands`, for the twelve who played most.",
    )


class RecapGame(StatGame):
    hands = serializers.IntegerField()
    results = RecapResult(many=True)
    stack_hands = serializers.ListField(child=serializers.UUIDField())
    biggest_pot = RecapMoment()


class RecapPlacing(StatPlayer):
    place = serializers.IntegerField()
    net = AmountField(allow_null=True)


class RecapEvent(Serializer):
    id = serializers.UUIDField()
    title = serializers.CharField()
    results = RecapPlacing(many=True)


class RecapKnockout(Serializer):
    player = serializers.CharField()
    by = serializers.CharField(allow_null=True)
    hand_id = serializers.UUIDField(allow_null=True)


class Recap(Serializer):
    night = serializers.UUIDField()
    date = serializers.DateField()
    events = RecapEvent(many=True)
    games = RecapGame(many=True)
    best_hand = RecapMoment(allow_null=True)
    worst_beat = RecapMoment(allow_null=True)
    knockouts = RecapKnockout(many=True)
    text = serializers.CharField(help_text="For the club's chat.")
