"""The form that confirms anonymising."""

from django import forms

from club.common.text import NAME_LENGTH


class ConfirmationForm(forms.Form):
    name = forms.CharField(
        label="Type the player's name to confirm",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
