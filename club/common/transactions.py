"""The two kinds of transaction that a long job uses: it reads a snapshot, and writes in batches."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stands at one moment, holding up no writer. Write nothing inside."""
    if not transaction.get_autocommit():
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # `atomic` would take SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


@contextmanager
def one_batch() -> Iterator[None]:
    """Write one short batch of a long job in a transaction, after any writers that are waiting.

    PostgreSQL serves a lock's waiters in order. SQLite has no order, so its backend gives way.
    """
    if connection.vendor == "sqlite" and transaction.get_autocommit():
        backend: Any = connection
        backend.give_way()
    with transaction.atomic():
        yield
