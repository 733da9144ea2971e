"""The shapes of what `club.tables.payloads` gives, for the OpenAPI document."""

from rest_framework import serializers as fields

from api.base import Serializer
from api.fields import AmountField
from api.hands.serializers.hands import HandSerializer
from club.tables.models import Kind, Mode, Movement, RowKind, Showdown
from poker.engine.rules import BETTING_STRUCTURES


class SittingSerializer(Serializer):
    seat = fields.IntegerField()
    player = fields.CharField()
    player_id = fields.UUIDField()
    stack = AmountField(help_text="Before the hand in play, with any rebuy since.")
    position = fields.CharField(allow_null=True, help_text="In the latest hand (B27).")
    has_left = fields.BooleanField()
    is_away = fields.BooleanField()
    is_leaving = fields.BooleanField(help_text="As soon as the hand in play is over.")
    is_new = fields.BooleanField(help_text="Not yet dealt in (R26).")
    is_personal = fields.BooleanField(help_text="A member sat down personally.")
    missed_small_blind = fields.BooleanField()
    missed_big_blind = fields.BooleanField()
    waits_for_big_blind = fields.BooleanField()
    straddles = fields.BooleanField()


class SeatTokenSerializer(SittingSerializer):
    token = fields.CharField(help_text="Acts for this sitting and sees its cards. Shown once.")


class TableSerializer(Serializer):
    id = fields.UUIDField()
    club = fields.CharField()
    night = fields.UUIDField(allow_null=True)
    name = fields.CharField()
    mode = fields.ChoiceField(Mode.values)
    kind = fields.ChoiceField(Kind.values)
    betting = fields.ChoiceField(BETTING_STRUCTURES)
    currency = fields.CharField()
    size = fields.IntegerField()
    small_blind = AmountField()
    big_blind = AmountField()
    ante = AmountField()
    big_blind_ante = AmountField()
    stack = AmountField()
    chip = AmountField()
    max_raises = fields.IntegerField()
    straddle = fields.BooleanField()
    run_twice = fields.BooleanField()
    dead_button = fields.BooleanField()
    new_players_post = fields.BooleanField()
    house_rules = fields.ListField(child=fields.CharField())
    showdown = fields.ChoiceField(Showdown.values)
    clock = fields.IntegerField()
    tokens_deal = fields.BooleanField()
    highlight = fields.BooleanField()
    estimated = fields.BooleanField()
    is_closed = fields.BooleanField()
    created_at = fields.DateTimeField()
    button = fields.IntegerField(allow_null=True, help_text="In the latest hand.")
    hand = fields.UUIDField(allow_null=True, help_text="The latest hand.")
    is_playing = fields.BooleanField()
    deadline = fields.DateTimeField(allow_null=True, help_text="When the clock acts.")
    seats = SittingSerializer(many=True)


class LedgerEntrySerializer(Serializer):
    seat = fields.IntegerField()
    player = fields.CharField()
    kind = fields.ChoiceField(Movement.values)
    amount = AmountField(help_text="Negative when chips leave the table.")
    hand = fields.UUIDField(allow_null=True, help_text="The corrected hand, for an adjustment.")
    at = fields.DateTimeField()


class LogRowSerializer(Serializer):
    number = fields.IntegerField()
    origin = fields.ChoiceField(RowKind.values)
    type = fields.CharField()
    seat = fields.IntegerField(allow_null=True)
    to = AmountField(required=False)
    cards = fields.ListField(child=fields.CharField(), required=False)
    board = fields.IntegerField(required=False)
    place = fields.IntegerField(required=False)
    ruling = fields.BooleanField(required=False)
    at = fields.DateTimeField()
    by = fields.CharField(allow_null=True, help_text="The member who sent it. For members only.")
    reason = fields.CharField(allow_null=True, help_text="For members only.")


class DrawnCardSerializer(Serializer):
    seat = fields.IntegerField()
    card = fields.CharField()


class OpenedCardSerializer(Serializer):
    place = fields.IntegerField(help_text="From 0, the top of the deck.")
    card = fields.CharField()
    salt = fields.CharField()


class DeckSerializer(Serializer):
    draw = fields.ListField(
        child=DrawnCardSerializer(many=True), help_text="Each round of the draw for the button."
    )
    commitments = fields.ListField(
        child=fields.CharField(), help_text="For each place, the SHA-256 of `salt:card` in hex."
    )
    cards = OpenedCardSerializer(many=True, help_text="Those that the caller may see.")


class TappedSerializer(Serializer):
    next = fields.IntegerField(help_text="The `first` of the sender's next request.")
    hand = HandSerializer(allow_null=True)
