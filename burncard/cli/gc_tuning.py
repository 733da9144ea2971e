"""Tunes Python's garbage collector for commands that handle many hands."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_garbage_rarely(*, importing: bool = False) -> None:
    """Collect after more new objects than Python's 700, which would walk each hand many times."""
    gc.set_threshold(200_000 if importing else 50_000)  # an import holds a whole batch


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Keep the collector from what the block loads, meanwhile and later, since it all stays."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
