"""What the routes for joining a club by its link take and give."""

from django.contrib.auth.password_validation import validate_password
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import TextField
from api.members.serializers.accounts import MAX_PASSWORD_LENGTH, SHOWN_ONCE
from api.members.serializers.players import PlayerSerializer
from club.common.addresses import public_url
from club.members.models import (
    SecretLink,
)
from club.members.selectors.join_links import path_of


class JoinLink(Serializer):
    id = serializers.UUIDField()
    url = serializers.SerializerMethodField()
    token = TextField(help_text="For the routes under /join-links.")
    made_by = TextField()
    made_at = serializers.DateTimeField()

    @extend_schema_field(OpenApiTypes.URI)
    def get_url(self, link: SecretLink) -> str:
        return public_url(self.context["request"], path_of(link))


class LinkedClub(Serializer):
    club = TextField(help_text="The club's name.")


class OfferedName(Serializer):
    player_id = serializers.UUIDField(source="id")
    name = serializers.CharField(help_text="As the club's `names_on_links` has it.")


class JoinClaim(Serializer):
    player_id = serializers.UUIDField(required=False, help_text="A player of the club.")
    name = TextField(required=False, help_text="Or the name of a new player.")


class NewcomerIn(JoinClaim):
    username = TextField(help_text="The new account's login name.")
    password = TextField(
        max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False, validators=[validate_password]
    )


class OwnJoinRequest(Serializer):
    id = serializers.UUIDField()
    club = TextField(help_text="The club's name.")
    player_id = serializers.UUIDField(allow_null=True)
    name = TextField(allow_blank=True, help_text="The new name that was given, if any.")
    made_at = serializers.DateTimeField()
    declined_at = serializers.DateTimeField(allow_null=True, help_text="Null while it waits.")


class Newcomer(Serializer):
    request = OwnJoinRequest()
    token = TextField(help_text=f"The new account's API token. {SHOWN_ONCE}")


class WaitingJoinRequest(Serializer):
    id = serializers.UUIDField(source="request.pk")
    account = TextField(source="request.user.username", help_text="The login name.")
    made_at = serializers.DateTimeField(source="request.made_at")
    player = PlayerSerializer(allow_null=True, help_text="The one who is claimed, after any merge.")
    name = TextField(source="request.name", allow_blank=True, help_text="Or the new name.")
    namesake = PlayerSerializer(allow_null=True, help_text="The club's player of that new name.")
    member_id = serializers.UUIDField(
        source="member.pk", allow_null=True, help_text="If the account is or was a member."
    )
    removed_at = serializers.DateTimeField(source="member.removed_at", allow_null=True)
    own_player_id = serializers.UUIDField(
        source="own_player.pk", allow_null=True, help_text="The player whom that member has."
    )
    rivals = serializers.IntegerField(help_text="Other requests for the same player or name.")
    is_plain = serializers.BooleanField(help_text="It has no rival, and can be approved as it is.")
