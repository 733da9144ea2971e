"""Inserts plain tuples: COPY on PostgreSQL, prepared statements on SQLite."""

import json
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from django.db import DatabaseError, OperationalError, connection, models
from django.db.models.expressions import RawSQL

_NARROW = 10  # columns
_RUN = 100  # rows
_ON_SQLITE: dict[str, Callable[[Any], Any]] = {
    "DateTimeField": lambda value: str(value).removesuffix("+00:00"),
    "JSONField": json.dumps,
}


def tune_for_batch() -> None:
    """Have PostgreSQL spend less time on this transaction, which must be one batch of an import."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # A batch that a crash undoes is due again, and the import's end waits for the disk.
            cursor.execute("SET LOCAL synchronous_commit = off")
            # The default suits spinning disks, and has it read every hand to find a batch's keys.
            cursor.execute("SET LOCAL random_page_cost = 1.1")


def many_numbers(numbers: list[int]) -> RawSQL | list[int]:
    """Return them for an `__in` lookup: as one value, since Django prepares each value in turn."""
    if not numbers:
        return []  # which Django answers without a query
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::bigint[])", [numbers])
    return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(numbers)])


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
    fields: list[Any] = [model._meta.get_field(column) for column in columns]
    names = ", ".join(f'"{column}"' for column in columns)
    target = f'"{model._meta.db_table}" ({names})'
    if connection.vendor == "postgresql":
        _copy_to_postgresql(target, fields, rows)
    else:
        _insert_in_sqlite(target, fields, rows)


def _copy_to_postgresql(target: str, fields: Sequence[Any], rows: Sequence[Sequence[Any]]) -> None:
    import psycopg  # Loading it would slow every start on SQLite.

    statement = f"COPY {target} FROM STDIN (FORMAT BINARY)"
    try:
        with connection.cursor() as cursor, cursor.copy(statement) as copy:
            copy.set_types([field.db_type(connection).split("(")[0] for field in fields])
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        # Django does not translate the errors of COPY, and tasks must tell an outage from a fault.
        is_outage = isinstance(error, psycopg.OperationalError | psycopg.InterfaceError)
        raise (OperationalError if is_outage else DatabaseError)(*error.args) from error


def _insert_in_sqlite(target: str, fields: Sequence[Any], rows: Sequence[Sequence[Any]]) -> None:
    kinds = [field.get_internal_type() for field in fields]
    converters = [(at, _ON_SQLITE[kind]) for at, kind in enumerate(kinds) if kind in _ON_SQLITE]

    def converted(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for at, convert in converters:
            if values[at] is not None:
                values[at] = convert(values[at])
        return values

    rows = list(map(converted, rows)) if converters else rows
    one_row = f"({', '.join(['%s'] * len(fields))})"
    # Narrow rows go in a third quicker when many share a statement. Wide ones go in slower.
    end = len(rows) - len(rows) % _RUN if len(fields) <= _NARROW else 0
    runs = [[*chain.from_iterable(rows[at : at + _RUN])] for at in range(0, end, _RUN)]
    with connection.cursor() as cursor:
        if runs:
            cursor.executemany(f"INSERT INTO {target} VALUES {', '.join([one_row] * _RUN)}", runs)
        if rest := rows[end:]:
            cursor.executemany(f"INSERT INTO {target} VALUES {one_row}", rest)
