"""A second process for a long `burncard import`, so that one reads while the other stores.

Parts are stored one at a time, which takes nearly half the time, so a third would add little.
"""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import get_context

from django.db import OperationalError

from burncard.cli.django_setup import django_running
from burncard.cli.gc_tuning import collect_garbage_rarely

_LEAST_PARTS = 8
"""Fewer parts than this are done before another process has started."""


@contextmanager
def second_reader(parts: Sequence[int]) -> Iterator[Sequence[int]]:
    """Give every second part to another process, and yield the rest. Repeats do no harm."""
    if len(parts) < _LEAST_PARTS or (os.cpu_count() or 1) < 2:
        yield parts
        return
    reader = get_context("spawn").Process(target=_read, args=[parts[1::2]])
    reader.start()
    try:
        yield parts[::2]
    finally:
        reader.terminate()
        reader.join()


def _read(parts: Sequence[int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process answers Ctrl-C
    collect_garbage_rarely()
    with django_running(migrate=False):
        from club.common.queue import local_queue
        from club.hands.tasks import import_part

        # The first process reads what is left, and reports an outage if it meets one too.
        with local_queue(), suppress(OperationalError):
            for part in parts:
                import_part(part)
