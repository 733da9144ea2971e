"""Brings the database up to date, however many processes try at once."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection
from django.db.migrations import Migration, RunPython, RunSQL
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from burncard.db.limits import NO_LIMITS, time_limits
from club.common.errors import Conflict

DJANGOS_OWN = frozenset({"auth", "contenttypes", "sessions"})
_ADVISORY_LOCK = int.from_bytes(b"burncard")
_WAIT_SECONDS = 600


def migrate_once() -> None:
    """Apply any migrations that are due, after waiting for another process that is doing so."""
    with sole_migrator():
        refuse_later_database()
        executor = MigrationExecutor(connection)
        if plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
            apply_migrations(executor, [migration for migration, _ in plan])
    connection.close()


def apply_migrations(executor: MigrationExecutor, due: list[Migration]) -> None:
    """Apply migrations in turn, or give a database without Burncard's tables them all at once."""
    begun = {app for app, _ in executor.loader.applied_migrations}
    if begun <= DJANGOS_OWN and begun.isdisjoint(each.app_label for each in due):
        _create_tables(executor, due)
    else:
        executor.migrate([], plan=[(migration, False) for migration in due])


def _create_tables(executor: MigrationExecutor, due: list[Migration]) -> None:
    """Create each table in its last shape. Going through every earlier one takes seconds."""
    state = executor.loader.project_state([(each.app_label, each.name) for each in due])
    apps = {each.app_label for each in due}
    executor.recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in state.apps.get_models():
            if model._meta.app_label in apps and model._meta.can_migrate(connection):
                editor.create_model(model)
        for migration in due:
            for step in migration.operations:
                # A step that only mends stored rows is marked `elidable`, and here there are none.
                if isinstance(step, RunPython | RunSQL) and not step.elidable:
                    step.database_forwards(migration.app_label, editor, state, state)
            executor.recorder.record_applied(migration.app_label, migration.name)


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
    """Let one process at a time change the database's tables, for as long as that takes."""
    lock = _postgresql_lock if connection.vendor == "postgresql" else _file_lock
    with lock(), time_limits(NO_LIMITS):
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    """Hold a transaction's lock, as through a pooler a session's would outlive this process."""
    # psycopg is slow to load, and a site on SQLite has no use for it.
    from burncard.db.postgresql.watching import WatchedConnection

    deadline = time.monotonic() + _WAIT_SECONDS
    # Outside the pool, which would report a wrong password as a timeout.
    with (
        connection.wrap_database_errors,
        WatchedConnection.connect(**connection.get_connection_params()) as holder,
    ):
        take = "SELECT pg_try_advisory_xact_lock(%s)"
        while holder.execute(take, [_ADVISORY_LOCK]).fetchone() != (True,):
            # Waiting inside a transaction would take a pooler's session from the migrator.
            holder.rollback()
            if time.monotonic() > deadline:
                raise Conflict("Another process is still migrating the database.", code="busy")
            time.sleep(0.1)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


@contextmanager
def _file_lock() -> Iterator[None]:
    # An empty database serves as a file lock that works on every system.
    path = settings.DATA_DIR / "migrate.lock"
    with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as lock:
        with connection.wrap_database_errors:
            # With no journal, taking the lock needs no room on the disk.
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        yield


def _names(keys: Iterable[tuple[str, str]]) -> set[str]:
    return {f"{app}.{name}" for app, name in keys if app not in DJANGOS_OWN}
