"""Django's PostgreSQL backend, with a limit on every wait, and nothing kept in a session.

A pooler in transaction mode refuses startup options, and may give each transaction another
session. So the limits are set by the message that begins a transaction, which costs no round trip.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from burncard.db.limits import current_limits
from burncard.db.postgresql.watching import WATCH, WatchedConnection


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Set here, so that the settings need not load psycopg for SQLite's sake.
        if pool_options := self.settings_dict["OPTIONS"].get("pool"):
            pool_options["connection_class"] = WatchedConnection

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = self._borrow(conn_params)
        if self.pool is None:
            return connection
        # The pool's own check waits twice as long after each dead connection that it finds, so
        # after a restart of PostgreSQL a request would time out before it reached a live one.
        try:
            self.pool.check_connection(connection)
        except psycopg.OperationalError:
            self.pool.putconn(connection)
            WATCH.refuse_if_silent()
            self.pool.check()
            return self._borrow(conn_params)
        return connection

    def _borrow(self, conn_params: dict[str, Any]) -> Any:
        WATCH.refuse_if_silent()
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            WATCH.note_silence()
            raise

    def _start_transaction_under_autocommit(self) -> None:
        limits = current_limits()
        with self.wrap_database_errors:
            self.connection.execute(
                f"BEGIN; SET LOCAL lock_timeout = {limits.lock * 1000:.0f};"
                " SET LOCAL idle_in_transaction_session_timeout"
                f" = {limits.idle_transaction * 1000:.0f}"
            )

    def chunked_cursor(self) -> Any:
        """Stream rows only inside a transaction, as a cursor that outlives one needs a session."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
