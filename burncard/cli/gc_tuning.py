"""Tunes Python's garbage collector for commands that handle many hands."""

import gc


def collect_garbage_rarely() -> None:
    """Collect after 50,000 new objects, as Python's 700 would walk a batch of hands many times."""
    gc.set_threshold(50_000)
