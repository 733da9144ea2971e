"""What the route for anonymising takes and gives."""

from rest_framework import serializers

from api.base import Serializer
from api.fields import TextField


class Anonymising(Serializer):
    name = TextField(help_text="The player's present name, to confirm.")


class Anonymised(Serializer):
    player_id = serializers.UUIDField(source="player.pk")
    player = serializers.CharField(help_text="The name from now on.")
    originals_deleted = serializers.IntegerField()
