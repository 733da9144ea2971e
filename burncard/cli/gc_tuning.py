"""How often Python looks for garbage in cycles."""

import gc


def collect_garbage_rarely() -> None:
    """A batch of hands is tens of thousands of objects. At Python's 700 it is walked many times."""
    gc.set_threshold(50_000)
