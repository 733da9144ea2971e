"""Runs blocking work for the event loop, on a fixed number of threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

QUEUE_SECONDS = 4.0
"""How long a request may wait for a thread. With the database's limits it stays under 10 s."""
T = TypeVar("T")


class NoRoom(Exception):
    """The server has no room for this work, and has not begun it."""


class Threads:
    """A pool of threads, none of which keeps a pooled database connection between two jobs."""

    def __init__(self, count: int, name: str) -> None:
        self._pool = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[..., T], *args: object) -> T:
        """Return the work's result, once its turn has come."""
        return await asyncio.wrap_future(self._pool.submit(_borrowing, work, *args))

    async def run_soon(self, work: Callable[..., T], *args: object) -> T:
        """Return the work's result, or raise NoRoom if no thread takes it up in time."""
        job = self._pool.submit(_borrowing, work, *args)
        result = asyncio.wrap_future(job)
        await asyncio.wait([result], timeout=QUEUE_SECONDS)
        # Only a job that has not begun can be cancelled.
        if job.cancel():
            raise NoRoom
        return await result


def _borrowing(work: Callable[..., T], *args: object) -> T:
    try:
        return work(*args)
    finally:
        close_old_connections()
