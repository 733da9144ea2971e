"""Django's SQLite backend, with a process's transactions queued behind one lock.

SQLite's own busy handler polls with growing sleeps, so among many threads one writer can starve
until it fails with "database is locked". Waiting on a lock wakes the next writer at once.
"""

import threading
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from burncard.db.sqlite import compact

WRITER_LOCKS: dict[str, threading.Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    data_types = base.DatabaseWrapper.data_types | {"UUIDField": "blob"}
    features_class = compact.Features
    ops_class = compact.Operations
    SchemaEditorClass = compact.SchemaEditor

    _held: "threading.Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        lock = WRITER_LOCKS.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._held = lock
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        # `atomic` ends every transaction with this call, which then runs the on-commit hooks.
        if autocommit:
            self._release()
        super().set_autocommit(autocommit, *args, **kwargs)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()

    def _release(self) -> None:
        lock, self._held = self._held, None
        if lock is not None:
            lock.release()
