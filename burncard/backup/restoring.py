"""Loads a backup: migrate to the state that it was made in, fill the tables, then migrate on."""

from contextlib import closing
from pathlib import Path
from typing import Final

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction

from burncard.backup.archive import Manifest, Reader, SavedTable, too_new
from burncard.db import loading, schema
from burncard.db.migrating import (
    applied_migrations,
    known_migrations,
    migrate_once,
    refuse_later_database,
    sole_migrator,
)
from club.common.errors import Conflict, Invalid

_OWNERS: Final = ("members.club", "members.user")
"""All that is worth keeping belongs to one of these. A new server's set-up link does not."""


def restore(path: Path) -> Manifest:
    """Load a backup. A bad file or a database in use raises a Problem, and changes nothing."""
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


def _tables_of(manifest: Manifest) -> list[tuple[SavedTable, schema.Model]]:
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
def _load(reader: Reader, tables: list[tuple[SavedTable, schema.Model]]) -> None:
    """Fill every table. Their order does not matter, as foreign keys are checked at the commit."""
    models = [model for _, model in tables]
    loading.lock_tables(models)
    # A running server may have had its first visitor meanwhile.
    _require_empty()
    for table, model in tables:
        loading.replace_rows(model, table.columns, reader.rows(table))
    loading.reset_sequences(models)
