"""Saves a site's database and backup, with what its API answered."""

import json
import sqlite3
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile


def freeze(site, target, recorded):
    site.web.stop()
    site.run("backup", "backup.zip")
    with closing(sqlite3.connect(site.folder / "data" / "burncard.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(site.folder / "burncard.sqlite3")])
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as frozen:
        for name in ("burncard.sqlite3", "backup.zip"):
            frozen.write(site.folder / name, name)
        frozen.writestr("answers.json", json.dumps(recorded))
