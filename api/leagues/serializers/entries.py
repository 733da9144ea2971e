"""The bodies and answers of the routes for those who play in a dealt tournament."""

from rest_framework import serializers

from api.base import Serializer
from api.fields import TextField
from api.leagues.serializers.base import PLAYER_HELP
from api.leagues.serializers.tournaments import BlindClockSerializer


class EntryInput(Serializer):
    player = TextField(required=False, help_text=f"{PLAYER_HELP} Leave it out to enter yourself.")
    overrule = serializers.BooleanField(required=False, help_text="Although entries have closed.")
    renew = serializers.BooleanField(required=False, help_text="Only replace the entry's token.")


class EntrySerializer(Serializer):
    player = serializers.CharField(source="entrant")
    player_id = serializers.UUIDField(source="entrant.player.current_id")
    token = serializers.CharField(
        allow_null=True, help_text="Shown once. Null when a token re-enters, as it goes on working."
    )


class EntrySeatSerializer(Serializer):
    """Where an entrant sits, and how they have finished."""

    table = serializers.UUIDField(allow_null=True)
    seat = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True, help_text="Null until it is final.")
    place_so_far = serializers.IntegerField(allow_null=True, help_text="Null while they are in.")


class EntryStandingSerializer(Serializer):
    """The caller's seat and place in a dealt tournament, and how that tournament stands."""

    table = serializers.UUIDField(source="seat.table", allow_null=True)
    seat = serializers.IntegerField(source="seat.seat", allow_null=True)
    place = serializers.IntegerField(
        source="seat.place", allow_null=True, help_text="Null until it is final."
    )
    place_so_far = serializers.IntegerField(
        source="seat.place_so_far", allow_null=True, help_text="Null while they are in."
    )
    is_entered = serializers.BooleanField()
    may_re_enter = serializers.BooleanField()
    event = serializers.UUIDField(source="event.pk")
    title = serializers.CharField(source="event.title")
    status = serializers.CharField(source="event.status")
    players = serializers.IntegerField(source="event.players")
    players_left = serializers.IntegerField()
    clock = BlindClockSerializer(allow_null=True)
    is_hand_for_hand = serializers.BooleanField()
    tables = serializers.ListField(child=serializers.UUIDField(), help_text="The open ones.")


class AbandonInput(Serializer):
    with_result = serializers.BooleanField(help_text="Place those still in by their chips.")
