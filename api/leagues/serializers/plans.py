"""The bodies and answers of the routes for planned events, and for who is coming to them."""

from datetime import datetime

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.leagues.serializers.base import PLAYER_HELP, count_field, number_field
from club.leagues.limits import MAX_LISTED
from club.leagues.models.events import NOTE_LENGTH


class StartField(serializers.DateTimeField):
    """A moment that is kept as given, so that one with no offset is read in the club's zone."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class PlanFields(Serializer):
    starts_at = StartField(required=False, help_text="Without an offset, in the club's time zone.")
    place = TextField(required=False, allow_blank=True)
    note = TextField(required=False, allow_blank=True, max_length=NOTE_LENGTH)
    max_players = count_field(2, MAX_LISTED, allow_null=True, help_text="Any more have to wait.")


class PlanChangeInput(PlanFields):
    name = TextField(required=False, allow_blank=True)
    season = serializers.UUIDField(required=False, allow_null=True)
    buy_in = AmountField(required=False)
    multiplier = AmountField(required=False)
    cancelled = serializers.BooleanField(required=False, help_text="False puts it back on.")
    later_weeks = serializers.BooleanField(
        required=False, help_text="Change the rest of its series."
    )
    number = number_field()


class EventStartInput(Serializer):
    number = number_field()


class AnswerInput(Serializer):
    player = TextField(required=False, help_text=f"{PLAYER_HELP} By default the caller's own.")
    coming = serializers.BooleanField(source="is_coming")


class LinkAnswerInput(Serializer):
    event = serializers.UUIDField(source="event_id")
    player = serializers.UUIDField(source="player_id", help_text="One of the link's `players`.")
    coming = serializers.BooleanField(source="is_coming")


class NamedPlayerSerializer(Serializer):
    player = serializers.CharField(source="name")
    player_id = serializers.UUIDField(source="id")


class AttendanceSerializer(Serializer):
    """Who is coming. Those who said yes are in the order in which they did."""

    coming = NamedPlayerSerializer(many=True)
    waiting = NamedPlayerSerializer(many=True)
    not_coming = NamedPlayerSerializer(many=True)


class PlannedEventSerializer(Serializer):
    id = serializers.UUIDField()
    title = serializers.CharField()
    status = serializers.CharField()
    starts_at = serializers.DateTimeField()
    place = serializers.CharField()
    note = serializers.CharField()
    max_players = serializers.IntegerField(allow_null=True)


class LinkedPlansSerializer(Serializer):
    """What the link for answers shows. Names are as the club's manager chose."""

    club = serializers.CharField()
    events = PlannedEventSerializer(many=True)
    event = serializers.UUIDField(allow_null=True, help_text="The one that `attendance` is of.")
    attendance = AttendanceSerializer(allow_null=True)
    players = NamedPlayerSerializer(many=True)


class LinkedPlansQuery(Serializer):
    event = serializers.UUIDField(required=False, help_text="By default the next that is on.")


class SecretLinkSerializer(Serializer):
    url = serializers.URLField()


class PlansLinkSerializer(SecretLinkSerializer):
    calendar_url = serializers.URLField()
    token = serializers.CharField(help_text="For `/plans/{token}`.")
