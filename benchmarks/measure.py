"""What the benchmarks share: the yardstick, and a fresh process to measure in."""

import time
import warnings
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Final, TypeVar

CORPUS: Final = Path(__file__).resolve().parents[2] / "shared" / "corpus"
RUNS: Final = 3
POKERKIT_TAKES_EVERY: Final = 8
"""It is slow and keeps no cache, so a sample of the files gives its rate."""

_T = TypeVar("_T")


def in_new_process(work: Callable[[list[Path]], _T], files: list[Path]) -> _T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, files).result()


def pokerkit_rate(files: list[Path]) -> float:
    """Hands parsed and replayed in a second of CPU time."""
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
    """Hands a second. The sides take turns, so that a busy spell hurts them alike."""
    runs = [[in_new_process(side, files) for side in sides] for _ in range(RUNS)]
    return [max(rates) for rates in zip(*runs, strict=True)]


def pluribus_text() -> list[Path]:
    """Empty where the corpus is absent."""
    return sorted(CORPUS.glob("pluribus/text/*.txt"))


def yardstick() -> float:
    """PokerKit's hands a second on the Pluribus text."""
    return best_rates(pluribus_text(), pokerkit_rate)[0]
