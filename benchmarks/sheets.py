"""Measures the longest wait of a write beside the largest results sheet, on SQLite.

Bots play at an embedded server while it previews and imports 19,980 results of 999 events,
changes their season's formula, and undoes the import.
"""

import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.rebuilding import LONGEST_SECONDS, longest_wait
from harness.bot_tables import BotTable
from harness.processes import Site


def made_up_sheet(events: int) -> str:
    chance, rows = Random(1), ["date,player,place"]
    for night in range(events):
        day = date(2020, 1, 1) + timedelta(days=night)
        order = enumerate(chance.sample(range(200), 20), 1)
        rows += [f"{day},Player {player},{place}" for place, player in order]
    return "\n".join(rows)


def main(*, quick: bool = False) -> None:
    sheet = {"file": ("results.csv", made_up_sheet(50 if quick else 999))}
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        site.serve()
        club = site.new_club()
        tables = [BotTable(site.url, club.token, club.slug, seed=seed) for seed in range(2)]
        made = club.api.post(f"/clubs/{club.slug}/seasons", json={"name": "Long"}).json()
        season, waits, answers = f"/seasons/{made['id']}", [], []

        def beside(title: str, method: str, path: str, **content: Any) -> None:
            def send() -> None:
                answers.append(club.api.request(method, path, timeout=120, **content))

            waits.append(longest_wait(title, tables, send))
            answers[-1].raise_for_status()

        beside("a sheet's preview", "POST", f"{season}/results?preview=true", files=sheet)
        beside("its import", "POST", f"{season}/results", files=sheet)
        undo = f"/corrections/{answers[-1].json()['correction']}/undo"
        formula = {"formula": "square_root"}
        beside("a formula's preview", "PATCH", season, json=formula | {"preview": True})
        beside("its change", "PATCH", season, json=formula)
        beside("undoing the import", "POST", undo, json={})
    if max(waits) > LONGEST_SECONDS:
        sys.exit(f"A write waited more than {LONGEST_SECONDS:.0f} s.")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
