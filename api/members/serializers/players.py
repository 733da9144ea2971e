"""What the routes for players, aliases and merges take and give."""

from uuid import UUID

from rest_framework import serializers

from api.base import Serializer
from api.fields import TextField
from club.members.models import (
    Alias,
    Player,
)
from club.members.services.roster import MAX_NAMES


class PlayerSerializer(serializers.ModelSerializer[Player]):
    merged_into_id = serializers.UUIDField(allow_null=True)
    member_id = serializers.SerializerMethodField(help_text="Null for a guest.")

    class Meta:
        model = Player
        fields = read_only_fields = ["id", "name", "is_unmatched", "merged_into_id", "member_id"]
        extra_kwargs = {"is_unmatched": {"help_text": "From an import, and not yet confirmed."}}

    def get_member_id(self, player: Player) -> UUID | None:
        return player.member_id if player.active_member else None


class PlayerNames(Serializer):
    names = serializers.ListField(child=TextField(), min_length=1, max_length=MAX_NAMES)


class PlayersAdded(Serializer):
    new = PlayerSerializer(many=True)
    known = PlayerSerializer(many=True, help_text="Those whom the club had already.")


class PlayerChange(Serializer):
    name = TextField()
    is_unmatched = serializers.BooleanField(help_text="False keeps the name as a new player.")
    member_id = serializers.UUIDField(allow_null=True, help_text="Null makes the player a guest.")


class UnmatchedName(Serializer):
    player = TextField(source="player.name")
    player_id = serializers.UUIDField(source="player.pk")
    suggestions = PlayerSerializer(many=True, help_text="The likeliest first.")


class AliasIn(Serializer):
    site = TextField(help_text="Such as PokerStars or PokerNow.")
    name = TextField()
    site_id = TextField(default="", allow_blank=True, help_text="Where the site has ids.")


class AliasSerializer(serializers.ModelSerializer[Alias]):
    class Meta:
        model = Alias
        fields = read_only_fields = ["id", "site", "name", "site_id"]


class MergeIn(Serializer):
    player_id = serializers.UUIDField(help_text="The one whose name goes.")
    into_id = serializers.UUIDField(help_text="The one whose name stays.")


class MergeSerializer(MergeIn):
    id = serializers.UUIDField()
    player = TextField()
    into = TextField()
    made_by = TextField()
    made_at = serializers.DateTimeField()
    undone_at = serializers.DateTimeField(allow_null=True)
