"""Measures the longest wait of a write beside long jobs on 100,000 hands, on SQLite.

Bots play at an embedded server while other processes import the hands and rebuild them: first with
every result right, and then with every one wrong, as after a release that counts differently. The
server then undoes the import. A write's time is the whole request's, as its bot saw it.
"""

import re
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import Final

from harness.bot_tables import BotTable, playing
from harness.histories import renumbered, write_history
from harness.processes import LiveClub, Site, wait_for

LONGEST_SECONDS: Final = 1.0
_PER_NIGHT: Final = 300
_FIRST: Final = datetime.fromisoformat("2020-01-01T18:00Z")


def write_nights(path: Path, hands: int) -> Path:
    """Write a history that repeats one made-up night on later dates."""
    text = write_history(path, _PER_NIGHT, seed=1).read_text(encoding="utf-8")
    played = re.split(r"(?=PokerStars Hand #)", text)[1:]
    with path.open("w", encoding="utf-8") as file:
        for at, hand in enumerate(islice(cycle(played), hands)):
            night, place = divmod(at, _PER_NIGHT)
            file.write(renumbered(hand, 10**9 + at, _FIRST + timedelta(days=night, minutes=place)))
    return path


def longest_wait(title: str, tables: Sequence[BotTable], job: Callable[[], object]) -> float:
    """Do the job while the bots play, and print and return their slowest write."""
    for table in tables:
        table.client.seconds.clear()
    start = time.monotonic()
    with playing(tables):
        job()
    waits = sorted(seconds for table in tables for seconds in table.client.seconds)
    print(
        f"{title}: {time.monotonic() - start:.0f} s, beside {len(waits):,} writes; "
        f"median {waits[len(waits) // 2] * 1000:.0f} ms, longest {waits[-1] * 1000:.0f} ms",
        flush=True,
    )
    return waits[-1]


def undo_the_import(club: LiveClub) -> None:
    (upload,) = club.api.get(f"/clubs/{club.slug}/imports").json()["results"]
    path = f"/imports/{upload['id']}"
    club.api.post(f"{path}/undo").raise_for_status()
    wait_for(lambda: club.api.get(path).json()["status"] == "undone", 3600, every=0.5)


def main(*, quick: bool = False) -> None:
    hands = 6_000 if quick else 100_000
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        history = write_nights(site.folder / "hands.txt", hands)
        site.serve()
        club = site.new_club()
        tables = [BotTable(site.url, club.token, club.slug, seed=seed) for seed in range(2)]

        def beside(title: str, *command: object) -> float:
            return longest_wait(title, tables, lambda: site.run(*command, "--club", club.slug))

        longest_wait("no job", tables, lambda: time.sleep(3))
        beside(f"import of {hands:,} hands", "import", history)
        rebuilds = [beside("rebuild, all right", "rebuild")]
        site.sql("UPDATE hands_hand SET pot = pot + 1 WHERE table_id IS NULL")
        site.sql("DELETE FROM stats_total")
        rebuilds.append(beside("rebuild, all wrong", "rebuild"))
        longest_wait("undoing the import", tables, lambda: undo_the_import(club))
    if max(rebuilds) > LONGEST_SECONDS:
        sys.exit(f"A write waited more than {LONGEST_SECONDS:.0f} s beside a rebuild.")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
