"""`burncard check --json` against PokerKit's parse and replay, on the same hands and one core.

Each side runs in a process of its own, so every cache starts cold, and is charged the CPU time
of its work after its imports. The best of a few runs counts.

    python -m benchmarks.check [CORPUS]
"""

import io
import sys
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


def burncard_rate(files: list[Path]) -> float:
    from burncard.commands.check import print_json
    from burncard.inputs import input_files

    start = time.process_time()
    counts = print_json(input_files(map(str, files)), io.StringIO())
    seconds = time.process_time() - start
    if set(counts) != {"ok"}:
        raise RuntimeError(f"Every hand should be ok, but the counts are {dict(counts)}.")
    return counts["ok"] / seconds


def pokerkit_rate(files: list[Path]) -> float:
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


def main(corpus: Path = CORPUS) -> None:
    if not (corpus / "pluribus").is_dir():
        print(f"check: skipped, since the Pluribus hands are not in {corpus}")
        return
    yardsticks = []
    for title, pattern in (("Pluribus text", "text/*.txt"), ("Pluribus PHH", "phh/*.phhs")):
        files = sorted((corpus / "pluribus").glob(pattern))
        ours, theirs = best_rates(files, burncard_rate, pokerkit_rate)
        yardsticks.append(theirs)
        print(f"check, {title}: {ours:,.0f} hands/s, PokerKit {theirs:,.0f}: {ours / theirs:.1f}x")

    # Pluribus repeats its stacks and names, which flatters a cache; real games do not.
    [ours] = best_rates(sorted(corpus.glob("pokerstars/home-games/*.txt")), burncard_rate)
    print(
        f"check, PokerStars Home Games: {ours:,.0f} hands/s: "
        f"{ours / yardsticks[0]:.1f}x PokerKit on the Pluribus text"
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:2]))
