"""Describes a `TypedDict` in the OpenAPI document, for answers too hot for a DRF serializer.

The `TypedDict` is the shape's one declaration: mypy holds the code that builds it to it.
`int | Decimal` is an amount. In `Annotated`, a string describes the field, a tuple lists its
choices, and `UUID`, `date` or `datetime` says what a string spells.
"""

from datetime import date, datetime
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)
from uuid import UUID

from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField

_FIELDS: dict[Any, Any] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
    UUID: serializers.UUIDField,
    date: serializers.DateField,
    datetime: serializers.DateTimeField,
}


@cache
def serializer_for(shape: type) -> type[Serializer]:
    """Return a serializer that documents a `TypedDict`. `HandJson` is the component `Hand`."""
    hints = get_type_hints(shape, include_extras=True)
    fields = {name: _field(hint) for name, hint in hints.items()}
    name = shape.__name__.removesuffix("Json")
    return type(f"{name}Serializer", (Serializer,), {"__doc__": shape.__doc__, **fields})


def _field(hint: Any, *notes: Any, **options: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is NotRequired:
        return _field(arguments[0], *notes, **options, required=False)
    if origin is Annotated:
        return _field(*arguments, *notes, **options)
    choices = None
    for note in notes:
        if isinstance(note, str):
            options["help_text"] = note
        elif isinstance(note, tuple):
            choices = note
    if origin in (Union, UnionType):
        kinds = set(arguments) - {NoneType}
        options["allow_null"] = NoneType in arguments
        if kinds == {int, Decimal}:
            return AmountField(**options)
        (kind,) = kinds
        return _field(kind, *notes, **options)
    if choices:
        return serializers.ChoiceField(choices, **options)
    if origin is list and is_typeddict(arguments[0]):
        return serializer_for(arguments[0])(many=True, **options)
    if origin is list:
        return serializers.ListField(child=_field(arguments[0]), **options)
    if is_typeddict(hint):
        return serializer_for(hint)(**options)
    spelt = next((note for note in notes if isinstance(note, type)), hint)
    return _FIELDS[spelt](**options)
