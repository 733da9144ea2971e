"""Django's SQLite backend, in which no writer starves.

SQLite's own busy handler polls with growing sleeps, so a writer that comes straight back keeps the
others out. Here a process's transactions queue behind one lock, which wakes the next at once. And
each waiting writer, in any process, holds a shared lock on an empty file, so that a long job can
see it and give way.
"""

import os
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, Final

from django.core.files import locks
from django.db import OperationalError
from django.db.backends.sqlite3 import base

from burncard.db.sqlite import compact

WRITER_LOCKS: "dict[str, threading.RLock]" = {}
"""An RLock knows its owner, so a thread that dies just as it wins one can still give it back."""
_GIVE_WAY_SECONDS: Final = 0.25
"""This outlasts SQLite's longest sleep, of 0.1 s, and still lets a job advance on a busy server."""
_WRITES: Final = ("INSERT", "UPDATE", "DELETE")


class DatabaseWrapper(base.DatabaseWrapper):
    data_types = base.DatabaseWrapper.data_types | {"UUIDField": "blob"}
    features_class = compact.Features
    ops_class = compact.Operations
    SchemaEditorClass = compact.SchemaEditor

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._show_lone_writes)

    def give_way(self) -> None:
        """Wait until no other writer is waiting, or for a quarter of a second at most."""
        file, deadline = self._waiting_file, time.monotonic() + _GIVE_WAY_SECONDS
        while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > deadline:
                return
            time.sleep(0.002)
        locks.unlock(file)

    def _start_transaction_under_autocommit(self) -> None:
        self._seen_waiting(self._begin)

    def _begin(self) -> None:
        try:
            if not self._writer_lock().acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked") from TimeoutError()
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def _show_lone_writes(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.in_atomic_block or not sql.startswith(_WRITES):
            return execute(sql, *rest)
        return self._seen_waiting(execute, sql, *rest)

    def _seen_waiting(self, write: Callable[..., Any], *args: Any) -> Any:
        file = self._waiting_file
        # This fails only in the instant in which a job looks, and then costs one batch's wait.
        locks.lock(file, locks.LOCK_SH | locks.LOCK_NB)
        try:
            return write(*args)
        finally:
            locks.unlock(file)

    @cached_property
    def _waiting_file(self) -> int:
        file = os.open(f"{self.settings_dict['NAME']}-waiting", os.O_RDONLY | os.O_CREAT, 0o644)
        weakref.finalize(self, os.close, file)
        return file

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

    def _writer_lock(self) -> "threading.RLock":
        return WRITER_LOCKS.setdefault(str(self.settings_dict["NAME"]), threading.RLock())

    def _release(self) -> None:
        with suppress(RuntimeError):  # This thread does not hold it.
            self._writer_lock().release()
