"""How `burncard check` grows with a file: ten times the hands, in each format.

The time is the command's CPU time less that of checking one hand, which is all start-up.
"""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import RUNS, Cost, cost_of
from harness.histories import write_history, write_pokernow_log
from harness.processes import BURNCARD


def checking(file: Path) -> Cost:
    runs = [cost_of([*BURNCARD, "check", "--json", file]) for _ in range(RUNS)]
    return min(runs, key=lambda cost: cost.cpu_seconds)


def measure(title: str, write: Callable[[Path, int], Path], hands: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "hands")
        one, short, long = (checking(write(file, count)) for count in (1, hands // 10, hands))
    ratio = (long.cpu_seconds - one.cpu_seconds) / (short.cpu_seconds - one.cpu_seconds)
    print(
        f"{title}: {hands:,} hands take {ratio:.1f}x as long as {hands // 10:,}, "
        f"and {long.megabytes:.0f} MB"
    )


def main(*, quick: bool = False) -> None:
    share = 5 if quick else 1
    measure("PokerStars text", write_history, 100_000 // share)
    measure("PokerNow log", write_pokernow_log, 30_000 // share)
    measure("PHH", partial(write_history, to="phh"), 30_000 // share)
    measure("Open Hand History", partial(write_history, to="ohh"), 20_000 // share)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
