"""Fills tables with rows from a backup: COPY on PostgreSQL, batches of INSERT on SQLite."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Final

from django.core.management.color import no_style
from django.db import connection, models, transaction

from burncard.db.schema import Model, stored_fields

_ROWS_AT_ONCE: Final = 200
_PLAIN_FIELDS: Final = (
    models.IntegerField,
    models.CharField,
    models.TextField,
    models.BooleanField,
)
"""JSON holds the values of these fields just as the database takes them."""


def lock_tables(of_models: Iterable[Model]) -> None:
    """Keep other writers out until the transaction ends. On SQLite every transaction does so."""
    if connection.vendor == "postgresql":
        names = ", ".join(map(_table_name, of_models))
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def replace_rows(model: Model, columns: Sequence[str], rows: Iterable[list[Any]]) -> None:
    """Make these rows all that a table holds. Values are as a field's `to_python` reads them."""
    name, by_column = _table_name(model), stored_fields(model)
    fields = [by_column[column] for column in columns]
    quoted = (connection.ops.quote_name(str(field.column)) for field in fields)
    target, ready = f"{name} ({', '.join(quoted)})", _for_database(rows, fields)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"DELETE FROM {name}")
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in ready:
                    copy.write_row(row)
            cursor.execute(f"ANALYZE {name}")
        else:
            insert = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})"
            while batch := list(islice(ready, _ROWS_AT_ONCE)):
                cursor.executemany(insert, batch)


def reset_sequences(of_models: Sequence[Model]) -> None:
    """Make each table's next id follow the highest that it holds."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(of_models)):
            cursor.execute(statement)


def _table_name(model: Model) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _for_database(
    rows: Iterable[list[Any]], fields: "list[models.Field[Any, Any]]"
) -> Iterator[list[Any]]:
    converters = [
        (place, _converter(field))
        for place, field in enumerate(fields)
        if not isinstance(getattr(field, "target_field", field), _PLAIN_FIELDS)
    ]
    for row in rows:
        for place, convert in converters:
            row[place] = convert(row[place])
        yield row


def _converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    database = transaction.get_connection()  # Looking `connection` up for each value is slow.

    def convert(value: Any) -> Any:
        # In a JSON column that cannot be NULL, None is JSON's null.
        if value is None and field.null:
            return None
        return field.get_db_prep_value(field.to_python(value), database)

    return convert
