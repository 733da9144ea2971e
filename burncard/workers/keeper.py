"""Starts this process's background threads in turn, and starts again any that dies."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import Error, connections

CHECK_SECONDS = 1.0
_START_SECONDS = 3
"""How long the next thread waits for one to be ready, which it never is while Redis is down."""
logger = logging.getLogger(__name__)


class Job:
    """Endless work for one thread. The work calls its argument once it is ready."""

    def __init__(self, name: str, role: str, work: Callable[[Callable[[], None]], None]) -> None:
        self.name, self.role, self._work = name, role, work
        self.is_running = self.is_ready = False

    def start(self) -> None:
        """Start the thread, and wait until it is ready or has died.

        Celery imports as it starts, and two threads that do so at once can deadlock.
        """
        settled = threading.Event()
        self.is_running = True
        try:
            threading.Thread(target=self._run, args=(settled,), name=self.name, daemon=True).start()
        except RuntimeError:
            self.is_running = False
            logger.exception("The %s thread cannot be started", self.name)
        else:
            settled.wait(_START_SECONDS)

    def _run(self, settled: threading.Event) -> None:
        def on_ready() -> None:
            self.is_ready = True
            settled.set()

        try:
            self._work(on_ready)
        except BaseException:
            logger.exception("The %s thread has died", self.name)
        finally:
            self.is_running = self.is_ready = False
            settled.set()
            with suppress(Error):
                connections.close_all()


_jobs: list[Job] = []


def keep(jobs: Sequence[Job], stopping: threading.Event) -> None:
    """Start the jobs, and restart on a thread of its own any that ends before `stopping` is set."""
    _jobs[:] = jobs
    for job in jobs:
        job.start()
    if jobs:
        threading.Thread(target=_restart, args=(jobs, stopping), name="keeper", daemon=True).start()


def working() -> list[str]:
    """Return the roles that this process's threads fill at this moment."""
    return [job.role for job in _jobs if job.is_ready]


def missing() -> list[str]:
    """Return the roles that this process's threads should fill, and do not."""
    return [job.role for job in _jobs if not job.is_ready]


def _restart(jobs: Sequence[Job], stopping: threading.Event) -> None:
    while not stopping.wait(CHECK_SECONDS):
        for job in jobs:
            if not job.is_running and not stopping.is_set():
                logger.warning("The %s thread is started again", job.name)
                job.start()
