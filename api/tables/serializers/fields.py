"""Fields that several of the tables' requests share."""

from typing import Any

from rest_framework import serializers

from poker.engine.rules import MAX_PLAYERS


def seat_number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_PLAYERS, **options)


def flag(help_text: str) -> serializers.BooleanField:
    return serializers.BooleanField(required=False, help_text=help_text)
