"""Every column that could hold a name is declared in its app's personal.py."""

from django.apps import apps
from django.db import models

from club.common.personal import COLUMNS, Columns
from club.members.models import Player


def open_columns(model):
    """Return the columns that can hold any text. One with choices cannot."""
    kinds = models.CharField | models.TextField | models.JSONField
    fields = model._meta.get_fields()
    return sorted(each.name for each in fields if isinstance(each, kinds) and not each.choices)


def declared(columns):
    free = {each.column for each in columns.free_text}
    return sorted([*free, *columns.replaced, *columns.kept, *columns.impersonal])


def misdeclared(registry):
    ours = [model for model in apps.get_models() if not model.__module__.startswith("django.")]
    return {
        model.__name__: open_columns(model)
        for model in ours
        if declared(registry.get(model, Columns())) != open_columns(model)
    }


def test_every_text_and_json_column_is_declared_once():
    assert misdeclared(COLUMNS) == {}


def test_a_column_that_nobody_declared_is_found():
    assert misdeclared(COLUMNS | {Player: Columns()})["Player"] == ["name"]
