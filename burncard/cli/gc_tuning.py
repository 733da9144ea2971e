"""Tunes Python's garbage collector for commands that handle many hands."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_garbage_rarely() -> None:
    """Collect after 50,000 new objects, as Python's 700 would walk a batch of hands many times."""
    gc.set_threshold(50_000)


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Keep the collector from what the block loads, meanwhile and later, since it all stays."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
