"""Fields that the league's forms share."""

from typing import Any

from django import forms

from club.leagues.limits import MAX_COUNT
from club.leagues.models.seasons import REASON_LENGTH


def count_field(label: str, *, least: int = 0, most: int = MAX_COUNT, **more: Any) -> forms.Field:
    widget = forms.NumberInput({"inputmode": "numeric"})
    options: dict[str, Any] = {"required": False, "widget": widget} | more
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


def date_field(label: str, **more: Any) -> forms.Field:
    return forms.DateField(
        label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **more
    )


def reason_field(help_text: str = "It is logged, with your name.", **more: Any) -> forms.Field:
    return forms.CharField(label="Why", max_length=REASON_LENGTH, help_text=help_text, **more)
