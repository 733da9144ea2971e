"""What the routes for clubs, members and invitations take and give."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.members.serializers.accounts import SHOWN_ONCE
from club.common.roles import Role
from club.members.models import (
    Club,
    Link,
    NamesOnLinks,
)
from club.members.services.clubs import MAX_CHIP_COLOURS, SLUG

_MAX_URL_LENGTH = 1000


class Chip(Serializer):
    colour = TextField()
    value = AmountField()
    quantity = serializers.IntegerField(
        min_value=0, max_value=99_999, required=False, help_text="How many the club has, if known."
    )


class ClubChange(Serializer):
    name = TextField()
    is_public = serializers.BooleanField(required=False, help_text="Anyone may read it.")
    time_zone = TextField(required=False, help_text="Such as Europe/Prague.")
    day_ends_at = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=23,
        help_text="A hand played before this hour belongs to the evening before.",
    )
    currency = TextField(required=False, max_length=40)
    chip_set = serializers.ListField(child=Chip(), required=False, max_length=MAX_CHIP_COLOURS)
    names_on_links = serializers.ChoiceField(
        NamesOnLinks.values,
        required=False,
        help_text="How displays, and the links to nights, answering and joining, show a name.",
    )


class ClubIn(ClubChange):
    slug = serializers.RegexField(
        f"^{SLUG.pattern}$", required=False, help_text="By default, made from the name."
    )


class ClubSerializer(serializers.ModelSerializer[Club]):
    chip_set = Chip(many=True)

    class Meta:
        model = Club
        fields = read_only_fields = ["slug", *ClubChange().fields]


class MemberChange(Serializer):
    role = serializers.ChoiceField(Role.choices)


class MemberSerializer(MemberChange):
    id = serializers.UUIDField()
    name = TextField(source="user.username")
    player_id = serializers.UUIDField(source="player.pk", allow_null=True)
    joined_at = serializers.DateTimeField()
    reset_at = serializers.DateTimeField(
        source="user.reset_at",
        allow_null=True,
        help_text="When a manager's link last set a password.",
    )
    reset_by = TextField(source="user.reset_by.username", allow_null=True)


class ResetLink(Serializer):
    url = serializers.URLField(help_text=SHOWN_ONCE)


class InviteIn(Serializer):
    role = serializers.ChoiceField(Role.choices, default=Role.MEMBER)
    player_id = serializers.UUIDField(required=False, help_text="The player to be claimed.")


class Invite(Serializer):
    id = serializers.UUIDField()
    role = serializers.ChoiceField(Role.choices)
    player = TextField(source="player.name", allow_null=True)
    player_id = serializers.UUIDField(allow_null=True)
    made_by = TextField()
    expires_at = serializers.DateTimeField()


class InviteIssued(Invite):
    url = serializers.SerializerMethodField(help_text=SHOWN_ONCE)

    @extend_schema_field(OpenApiTypes.URI)
    def get_url(self, link: Link) -> str:
        return str(self.context["url"])


class InviteAcceptance(Serializer):
    url = TextField(max_length=_MAX_URL_LENGTH, help_text="The invitation's link.")
