"""Queries on the path of every action, which Django turns into SQL once rather than each time.

Building a query with joins takes several times as long as running it.
"""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet


class Prepared:
    """`build` makes a queryset whose only parameters are its arguments. A call gives bare rows."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build
        self._compiled: tuple[Any, str, list[int], dict[int, Any]] | None = None

    def __call__(self, *keys: UUID | int | str) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        is_native = connection.features.has_native_uuid_field
        values = [key.hex if isinstance(key, UUID) and not is_native else key for key in keys]
        if self._compiled is None:
            compiler = self._build(*keys).query.get_compiler(DEFAULT_DB_ALIAS)
            sql, given = compiler.as_sql()
            converters = compiler.get_converters([column for column, *_ in compiler.select])
            self._compiled = compiler, sql, [values.index(each) for each in given], converters
        compiler, sql, order, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[index] for index in order])
            rows = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows
