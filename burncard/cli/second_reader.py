"""A second process for a long `burncard import`, so that one reads while the other stores.

Parts are stored one at a time, which takes nearly half the time, so a third would add little.
"""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Self

from django.db import OperationalError

from burncard.cli.django_setup import django_running
from burncard.cli.gc_tuning import collect_garbage_rarely

_LEAST_PARTS = 8
"""Fewer parts than this are done before another process has started."""


class SecondReader:
    """Reads every second part of an import, and ends with the block. Repeats do no harm."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._theirs, self._ours = context.Pipe(duplex=False)
        self._process = context.Process(target=_read, args=[self._theirs])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._process.pid:
            self._process.terminate()
            self._process.join()

    def start(self) -> None:
        """Have it load Django, if there is a core for it. That can go on before there are parts."""
        if not self._process.pid and (os.cpu_count() or 1) > 1:
            self._process.start()
            self._theirs.close()  # or sending to a reader that has died could wait for ever

    def share(self, parts: Sequence[int]) -> Sequence[int]:
        """Give it its parts, and return the rest."""
        if len(parts) >= _LEAST_PARTS:
            self.start()
        with suppress(BrokenPipeError):
            if self._process.pid:
                self._ours.send(parts[1::2])
                return parts[::2]
        return parts


def _read(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process answers Ctrl-C
    collect_garbage_rarely(importing=True)
    with django_running(migrate=False):
        from club.common.queue import local_queue
        from club.hands.tasks import import_part

        # The first process reads what is left, and reports an outage if it meets one too.
        with local_queue(), suppress(OperationalError, EOFError):
            for part in pipe.recv():
                import_part(part)
