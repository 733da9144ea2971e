"""Replays, share links and a table's view. The frames' schema derives from their TypedDicts."""

from typing import Any

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from api.guests.serializers import SeatRequestSerializer
from api.leagues.serializers.entries import EntryStandingSerializer
from api.tables.serializers.tables import TableSerializer
from api.typed_dicts import serializer_for
from club.common.addresses import public_url
from club.common.embeds import embed_address
from club.common.pictures.previews import picture_address
from club.hands.models import ShareLink
from club.hands.models.hands import MAX_SEAT
from club.hands.services.sharing import MAX_STEP
from club.tables.payloads import GameJson
from poker.frames import Prompt, Replay

REPLAY, PROMPT = map(resolve_type_hint, (Replay, Prompt))


class ReplayQuery(Serializer):
    seat = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_SEAT,
        help_text="Watch from this seat, with its cards face up if the caller may see them.",
    )
    cards = serializers.ChoiceField(
        ["all"], required=False, help_text="Turn up every card that the caller may see at once."
    )


class ShareInput(Serializer):
    step = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_STEP, help_text="Where the replay opens."
    )
    mask_names = serializers.BooleanField(default=False, help_text="Call players by their seats.")
    with_cards = serializers.BooleanField(default=False, help_text="Show the sharer's own cards.")


class ShareLinkSerializer(serializers.ModelSerializer[ShareLink]):
    url = serializers.SerializerMethodField(help_text="The page, which needs no login.")
    embed_url = serializers.SerializerMethodField(help_text="The replay alone, for a frame.")
    picture_url = serializers.SerializerMethodField(help_text="A PNG of the table at its step.")
    created_at = serializers.DateTimeField(source="made_at")

    class Meta:
        model = ShareLink
        fields = read_only_fields = (
            "token",
            "url",
            "embed_url",
            "picture_url",
            "step",
            "mask_names",
            "with_cards",
            "created_at",
        )

    def get_url(self, link: ShareLink) -> str:
        return public_url(self.context["request"], link.get_absolute_url())

    def get_embed_url(self, link: ShareLink) -> str:
        return embed_address(self.get_url(link))

    def get_picture_url(self, link: ShareLink) -> str:
        return picture_address(self.get_url(link))


class ClubLinkQuery(Serializer):
    kind = serializers.CharField(
        required=False, max_length=40, help_text="Only links of this kind."
    )


class ClubLinkSerializer(Serializer):
    id = serializers.UUIDField(help_text="Revokes the link, and does not open it.")
    kind = serializers.CharField(
        help_text="`invitation`, `password_reset`, `join`, `standings`, `plans`, `display`, "
        "`night`, `hand`, `play` or `seat`. More may come."
    )
    opens = serializers.CharField(help_text="What its holder gets, in words for people.")
    subject_url = serializers.SerializerMethodField(
        help_text="The members' own page for what it opens. This is not the link."
    )
    shows_cards = serializers.BooleanField(help_text="Whether it opens somebody's unshown cards.")
    made_by = serializers.CharField(allow_null=True, help_text="Null if it was not recorded.")
    created_at = serializers.DateTimeField(source="made_at", allow_null=True)
    expires_at = serializers.DateTimeField(allow_null=True)

    def get_subject_url(self, link: dict[str, Any]) -> str:
        return public_url(self.context["request"], link["subject_path"])


@extend_schema_field(REPLAY, component_name="Replay")
class ReplayField(serializers.JSONField): ...


@extend_schema_field(PROMPT, component_name="Prompt")
class PromptField(serializers.JSONField): ...


class ChipKeySerializer(Serializer):
    colour = serializers.CharField()
    value: Any = AmountField()


class TableViewSerializer(Serializer):
    table = TableSerializer()
    hand = serializers.UUIDField(allow_null=True, help_text="The hand that is drawn, if any.")
    next_number = serializers.IntegerField(allow_null=True)
    seat = serializers.IntegerField(allow_null=True, help_text="Where the caller sits.")
    is_dealt_in = serializers.BooleanField(help_text="Whether that seat is theirs in this hand.")
    may_deal = serializers.BooleanField(help_text="Whether they may ask for the next hand.")
    chips = ChipKeySerializer(many=True, help_text="The club's, scaled to the stakes.")
    game = serializer_for(GameJson)(help_text="Of the hand that is drawn, or else of the first.")
    games_ahead = serializer_for(GameJson)(many=True, help_text="What a later hand may be.")
    game_note = serializers.CharField(help_text="A sentence on the next game, if that changes.")
    replay = ReplayField()
    prompt = PromptField(allow_null=True, help_text="Null between hands.")
    to_call = AmountField(allow_null=True, help_text="If the bet stands until the caller's turn.")
    may_show = serializers.BooleanField(help_text="Whether they may turn up a hand that is over.")
    unshown = serializers.ListField(
        child=serializers.CharField(), help_text="The cards that they may then turn up."
    )
    rebuy = AmountField(allow_null=True, help_text="What a rebuy would give them, if they may.")
    last_hand = serializers.UUIDField(allow_null=True, help_text="The latest that they can replay.")
    result = AmountField(allow_null=True, help_text="Of their sitting, once they have left it.")
    place = serializers.IntegerField(allow_null=True, help_text="Once they are out, or have won.")
    tournament = EntryStandingSerializer(allow_null=True, help_text="The dealt one that runs it.")
    may_host = serializers.BooleanField(help_text="Whether they may pause it, and act for others.")
    requests = SeatRequestSerializer(many=True, help_text="The guests who wait for a host.")


class NightLinkInput(Serializer):
    mask_names = serializers.BooleanField(
        required=False, help_text="For a manager. If it is left out, the link stays as it is."
    )


class NightLinkSerializer(Serializer):
    url = serializers.URLField()
    picture_url = serializers.URLField()
    mask_names = serializers.BooleanField()
    text = serializers.CharField(help_text="A few lines for a chat, which end with the address.")
