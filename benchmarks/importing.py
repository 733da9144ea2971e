"""Times `burncard import` of 100,000 hands into a fresh club, on each database.

The hands are the yardstick's, repeated under new numbers and dates. The time is the whole
command's by the clock, start-up included, and the size is all that the database grew by.
"""

import re
import sys
import tempfile
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import Final

from benchmarks.measure import cost_of, needs_corpus, pluribus_text, yardstick
from harness.histories import renumbered
from harness.processes import Site, own_postgresql

_PER_NIGHT: Final = 300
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


def measure(title: str, site: Site, history: Path, hands: int) -> None:
    site.run("init", "--club", "club", "--manager", "Mara")
    empty, before = size_of(site), yardstick()
    cost = cost_of([*site.program, "import", history, "--club", "club"], env=site.env)
    theirs = (before + yardstick()) / 2
    if site.sql("SELECT count(*) FROM hands_hand WHERE audit = 'ok'") != [(hands,)]:
        raise RuntimeError("Some hands were not stored as ok.")
    ours = hands / cost.seconds
    print(
        f"import of {hands:,} hands, {title}: {ours:,.0f} hands/s, PokerKit {theirs:,.0f}: "
        f"{ours / theirs:.1f}x; {(size_of(site) - empty) / hands:,.0f} bytes a hand; "
        f"{cost.megabytes:.0f} MB"
    )


def main(*, quick: bool = False) -> None:
    needs_corpus()
    hands = 20_000 if quick else 100_000
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        history = write_pluribus(folder / "hands.txt", hands)
        measure("SQLite", Site(folder / "sqlite"), history, hands)
        with own_postgresql() as (_, url):
            measure("PostgreSQL", Site(folder / "postgresql", DATABASE_URL=url), history, hands)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
