"""What the routes for accounts and their tokens take and give."""

from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from api.base import Serializer
from api.fields import TextField
from club.common.roles import Role
from club.members.models import (
    ApiToken,
    TokenScope,
)

MAX_PASSWORD_LENGTH = 1000
SHOWN_ONCE = "Shown this once."
_SCOPE = "A `read` token changes nothing, and reads what a plain member may."
_CLUB = "The slug of the one club that exists for it, or null for all."
_EXPIRY = "When it stops working, or null for never."


class TokenIn(Serializer):
    name = TextField(help_text="What the token is for.")
    scope = serializers.ChoiceField(
        TokenScope.values, default=TokenScope.WRITE.value, help_text=_SCOPE
    )
    cards = serializers.BooleanField(
        required=False,
        help_text="True lets a `read` token see your unshown cards. A `write` token always does.",
    )
    club = TextField(required=False, allow_null=True, help_text=_CLUB)
    expires_at = serializers.DateTimeField(required=False, allow_null=True, help_text=_EXPIRY)


class Token(serializers.ModelSerializer[ApiToken]):
    club = TextField(source="club.slug", allow_null=True, read_only=True, help_text=_CLUB)

    class Meta:
        model = ApiToken
        fields = read_only_fields = [
            *("name", "id", "created_at", "last_used_at"),
            *("scope", "cards", "club", "expires_at"),
        ]
        extra_kwargs = {
            "last_used_at": {"help_text": "To within ten minutes."},
            "scope": {"help_text": _SCOPE},
            "cards": {"help_text": "Whether it sees your unshown cards."},
            "expires_at": {"help_text": _EXPIRY},
        }


class TokenIssued(Token):
    token = serializers.SerializerMethodField(help_text=SHOWN_ONCE)

    class Meta(Token.Meta):
        fields = [*Token.Meta.fields, "token"]

    def get_token(self, token: ApiToken) -> str:
        return str(self.context["secret"])


class AccountClub(Serializer):
    slug = TextField(source="club.slug")
    name = TextField(source="club.name")
    role = serializers.ChoiceField(Role.choices)
    member_id = serializers.UUIDField(source="pk")
    player_id = serializers.UUIDField(source="player.pk", allow_null=True)


class Account(Serializer):
    name = TextField(source="user.username")
    managers_may_reset = serializers.BooleanField(source="user.managers_may_reset")
    clubs = AccountClub(many=True)
    token = Token(allow_null=True, help_text="The one that asks, with its limits.")


class AccountChange(Serializer):
    name = TextField(help_text="The login name. No player is renamed with it.")
    managers_may_reset = serializers.BooleanField(
        help_text="Whether a manager may make a password reset link for this account."
    )


class PasswordChange(Serializer):
    current = TextField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)
    password = TextField(
        max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False, validators=[validate_password]
    )
