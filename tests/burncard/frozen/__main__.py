"""Keeps a database and a backup of this version, which every later one must open whole.

Run `python -m tests.burncard.frozen` once for each release that adds a migration.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from harness.processes import Site
from tests.burncard import sample


def main():
    target = Path(__file__).with_name(f"{version('burncard')}.zip")
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.serve()
        tokens = sample.fill(site)
        answers = sample.answers(site, tokens, sample.questions(site, tokens["Mara"]))
        site.web.stop()
        site.run("backup", "backup.zip")
        with closing(sqlite3.connect(site.folder / "data" / "burncard.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(site.folder / "burncard.sqlite3")])
        with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as frozen:
            for name in ("burncard.sqlite3", "backup.zip"):
                frozen.write(site.folder / name, name)
            frozen.writestr("answers.json", json.dumps({"tokens": tokens, "answers": answers}))
    print(f"Wrote {target}, with {len(answers)} answers.")


if __name__ == "__main__":
    main()
