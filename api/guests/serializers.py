"""The bodies and answers of the routes through which guests ask to play."""

from rest_framework import serializers

from api.base import Serializer
from api.fields import TextField


class OpenLinkSerializer(Serializer):
    url = serializers.URLField()
    token = serializers.CharField(help_text="For `/play/{token}`.")


class AskToPlayInput(Serializer):
    name = TextField()


class AskedToPlaySerializer(Serializer):
    token = serializers.CharField(help_text="It answers 401 until a host lets the guest in.")
    table = serializers.UUIDField(allow_null=True)
    event = serializers.UUIDField(allow_null=True)


class SeatRequestSerializer(Serializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    is_known = serializers.BooleanField(help_text="The club has a player of this name.")


class SeatRequestAnswerInput(Serializer):
    approve = serializers.BooleanField()
