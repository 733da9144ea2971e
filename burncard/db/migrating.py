"""Brings the database up to date, however many processes try at once."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import psycopg
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from club.common.errors import Conflict

DJANGOS_OWN = frozenset({"auth", "contenttypes", "sessions"})
_ADVISORY_LOCK = int.from_bytes(b"burncard")


def migrate_once() -> None:
    """Apply any migrations that are due, after waiting for another process that is doing so."""
    with sole_migrator():
        refuse_later_database()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(latest := executor.loader.graph.leaf_nodes()):
            executor.migrate(latest)
    connection.close()


def refuse_later_database() -> None:
    """Raise Conflict if a later version has migrated the database, as this would misread it."""
    if not applied_migrations() <= known_migrations():
        raise Conflict("A later Burncard has used this database. Upgrade first.", code="too_new")


def applied_migrations() -> set[str]:
    """Return Burncard's migrations that the database has had, each as `app.name`."""
    return _names(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> set[str]:
    """Return Burncard's migrations that this version holds, each as `app.name`."""
    loader = MigrationLoader(None)
    squashed = [key for each in loader.disk_migrations.values() for key in each.replaces]
    return _names([*loader.disk_migrations, *squashed])


@contextmanager
def sole_migrator() -> Iterator[None]:
    """Hold the lock that lets one process at a time change the database's tables."""
    if connection.vendor == "postgresql":
        # Outside the pool, which would report a wrong password as a timeout.
        with (
            connection.wrap_database_errors,
            psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder,
        ):
            holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
            yield
    else:
        # An empty database serves as a file lock that works on every system.
        with closing(sqlite3.connect(settings.DATA_DIR / "migrate.lock", timeout=600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield


def _names(keys: Iterable[tuple[str, str]]) -> set[str]:
    return {f"{app}.{name}" for app, name in keys if app not in DJANGOS_OWN}
