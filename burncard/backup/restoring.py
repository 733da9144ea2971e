"""Loads a backup: migrate to the state that it was made in, fill the tables, then migrate on."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, Final

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction

from burncard.backup.archive import Manifest, Reader, Table, too_new
from burncard.db import schema
from burncard.db.migrating import (
    applied_migrations,
    known_migrations,
    migrate_once,
    refuse_later_database,
    sole_migrator,
)
from club.common.errors import Conflict, Invalid

_ROWS_AT_ONCE: Final = 200
_OWNERS: Final = ("members.club", "members.user")
"""All that is worth keeping belongs to one of these. A new server's set-up link does not."""
_PLAIN_FIELDS: Final = (
    models.IntegerField,
    models.CharField,
    models.TextField,
    models.BooleanField,
)


def restore(path: Path) -> Manifest:
    """Raises a Problem, having changed nothing, for a bad file or a database that is in use."""
    with closing(Reader(path)) as reader:
        manifest = reader.manifest
        migrations = set(manifest.migrations)
        if not migrations <= known_migrations():
            raise too_new(manifest.program)
        tables = _tables_of(manifest)
        reader.verify()
        with sole_migrator():
            _require_empty()
            schema.shape_empty_database(migrations)
            try:
                _load(reader, tables)
            except (DataError, IntegrityError, ValidationError, ValueError) as error:
                message = f"The database refused the backup's rows, and holds none of them: {error}"
                raise Invalid(message, code="damaged_backup") from error
    migrate_once()
    return manifest


def _tables_of(manifest: Manifest) -> list[tuple[Table, schema.Model]]:
    known = schema.models_at(manifest.migrations) if manifest.migrations else {}
    expected = {label: set(schema.stored_fields(model)) for label, model in known.items()}
    if not known or expected != {table.model: set(table.columns) for table in manifest.tables}:
        raise Invalid("This backup's tables do not fit its migrations.", code="damaged_backup")
    return [(table, known[table.model]) for table in manifest.tables]


def _require_empty() -> None:
    refuse_later_database()
    applied = applied_migrations()
    present = schema.models_at(applied) if applied else {}
    if any(present[label]._base_manager.exists() for label in _OWNERS if label in present):
        raise Conflict(
            "This database already holds a club or an account. Restore into a new one: "
            "set BURNCARD_DATA_DIR or DATABASE_URL.",
            code="not_empty",
        )


@transaction.atomic
def _load(reader: Reader, tables: list[tuple[Table, schema.Model]]) -> None:
    """Foreign keys are checked at the commit, so the tables may come in any order."""
    quote = connection.ops.quote_name
    names = [quote(model._meta.db_table) for _, model in tables]
    is_postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if is_postgresql:
            cursor.execute(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
        # A running server may have had its first visitor meanwhile.
        _require_empty()
        for name, (table, model) in zip(names, tables, strict=True):
            fields = [schema.stored_fields(model)[column] for column in table.columns]
            target = f"{name} ({', '.join(quote(str(field.column)) for field in fields)})"
            rows = _prepared(reader.rows(table), fields)
            cursor.execute(f"DELETE FROM {name}")
            if is_postgresql:
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                cursor.execute(f"ANALYZE {name}")
            else:
                insert = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})"
                while batch := list(islice(rows, _ROWS_AT_ONCE)):
                    cursor.executemany(insert, batch)
        for reset in connection.ops.sequence_reset_sql(no_style(), [model for _, model in tables]):
            cursor.execute(reset)


def _prepared(
    rows: Iterator[list[Any]], fields: "list[models.Field[Any, Any]]"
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
