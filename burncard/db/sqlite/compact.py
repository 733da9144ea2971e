"""Stores ids as bytes and keyed tables without a row id, which makes a hand a quarter smaller."""

import sqlite3
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.backends.sqlite3 import features, operations, schema
from django.db.models import CompositePrimaryKey, Model

sqlite3.register_adapter(UUID, attrgetter("bytes"))


class Features(features.DatabaseFeatures):
    has_native_uuid_field = True  # as 16 bytes, where Django would write 32 digits


class Operations(operations.DatabaseOperations):
    def convert_uuidfield_value(self, value: bytes | None, *_: Any) -> UUID | None:
        return None if value is None else UUID(bytes=value)


class SchemaEditor(schema.DatabaseSchemaEditor):
    def table_sql(self, model: type[Model]) -> tuple[str, list[Any]]:
        """Store a table with a composite key in that key's index, not beside it."""
        sql, params = super().table_sql(model)
        is_keyed = isinstance(model._meta.pk, CompositePrimaryKey)
        return f"{sql} WITHOUT ROWID" if is_keyed else sql, params
