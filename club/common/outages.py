"""Tells a full disk, a busy database and one that is down from a fault of the program."""

import errno
import shutil
from typing import Final

from django.conf import settings
from django.db import InterfaceError, OperationalError

from club.common.errors import Problem

_LEAST_FREE_BYTES: Final = 4 * 2**20
"""With less room than this, a batch of an import may not fit."""
# SQLite cannot grow the index of its log on a full disk, and calls that an I/O error.
_FULL: Final = {"53100", "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"}
# PostgreSQL's codes for a lock's timeout, a deadlock and a statement's timeout.
_BUSY: Final = {"55P03", "40P01", "57014", "SQLITE_BUSY"}
# PostgreSQL ends such a session with an error that is not classed as operational.
_IDLE_TOO_LONG: Final = "25P03"


class Outage(Problem):
    """The work was not at fault, and may succeed later."""

    status = 503
    code = "unavailable"
    sentence = "The database is down. Try again."

    def __init__(self) -> None:
        super().__init__(self.sentence)


class Busy(Outage):
    """A lock or a statement took longer than its limit."""

    code = "busy"
    sentence = "The database is busy with other work. Try again."


class DiskFull(Outage):
    """The database or a file could not grow."""

    code = "disk_full"
    sentence = "The server's disk is full. Whoever runs the server must make room."


def outage_of(error: BaseException) -> Outage | None:
    """Return the status, code and sentence for a database's or the system's error.

    Return None for any error that is not an outage.
    """
    if isinstance(error, Outage):
        return error
    if isinstance(error, OSError):
        return DiskFull() if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    cause = error.__cause__
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
    if not isinstance(error, OperationalError | InterfaceError) and code != _IDLE_TOO_LONG:
        return None
    if code in _FULL:
        return DiskFull()
    return Busy() if code in _BUSY or isinstance(cause, TimeoutError) else Outage()


def is_disk_full() -> bool:
    """Say whether the disk of the data folder, which holds any SQLite database, has no room."""
    return shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE_BYTES
