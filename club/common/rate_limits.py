"""Limits how often something may be done, such as by people who have no account."""

import threading
import time
from collections import Counter
from collections.abc import Hashable

from club.common.errors import TooOften


class RecentTries:
    """Counts tries in windows of a fixed length, in this process's memory, so it writes nothing."""

    def __init__(self, *, seconds: int) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._window = 0
        self._tries: Counter[Hashable] = Counter()

    def add(self, key: Hashable) -> int:
        """Count one try under this key, and return how many the key has in this window."""
        window = int(time.time() // self._seconds)
        with self._lock:
            if window != self._window:
                self._window = window
                self._tries.clear()
            self._tries[key] += 1
            return self._tries[key]

    def seconds_left(self) -> float:
        return self._seconds - time.time() % self._seconds


class RateLimit:
    """Allows each key so many tries in a window."""

    def __init__(self, most: int, *, seconds: int) -> None:
        self.most = most
        self._tries = RecentTries(seconds=seconds)

    def count(self, key: Hashable, refusal: str) -> None:
        """Count one try under this key, or raise TooOften with the sentence given."""
        if self._tries.add(key) > self.most:
            raise TooOften(refusal)
