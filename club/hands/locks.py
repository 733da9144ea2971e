"""The results lock, which lets one writer at a time change a club's results."""

from functools import partial
from uuid import UUID

from django.db import connection, transaction

from club.common.club_locks import is_stuck, take_lock


def lock_results(club_id: UUID, *, wait: bool = True) -> bool:
    """Wait for the club's other writers of results, until the transaction ends.

    Take it before any row lock on a hand, so that no two writers can deadlock. On SQLite the
    transaction itself is the lock. Without `wait`, return False if another writer has it.
    """
    if connection.vendor != "postgresql":
        return True
    if not wait:
        return _take(club_id, False)
    take_lock(("results", club_id), partial(_take, club_id))
    return True


def refuse_if_stuck(club_id: UUID) -> None:
    """Raise as `lock_results` would if the lock is still stuck, before any work is spent."""
    if is_stuck(("results", club_id)):
        with transaction.atomic():
            lock_results(club_id)


def end_stalled_holder(club_id: UUID) -> None:
    """End the session of a writer that stopped in the middle of a statement, holding the lock.

    PostgreSQL's own timeouts do not end a session that waits for the rest of a COPY.
    """
    if connection.vendor != "postgresql":
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            """
            SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'advisory' AND granted AND (classid::int8 << 32 | objid::int8) = %s
                AND datname = current_database() AND usename = current_user
                AND wait_event_type = 'Client' AND now() - state_change > nullif(
                    current_setting('idle_in_transaction_session_timeout'), '0')::interval
            """,
            [_key(club_id)],
        )


def _take(club_id: UUID, wait: bool) -> bool:
    function = "pg_advisory_xact_lock" if wait else "pg_try_advisory_xact_lock"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [_key(club_id)])
        return wait or bool(cursor.fetchone()[0])


def _key(club_id: UUID) -> int:
    return club_id.int >> 65
