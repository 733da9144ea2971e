"""The results lock, which lets one writer at a time change a club's results."""

from uuid import UUID

from django.db import connection


def lock_results(club_id: UUID, *, wait: bool = True) -> bool:
    """Wait for the club's other writers of results, until the transaction ends.

    Take it before any row lock on a hand, so that no two writers can deadlock. On SQLite the
    transaction itself is the lock. Without `wait`, return False if another writer has it.
    """
    if connection.vendor != "postgresql":
        return True
    function = "pg_advisory_xact_lock" if wait else "pg_try_advisory_xact_lock"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [club_id.int >> 65])
        return wait or bool(cursor.fetchone()[0])
