"""Inserts plain tuples: COPY on PostgreSQL, one prepared statement on SQLite."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.db import connection, models

_ON_SQLITE: dict[str, Callable[[Any], Any]] = {
    "UUIDField": lambda value: value and value.bytes,
    "DateTimeField": lambda value: str(value).removesuffix("+00:00"),
    "JSONField": lambda value: value and json.dumps(value),
}


def reserve_ids(model: type[models.Model], count: int) -> Sequence[int]:
    """Return primary keys for rows that this transaction is about to insert."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT array_agg(nextval(sequence)) FROM generate_series(1, %s),"
                " (SELECT pg_get_serial_sequence(%s, 'id')::regclass AS sequence OFFSET 0) AS s",
                [count, table],
            )
            return sorted(cursor.fetchone()[0])
        cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        first = (cursor.fetchone()[0] or 0) + 1
    return range(first, first + count)


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Insert rows whose times are in UTC. A column left out gets the database's own default."""
    if not rows:
        return
    by_column = {field.column: field for field in model._meta.concrete_fields}
    fields = [by_column[column] for column in columns]
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN (FORMAT BINARY)") as copy:
                copy.set_types([str(each.db_type(connection)).split("(")[0] for each in fields])
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            values = list(_for_sqlite(fields, rows))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", values)


def _for_sqlite(fields: Sequence[Any], rows: Sequence[Sequence[Any]]) -> Iterable[Sequence[Any]]:
    columns: list[Iterable[Any]] = []
    for field, values in zip(fields, zip(*rows, strict=True), strict=True):
        kind = (field.target_field if field.is_relation else field).get_internal_type()
        columns.append(map(_ON_SQLITE[kind], values) if kind in _ON_SQLITE else values)
    return zip(*columns, strict=True)
