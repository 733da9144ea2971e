"""How long PostgreSQL's work may take, and the way to lift that for work that needs longer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Final, NamedTuple


class Limits(NamedTuple):
    """Each limit is in seconds, and nought means none."""

    lock: float = 5
    statement: float = 60
    idle_transaction: float = 60


USUAL: Final = Limits()
PATIENT: Final = Limits(lock=120, statement=600)
"""For a command that works beside a server, and can outwait a stuck writer."""
NO_LIMITS: Final = Limits(0, 0, 0)
_limits = ContextVar("limits", default=USUAL)


def current_limits() -> Limits:
    return _limits.get()


@contextmanager
def time_limits(limits: Limits) -> Iterator[None]:
    """Apply these limits to the statements and transactions that begin inside the block."""
    token = _limits.set(limits)
    try:
        yield
    finally:
        _limits.reset(token)
