"""Holds what the benchmarks share: the yardstick, and a fresh process to measure in."""

import os
import subprocess
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

import psutil

CORPUS: Final = Path(__file__).resolve().parents[2] / "shared" / "corpus"
RUNS: Final = 3
POKERKIT_TAKES_EVERY: Final = 8
"""It is slow and keeps no cache, so a sample of the files gives its rate."""

_T = TypeVar("_T")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak memory of the largest of its processes."""


def in_new_process(work: Callable[..., _T], *args: object) -> _T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *args).result()


def pokerkit_rate(files: list[Path]) -> float:
    """Return how many hands PokerKit parses and replays in a second of CPU time."""
    from pokerkit import HandHistory

    warnings.simplefilter("ignore")
    hands = 0
    start = time.process_time()
    for file in files[::POKERKIT_TAKES_EVERY]:
        parse = HandHistory.from_pokerstars if file.suffix == ".txt" else HandHistory.loads_all
        for history in parse(file.read_text(encoding="utf-8-sig")):
            deque(history, maxlen=0)
            hands += 1
    return hands / (time.process_time() - start)


def best_rates(files: list[Path], *sides: Callable[[list[Path]], float]) -> list[float]:
    """Return each side's best hands a second. They take turns, so a busy spell hurts them alike."""
    runs = [[in_new_process(side, files) for side in sides] for _ in range(RUNS)]
    return [max(rates) for rates in zip(*runs, strict=True)]


def needs_corpus() -> None:
    if not pluribus_text():
        print(f"Skipped, since the Pluribus hands are not in {CORPUS}.")
        sys.exit()


def cost_of(command: Sequence[object], **options: Any) -> Cost:
    """Run a command to its end, and return its time and memory. Raise if it fails."""
    start = time.perf_counter()
    child = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, **options)
    process, peak = psutil.Process(child.pid), 0
    # Sampled, because the system's own peak starts from what this process held at the fork.
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        time.sleep(0.1)
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(each.memory_info().rss for each in [process, *process.children()]))
    _, status, usage = ended
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise ChildProcessError(f"{command} ended with status {child.returncode}.")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6)


def pluribus_text() -> list[Path]:
    """Return the corpus's Pluribus files in PokerStars text, or none if it is absent."""
    return sorted(CORPUS.glob("pluribus/text/*.txt"))


def yardstick() -> float:
    """Return PokerKit's hands a second on the Pluribus text."""
    return best_rates(pluribus_text(), pokerkit_rate)[0]
