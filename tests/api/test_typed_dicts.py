"""A TypedDict documents an answer as a serializer written by hand would."""

from decimal import Decimal
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

from rest_framework import serializers

from api.fields import AmountField
from api.typed_dicts import serializer_for


class ChipJson(TypedDict):
    colour: Annotated[str | None, ("red", "blue")]


class RackJson(TypedDict):
    id: Annotated[str | None, UUID, "Null if it is new."]
    worth: NotRequired[int | Decimal]
    rows: list[list[int]]
    chips: list[ChipJson]
    top: ChipJson | None


def test_each_hint_becomes_its_field():
    rack = serializer_for(RackJson)
    key, worth, rows, chips, top = rack().fields.values()

    assert rack.__name__ == "RackSerializer"
    assert type(key) is serializers.UUIDField
    assert (key.required, key.allow_null, key.help_text) == (True, True, "Null if it is new.")
    assert (type(worth), worth.required, worth.allow_null) == (AmountField, False, False)
    assert type(rows.child.child) is serializers.IntegerField
    assert type(chips.child) is type(top) is serializer_for(ChipJson)
    assert (top.allow_null, list(top.fields["colour"].choices)) == (True, ["red", "blue"])
