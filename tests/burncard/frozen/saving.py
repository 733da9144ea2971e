"""Saves a site's database and backup, with what its API answered."""

import json
import sqlite3
from contextlib import closing
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from harness.processes import Site
from tests.burncard.sample.filling import fill
from tests.burncard.sample.questions import answers, questions


def freeze_sample(target):
    """Save the sample as this version stores it, and return the number of its answers."""
    with TemporaryDirectory() as folder, Site(folder) as site:
        sample = fill(site)
        given = answers(site, sample.tokens, questions(sample))
        freeze(site, target, {"tokens": sample.tokens, "answers": given, "pages": sample.pages})
    return len(given)


def freeze(site, target, recorded):
    site.web.stop()
    site.run("backup", "backup.zip")
    with closing(sqlite3.connect(site.folder / "data" / "burncard.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(site.folder / "burncard.sqlite3")])
    with ZipFile(target, "x", ZIP_DEFLATED, compresslevel=9) as frozen:
        for name in ("burncard.sqlite3", "backup.zip"):
            frozen.write(site.folder / name, name)
        frozen.writestr("answers.json", json.dumps(recorded))
