"""The fields and the base class that the league's serializers share."""

from typing import Any, TypeVar

from django.db import models
from rest_framework import serializers

from api.fields import AmountField
from club.leagues.limits import MAX_COUNT, MAX_NUMBER

M = TypeVar("M", bound=models.Model)

PLAYER_HELP = "A player's name or id."


def count_field(least: int, most: int = MAX_COUNT, **options: Any) -> serializers.IntegerField:
    options.setdefault("required", False)
    return serializers.IntegerField(min_value=least, max_value=most, **options)


def number_field() -> serializers.IntegerField:
    help_text = "The event's `next_number`, so that this is refused if the event has changed since."
    return count_field(0, MAX_NUMBER, help_text=help_text)


def preview_field() -> serializers.BooleanField:
    help_text = "Answer with the effect; change nothing."
    return serializers.BooleanField(default=False, help_text=help_text)


class StoredSerializer(serializers.ModelSerializer[M]):
    """An answer made of a model's columns, each of which is always present."""

    def build_standard_field(self, field_name: str, model_field: Any) -> Any:
        """Show big integers as amounts, and choices as text so that a release can add one."""
        field_class: Any = super().build_standard_field(field_name, model_field)[0]
        if isinstance(model_field, models.BigIntegerField):
            field_class = AmountField
        elif model_field.choices:
            field_class = serializers.CharField
        return field_class, {"allow_null": model_field.null}
