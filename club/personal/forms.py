"""The forms that confirm anonymising, and edit a text."""

from django import forms

from club.common.text import NAME_LENGTH
from club.personal.selectors.texts import MAX_LENGTH


class ConfirmationForm(forms.Form):
    name = forms.CharField(
        label="Type the player's name to confirm",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    key = forms.CharField(required=False, max_length=NAME_LENGTH)


class TextForm(forms.Form):
    id = forms.CharField(max_length=NAME_LENGTH)
    text = forms.CharField(max_length=MAX_LENGTH)
