"""Times `burncard import` of 100,000 hands into a fresh club, on each database.

The hands are the yardstick's, repeated under new numbers and dates. The time is the whole
command's by the clock, start-up included, and the size is all that the database grew by. Each run
is compared with the yardstick's just before and after it, as a machine's speed drifts.
"""

import re
import sys
import tempfile
from contextlib import ExitStack
from datetime import datetime, timedelta
from itertools import cycle, islice, pairwise
from pathlib import Path
from statistics import mean, median
from typing import Final

from benchmarks.measure import (
    Cost,
    cost_of,
    in_new_process,
    needs_corpus,
    pluribus_text,
    pokerkit_rate,
)
from harness.histories import renumbered
from harness.processes import Site, own_postgresql

_PER_NIGHT: Final = 300
_ROUNDS: Final = 5
_FIRST: Final = datetime.fromisoformat("2020-01-01T18:00Z")


def write_pluribus(path: Path, hands: int) -> Path:
    texts = (file.read_text(encoding="utf-8-sig") for file in pluribus_text())
    known = [hand for text in texts for hand in re.split(r"(?=PokerStars Hand #)", text)[1:]]
    with path.open("w", encoding="utf-8") as file:
        for at, hand in enumerate(islice(cycle(known), hands)):
            night, place = divmod(at, _PER_NIGHT)
            time = _FIRST + timedelta(days=night, minutes=place)
            file.write(renumbered(hand, 10**9 + at, time))
    return path


def size_of(site: Site) -> int:
    if "DATABASE_URL" in site.env:
        return int(site.sql("SELECT pg_database_size(current_database())")[0][0])
    site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return sum(file.stat().st_size for file in (site.folder / "data").iterdir())


def import_once(history: Path, hands: int, *, on_postgresql: bool) -> tuple[Cost, int]:
    """Return what the import cost a new site, and the bytes that it added."""
    with ExitStack() as stack:
        env = {"DATABASE_URL": stack.enter_context(own_postgresql())[1]} if on_postgresql else {}
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())), **env)
        site.run("init", "--club", "club", "--manager", "Mara")
        empty = size_of(site)
        cost = cost_of([*site.program, "import", history, "--club", "club"], env=site.env)
        if site.sql("SELECT count(*) FROM hands_hand WHERE audit = 'ok'") != [(hands,)]:
            raise RuntimeError("Some hands were not stored as ok.")
        return cost, size_of(site) - empty


def measure(title: str, history: Path, hands: int) -> None:
    runs, rates = [], [in_new_process(pokerkit_rate, pluribus_text())]
    for _ in range(_ROUNDS):
        runs.append(import_once(history, hands, on_postgresql=title == "PostgreSQL"))
        rates.append(in_new_process(pokerkit_rate, pluribus_text()))
    ours = [hands / cost.seconds for cost, _ in runs]
    ratios = [rate / mean(around) for rate, around in zip(ours, pairwise(rates), strict=True)]
    cost, size = runs[-1]
    print(
        f"import of {hands:,} hands, {title}: {median(ours):,.0f} hands/s, "
        f"PokerKit {median(rates):,.0f}: {median(ratios):.1f}x in the median round, "
        f"from {min(ratios):.1f} to {max(ratios):.1f}; {size / hands:,.0f} bytes a hand; "
        f"{cost.megabytes:.0f} MB"
    )


def main(*, quick: bool = False) -> None:
    needs_corpus()
    hands = 20_000 if quick else 100_000
    with tempfile.TemporaryDirectory() as name:
        history = write_pluribus(Path(name, "hands.txt"), hands)
        for title in ("SQLite", "PostgreSQL"):
            measure(title, history, hands)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
