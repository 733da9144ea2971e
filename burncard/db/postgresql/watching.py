"""A connection that notices when PostgreSQL has stopped answering.

A paused server runs none of its own timeouts, and its kernel still answers keepalives. So when an
answer is late, a second connection asks whether the server is there at all. A slow query is left
to run, and a quick one costs nothing more.
"""

import threading
import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any, Final

import psycopg

from burncard.db.limits import current_limits

LATE_SECONDS = 2.0
_PROBE_CONNECT_SECONDS: Final = 3
_REFUSING_SECONDS: Final = 1
"""For this long after a silence all work is refused, so that queued requests are answered too."""
_SILENT: Final = "PostgreSQL is not answering."


class Watch:
    """Holds what this process has lately found out about the server."""

    def __init__(self) -> None:
        self._silent_until = self._alive_until = 0.0
        self._probing = threading.Lock()

    def note_silence(self) -> None:
        self._silent_until = time.monotonic() + _REFUSING_SECONDS

    def refuse_if_silent(self) -> None:
        if time.monotonic() < self._silent_until:
            raise psycopg.OperationalError(_SILENT)

    def probe(self, params: dict[str, Any]) -> None:
        """Find out whether the server answers, unless that is known or is being found out."""
        if time.monotonic() < self._alive_until or not self._probing.acquire(blocking=False):
            return
        try:
            with _Probe.connect(**params) as probe:
                probe.execute("SELECT 1")
        except psycopg.errors.ConnectionTimeout:
            self.note_silence()
        except psycopg.OperationalError:
            pass  # A refusal, such as of too many clients, is an answer.
        finally:
            self._alive_until = time.monotonic() + min(LATE_SECONDS, _REFUSING_SECONDS)
            self._probing.release()


WATCH: Final = Watch()


class _TimedConnection(psycopg.Connection[Any]):
    """Calls `check_wait` ten times a second while it waits, and closes if that raises."""

    def check_wait(self, seconds: float) -> None:
        raise NotImplementedError

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        return super().wait(self._timed(gen), *args, **kwargs)

    def _timed(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        start = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                if not (ready := (yield wanted)):
                    self._check_or_close(time.monotonic() - start)
                wanted = steps.send(ready)
        except StopIteration as end:
            return end.value

    def _check_or_close(self, seconds: float) -> None:
        try:
            self.check_wait(seconds)
        except psycopg.OperationalError:
            self.close()
            raise


class _Probe(_TimedConnection):
    """A pooler lets a client in by itself, so only a query shows that the server is there."""

    def check_wait(self, seconds: float) -> None:
        if seconds > LATE_SECONDS:
            raise psycopg.errors.ConnectionTimeout(_SILENT)


class WatchedConnection(_TimedConnection):
    """Gives up on a server that is silent, and on a statement that is over its limit."""

    def check_wait(self, seconds: float) -> None:
        if not (limit := current_limits().statement):
            return
        if seconds > LATE_SECONDS:
            WATCH.probe(self._probe_params())
        WATCH.refuse_if_silent()
        if seconds > limit:
            with suppress(psycopg.OperationalError):
                self.cancel_safe(timeout=LATE_SECONDS)
            raise psycopg.errors.QueryCanceled(f"A statement took more than {limit} seconds.")

    def _probe_params(self) -> dict[str, Any]:
        info = self.info
        # The one address in use, as each of several would be given the whole timeout.
        return info.get_parameters() | {
            "host": info.host,
            "hostaddr": info.hostaddr,
            "port": info.port,
            "password": info.password,
            "connect_timeout": _PROBE_CONNECT_SECONDS,
            "autocommit": True,
        }
