"""Refuses a list, map or text by its length, before anything in it is looked at.

A serializer alone validates every item of a list first, and its length last.
"""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

MAX_ITEMS = 1_000
"""The bound of a list or map whose field states none."""


def check_sizes(field: serializers.Field[Any, Any, Any, Any], data: Any) -> None:
    """Raise ValidationError for the first part of the data that is longer than its field allows."""
    if isinstance(field, serializers.Serializer):
        if isinstance(data, Mapping):
            for name, inner in field.fields.items():
                if name in data and not inner.read_only:
                    _check_part(name, inner, data[name])
    elif isinstance(data, list | dict):
        _check_length(len(data), getattr(field, "max_length", None) or MAX_ITEMS, "elements")
        if child := getattr(field, "child", None):
            for key, item in data.items() if isinstance(data, dict) else enumerate(data):
                _check_part(str(key), child, item)
    elif isinstance(data, str) and isinstance(field, serializers.CharField) and field.max_length:
        text = data.strip() if field.trim_whitespace else data
        _check_length(len(text), field.max_length, "characters")


def _check_part(name: str, field: serializers.Field[Any, Any, Any, Any], data: Any) -> None:
    try:
        check_sizes(field, data)
    except ValidationError as error:
        raise ValidationError({name: error.detail}) from None


def _check_length(length: int, most: int, units: str) -> None:
    if length > most:
        raise ValidationError(f"Ensure this field has no more than {most} {units}.", "max_length")
