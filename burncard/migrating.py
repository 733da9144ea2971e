"""Brings the database up to date, however many processes try at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_ADVISORY_LOCK = int.from_bytes(b"burncard")


def migrate_once() -> None:
    with _sole_migrator():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    connection.close()


@contextmanager
def _sole_migrator() -> Iterator[None]:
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
