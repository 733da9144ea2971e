"""Waits for a club's lock on PostgreSQL, so that a club that is stuck delays no other.

A process remembers each lock that it has not been able to get. A quarter of its threads may wait
for one lock up to the database's limit. Any more, and all tasks, give up once the lock has been
out of reach for two seconds, and from then on they give up at once.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Final

from django.conf import settings
from django.db import connection

STUCK_AFTER_SECONDS = 2.0
_FORGOTTEN_AFTER_SECONDS: Final = 30
"""After this a lock is waited for again, since one that is merely busy is seldom found free."""


@dataclass
class _Queue:
    since: float
    waiters: int = 0


_queues: dict[Hashable, _Queue] = {}
_counting = threading.Lock()
_is_giving_way = ContextVar("is_giving_way", default=False)


def take_lock(name: Hashable, take: Callable[[bool], bool]) -> None:
    """Take a lock until the transaction ends, or raise the database's error for its timeout.

    `take(wait)` asks the database for the lock and says whether it got it.
    """
    if not take(False):
        with _queued(name) as seconds, _lock_timeout(seconds):
            take(True)
    _queues.pop(name, None)


def is_stuck(name: Hashable) -> bool:
    """Say whether this process has been unable to get the lock for a while."""
    queue = _queues.get(name)
    return queue is not None and time.monotonic() - queue.since >= STUCK_AFTER_SECONDS


@contextmanager
def giving_way() -> Iterator[None]:
    """Wait only briefly for locks inside the block, as a worker has other clubs to serve."""
    token = _is_giving_way.set(True)
    try:
        yield
    finally:
        _is_giving_way.reset(token)


@contextmanager
def _queued(name: Hashable) -> Iterator[float | None]:
    """Join the lock's waiters, and yield how long to wait, or None for the usual limit."""
    now = time.monotonic()
    with _counting:
        queue = _queues.setdefault(name, _Queue(since=now))
        if not queue.waiters and now - queue.since > _FORGOTTEN_AFTER_SECONDS:
            queue.since = now
        is_patient = queue.waiters < settings.WEB_THREADS // 4 and not _is_giving_way.get()
        queue.waiters += 1
    try:
        yield None if is_patient else queue.since + STUCK_AFTER_SECONDS - now
    finally:
        with _counting:
            queue.waiters -= 1


@contextmanager
def _lock_timeout(seconds: float | None) -> Iterator[None]:
    if seconds is None:
        yield
        return
    change = "SELECT set_config('lock_timeout', %s, true)"
    with connection.cursor() as cursor:
        cursor.execute("SHOW lock_timeout")
        (usual,) = cursor.fetchone()
        cursor.execute(change, [f"{max(round(seconds * 1000), 1)}ms"])
        yield  # After an error the rollback restores it.
        cursor.execute(change, [usual])
