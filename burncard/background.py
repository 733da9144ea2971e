"""Celery workers and the sweeps' schedule, as threads of whichever process asks for them."""

import signal
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from celery.worker import state
from django.db import connection
from django.utils.module_loading import autodiscover_modules

from burncard.celery import make_app
from club.queue import IMPORTS_QUEUE, LIVE_QUEUE, SWEEPS, Broker

QUEUES = (LIVE_QUEUE, IMPORTS_QUEUE)
_GRACE_SECONDS = 8


@contextmanager
def running(*, queues: Sequence[str], sweeps: bool) -> Iterator[None]:
    """Each queue has a worker of its own, so that a live hand never waits behind an import."""
    autodiscover_modules("tasks")
    stopping = threading.Event()
    for queue in queues:
        threading.Thread(target=_work, args=(queue, stopping), name=queue, daemon=True).start()
    if sweeps:
        threading.Thread(target=_schedule, args=(stopping,), name="sweeps", daemon=True).start()
    # `kill` and `docker stop` are to end the process as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        stopping.set()
        _let_tasks_finish()
        if hasattr(connection, "close_pool"):
            connection.close_pool()


def wait_until_stopped() -> None:
    while True:
        time.sleep(60)


def _work(queue: str, stopping: threading.Event) -> None:
    # Celery keeps the choice of queues on the app, and the current app on the thread.
    app = make_app()
    while not stopping.is_set():
        app.WorkController(
            hostname=f"{queue}@{socket.gethostname()}",
            queues=[queue],
            pool_cls="solo",
            concurrency=1,
            # The event loop is one to a process.
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
        stopping.wait(1)


def _schedule(stopping: threading.Event) -> None:
    broker = Broker()
    sent_at: dict[object, float] = {}
    while not stopping.is_set():
        now = time.monotonic()
        for task, every in SWEEPS.items():
            starting = task not in sent_at
            if (starting or now - sent_at[task] >= every) and broker.send(task, (starting,)):
                sent_at[task] = now
        stopping.wait(0.25)


def _let_tasks_finish() -> None:
    """A task that takes longer is cut off. Its transaction rolls back, and a sweep finds it."""
    state.should_stop = 0
    deadline = time.monotonic() + _GRACE_SECONDS
    while state.active_requests and time.monotonic() < deadline:
        time.sleep(0.02)
