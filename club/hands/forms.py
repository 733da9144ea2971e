from typing import Any

from django import forms

from club.members.models import Club, Player


class ExporterForm(forms.Form):
    player: "forms.ModelChoiceField[Player]" = forms.ModelChoiceField(
        None, required=False, empty_label="My own player", label="Whose export is this?"
    )

    def __init__(self, *args: Any, club: Club, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["player"]
        field.queryset = club.players.current().order_by("name")


class PasteForm(forms.Form):
    """The files beside it are read from the request: a form field takes only one."""

    text = forms.CharField(
        required=False,
        strip=False,
        label="The text of one or more hands",
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
