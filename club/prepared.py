"""For the path of every action and every deal: SQL that is put together once, not each time.

Django takes several times as long to build a query as the database does to run it.
"""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models import query

T = TypeVar("T")
Key: TypeAlias = UUID | int | str
_waiting: ContextVar[list[tuple[str, list[Any]]] | None] = ContextVar("waiting", default=None)


class Prepared(Generic[T]):
    """`build` makes a queryset from keys that it only compares. A call gives the query's rows."""

    def __init__(self, build: Callable[..., models.QuerySet[Any, T]]) -> None:
        self._build = build
        self._compiled: _Compiled | None = None

    def __call__(self, *keys: Key) -> list[T]:
        self._compiled = self._compiled or _Compiled(self._build, keys)
        return self._compiled.run(keys)

    def first(self, *keys: Key) -> T | None:
        return next(iter(self(*keys)), None)


class _Compiled:
    def __init__(
        self, build: Callable[..., models.QuerySet[Any, Any]], keys: Sequence[Key]
    ) -> None:
        # Stand-ins that equal nothing else show where each key goes among the parameters.
        marks = [_unique_like(key) for key in keys]
        rows = build(*marks)
        self._compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        places = {mark: place for place, mark in enumerate(marks)}
        self._places = [places.get(each) for each in self._parameters]
        columns = self._compiler.select
        self._converters = self._compiler.get_converters([column for column, *_ in columns])
        self._model = None if rows.query.values_select else rows.model
        self._related = query.get_related_populators(  # type: ignore[call-arg]  # the stubs are 6's
            self._compiler.klass_info, columns, DEFAULT_DB_ALIAS
        )

    def run(self, keys: Sequence[Key]) -> list[Any]:
        parameters = [
            constant if place is None else keys[place]
            for place, constant in zip(self._places, self._parameters, strict=True)
        ]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = cursor.fetchall()
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._instance if self._model else tuple, rows))

    def _instance(self, row: Sequence[Any]) -> Any:
        model: Any = self._model
        instance = model.from_db(DEFAULT_DB_ALIAS, None, row[: len(model._meta.concrete_fields)])
        for related in self._related:
            related.populate(row, instance)
        return instance


def insert(instances: Sequence[models.Model]) -> None:
    """As `bulk_create`, for a few rows that need no id back."""
    if instances:
        start, row, fields = _insert_sql(type(instances[0]))
        values = [value for each in instances for value in _values(each, fields, is_new=True)]
        _write(start + ", ".join([row] * len(instances)), [values])


def update(instances: Sequence[models.Model], *names: str) -> None:
    """As `save(update_fields=names)` for each, without signals."""
    if instances:
        model = type(instances[0])
        fields = _update_sql(model, names).fields
        update_rows(model, names, [_values(each, fields) for each in instances])


def update_rows(model: type[models.Model], names: tuple[str, ...], rows: list[list[Any]]) -> None:
    """Each row holds the database's values for these fields, and then for its key."""
    sql = _update_sql(model, names)
    if len(rows) > 1 and connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        # Planning a statement costs PostgreSQL more than changing a row does.
        others = f", ({', '.join(['%s'] * len(sql.fields))})" * (len(rows) - 1)
        _write(sql.many.format(others), [[value for row in rows for value in row]])
    elif rows:
        _write(sql.one, rows)


@contextmanager
def atomic_in_few_trips() -> Iterator[None]:
    """A transaction in which a run of `insert`s and `update`s goes to PostgreSQL as one message.

    They go before any other statement, so every query sees them, and the last ones take the commit
    with them. Also a decorator.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql" or _waiting.get() is not None:
        with transaction.atomic():
            yield
        return
    waiting: list[tuple[str, list[Any]]] = []

    def send() -> None:
        if waiting:
            sql = "; ".join([statement for statement, _ in waiting])
            values = [value for _, row in waiting for value in row]
            waiting.clear()
            with connection.cursor() as cursor:
                cursor.execute(sql, values)

    def after_those_waiting(execute: Callable[..., Any], *statement: Any) -> Any:
        send()
        return execute(*statement)

    is_outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.execute_wrapper(after_those_waiting):
        token = _waiting.set(waiting)
        try:
            yield
            if waiting and is_outermost:
                waiting.append(("COMMIT", []))  # psycopg then finds nothing left to commit
            send()
        finally:
            _waiting.reset(token)


def _write(sql: str, rows: list[list[Any]]) -> None:
    if (waiting := _waiting.get()) is not None:
        waiting += [(sql, row) for row in rows]
        return
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        if len(rows) == 1:
            cursor.execute(sql, rows[0])
        else:
            cursor.executemany(sql, rows)


@cache
def _insert_sql(model: Any) -> tuple[str, str, list[Any]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    row = f"({', '.join(['%s'] * len(fields))})"
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ', row, fields


class _Update(NamedTuple):
    fields: list[Any]
    one: str
    many: str
    """With a place for the rows after the first, whose casts give the others their types."""


@cache
def _update_sql(model: Any, names: tuple[str, ...]) -> _Update:
    meta, connection = model._meta, connections[DEFAULT_DB_ALIAS]
    fields = [*map(meta.get_field, names), *meta.pk_fields]

    def statement(values: list[str], source: str = "") -> str:
        pairs = [f'"{field.column}" = {value}' for field, value in zip(fields, values, strict=True)]
        changes, which = ", ".join(pairs[: len(names)]), " AND ".join(pairs[len(names) :])
        return f'UPDATE "{meta.db_table}" SET {changes}{source} WHERE {which}'

    # Without a length, to which a cast would cut text silently.
    casts = ", ".join(f"%s::{each.cast_db_type(connection).split('(')[0]}" for each in fields)
    given = [f"given.column{number}" for number in range(1, len(fields) + 1)]
    many = statement(given, f" FROM (VALUES ({casts}){{}}) AS given")
    return _Update(fields, statement(["%s"] * len(fields)), many)


def _values(instance: models.Model, fields: Sequence[Any], *, is_new: bool = False) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [each.get_db_prep_save(each.pre_save(instance, is_new), connection) for each in fields]


def _unique_like(key: Key) -> Key:
    if isinstance(key, int):
        return 2**30 + secrets.randbelow(2**30)
    return uuid4() if isinstance(key, UUID) else secrets.token_hex()
