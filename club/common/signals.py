"""Lets an app announce what happened to the apps above it, which it may not import.

A signal is a frozen dataclass in the `signals.py` of the app that sends it. Receivers run at once,
in the sender's transaction. They return nothing and refuse nothing.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

S = TypeVar("S")
_receivers: defaultdict[type, list[Callable[[Any], None]]] = defaultdict(list)


def receiver(*kinds: type[S]) -> Callable[[Callable[[S], None]], Callable[[S], None]]:
    """Call the decorated function with every signal of these kinds."""

    def connect(function: Callable[[S], None]) -> Callable[[S], None]:
        for kind in kinds:
            _receivers[kind].append(function)
        return function

    return connect


def send(signal: object) -> None:
    """Hand a signal to its receivers, in the order of INSTALLED_APPS."""
    for function in _receivers[type(signal)]:
        function(signal)
