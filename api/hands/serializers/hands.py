"""A hand, for the OpenAPI document. `club.hands.payloads` builds the answers themselves."""

from typing import Any

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from club.hands.kinds import KINDS
from club.hands.models import HandStatus, Pick
from poker.engine.rules import BETTING_STRUCTURES
from poker.engine.turn import STAGES
from poker.history.verdict import STATUSES


def _cards(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class HandOption(Serializer):
    type = serializers.CharField()
    amount = AmountField(required=False, help_text="What a call adds.")
    min = AmountField(required=False, help_text="The least total for the round.")
    max = AmountField(required=False, help_text="The most.")


class HandSeat(Serializer):
    seat = serializers.IntegerField()
    player = serializers.CharField()
    player_id = serializers.UUIDField(allow_null=True, help_text="Null for a site's hash.")
    stack = AmountField()
    position = serializers.CharField(allow_null=True)
    starting_stack = AmountField()
    bet = AmountField(help_text="Put in during this round.")
    cards = _cards(allow_null=True, help_text="Null unless the caller may see them.")
    net = AmountField(allow_null=True, help_text="Won minus put in, once settled.")


class HandPost(Serializer):
    type = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True)
    amount = AmountField()


class HandAction(Serializer):
    type = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True)
    to = AmountField(required=False, help_text="The player's total for the round.")
    cards = _cards(required=False)
    board = serializers.IntegerField(required=False, help_text="Which board, from 0.")
    place = serializers.IntegerField(required=False, help_text="Of a `win`; the best have none.")
    ruling = serializers.BooleanField(required=False, help_text="It stands against a rule.")


class HandSerializer(Serializer):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(HandStatus.values)
    audit = serializers.ChoiceField(STATUSES, allow_null=True)
    next_number = serializers.IntegerField()
    to_act = serializers.IntegerField(allow_null=True)
    awaiting = serializers.ChoiceField(STAGES, allow_null=True)
    board = _cards()
    pot = AmountField()
    legal = HandOption(many=True)
    seats = HandSeat(many=True)
    boards = serializers.ListField(child=_cards(), help_text="Each run or board in full.")
    button = serializers.IntegerField()
    game = serializers.CharField()
    betting = serializers.ChoiceField(BETTING_STRUCTURES)
    small_blind = AmountField()
    big_blind = AmountField()
    currency = serializers.CharField()
    kind = serializers.ChoiceField(KINDS)
    started_at = serializers.DateTimeField()
    night = serializers.UUIDField()
    table = serializers.UUIDField(allow_null=True, help_text="Null for an imported hand.")
    site = serializers.CharField()
    number = serializers.CharField(allow_null=True, help_text="The site's own id for the hand.")
    highlight = serializers.BooleanField()
    estimated = serializers.BooleanField()
    pick = serializers.ChoiceField(Pick.values, allow_null=True)
    posts = HandPost(many=True)
    actions = HandAction(many=True)
