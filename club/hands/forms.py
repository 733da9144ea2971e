"""The forms of the import pages."""

from typing import Any

from django import forms

from club.common.caller import Caller
from club.members.models import Club, Player
from club.members.selectors.namesakes import player_labels
from poker.text import ENCODINGS, check_encoding

_ENCODINGS = {"": "Work it out"} | {check_encoding(key): name for key, name in ENCODINGS.items()}


class ExporterForm(forms.Form):
    player: "forms.ModelChoiceField[Player]" = forms.ModelChoiceField(
        None, required=False, empty_label="My own player", label="Whose export is this?"
    )

    def __init__(self, *args: Any, club: Club, caller: Caller, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["player"]
        field.queryset = club.players.current().order_by("name")
        labels = player_labels(caller, club)
        field.label_from_instance = lambda player: labels.get(player.pk, player.name)


class EncodingForm(forms.Form):
    """The menu offers the usual encodings. The service takes any, and refuses unknown ones."""

    encoding = forms.CharField(required=False, label="The files' encoding")

    def __init__(self, *args: Any, encoding: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["encoding"].initial = encoding
        choices = _ENCODINGS | {encoding: _ENCODINGS.get(encoding, encoding)}
        self.fields["encoding"].widget = forms.Select(choices=list(choices.items()))


class UploadForm(EncodingForm):
    """The view reads the files from the request itself, since a form field takes only one."""

    text = forms.CharField(
        required=False,
        strip=False,
        label="The text of one or more hands",
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
