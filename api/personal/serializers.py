"""What the routes for anonymising and for a club's texts take and give."""

from rest_framework import serializers

from api.base import Serializer
from api.fields import TextField
from club.common.free_text import TextKind
from club.personal.selectors.texts import MAX_LENGTH

_MAX_KEPT = 1000
_KINDS = f"One of {', '.join(TextKind.values)}."
_LEFT = "Texts that may still name the player. A manager can edit them."


class TextQuery(Serializer):
    name = TextField(default="", help_text="Found in any case, whole or by any word of it.")


class TextEdit(Serializer):
    id = TextField()
    text = TextField(max_length=MAX_LENGTH)


class ClubText(Serializer):
    id = serializers.CharField(help_text="It changes with the text.")
    kind = serializers.CharField(help_text=_KINDS)
    text = serializers.CharField()


class TextChange(Serializer):
    id = serializers.CharField(source="old.id")
    kind = serializers.CharField(source="old.kind", help_text=_KINDS)
    text = serializers.CharField(source="old.text")
    becomes = serializers.CharField()


class DeletedOriginal(Serializer):
    import_id = serializers.UUIDField(source="upload.public_id")
    number = serializers.IntegerField()
    name = serializers.CharField()
    uploaded_by = serializers.CharField(source="upload.member")


class AnonymisingPreview(Serializer):
    key = serializers.CharField(help_text="Send it back, to be refused if this is out of date.")
    pseudonym = serializers.CharField()
    names = serializers.ListField(child=serializers.CharField(), help_text="All that they had.")
    originals = DeletedOriginal(many=True, help_text="The files in which they sat.")
    texts_changed = TextChange(many=True)
    texts_left = ClubText(many=True, help_text=_LEFT)
    accounts = serializers.ListField(
        source="who.accounts",
        child=serializers.CharField(),
        help_text="Login names that stay until their owners change them.",
    )


class Anonymising(Serializer):
    name = TextField(help_text="The player's present name, to confirm.")
    key = TextField(required=False, help_text="The preview's.")
    keep = serializers.ListField(
        child=TextField(),
        required=False,
        max_length=_MAX_KEPT,
        help_text="The ids of those `texts_changed` that are to stay as they are.",
    )


class Anonymised(Serializer):
    player_id = serializers.UUIDField(source="player.pk")
    player = serializers.CharField(help_text="The name from now on.")
    originals_deleted = serializers.IntegerField()
    texts_left = ClubText(many=True, help_text=_LEFT)
