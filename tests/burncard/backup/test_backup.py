import json
import shutil
import signal
import sys
from contextlib import closing
from functools import partial
from zipfile import ZipFile

import pytest

import api.migrations
from burncard.backup.archive import Reader
from burncard.backup.restoring import restore
from burncard.backup.saving import save
from club.common.errors import Problem
from club.members.models import Club
from harness.bot_tables import BotTable, playing
from harness.processes import Process, Site, wait_for
from tests.burncard.sample.filling import fill
from tests.burncard.sample.questions import answers, closed_pages, lasting, questions
from tests.support.servers import site_on_sqlite

LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("members", "0001_initial"), ("api", "{latest}")]
    operations = [migrations.RunSQL("UPDATE members_club SET name = name || ', upgraded'")]
"""
STUCK_HALFWAY = """
import time
from burncard.backup.archive import Writer
from burncard.cli import main
Writer.finish = lambda self: (print("halfway", flush=True), time.sleep(60))
main()
"""


@pytest.fixture(scope="module")
def backup(tmp_path_factory, migrated_sqlite):
    with site_on_sqlite(tmp_path_factory.mktemp("backup"), migrated_sqlite) as site:
        site.run("init", "--club", "riverside", "--manager", "Mara")
        assert "Saved 1 club and 0 hands" in site.run("backup", "backup.zip").stdout
    return site.folder / "backup.zip"


def rows_in(backup):
    with closing(Reader(backup)) as reader:
        return {table.model: list(reader.rows(table)) for table in reader.manifest.tables}


@pytest.mark.long
def test_a_row_of_every_table_moves_from_sqlite_to_postgresql_and_back(
    scaled_site, migrated_sqlite, tmp_path
):
    with site_on_sqlite(tmp_path / "old", migrated_sqlite) as old:
        sample = fill(old)
        before = answers(old, sample.tokens, questions(sample))
        old.run("backup", tmp_path / "old.zip")
    assert sum(status == 200 for status, _ in before.values()) > 200

    scaled_site.run("restore", tmp_path / "old.zip")
    scaled_site.run("backup", tmp_path / "scaled.zip")
    scaled_site.serve()

    after = answers(scaled_site, sample.tokens, before)
    assert [key for key in before if lasting(key, after[key]) != lasting(key, before[key])] == []
    assert closed_pages(scaled_site, sample.pages) == []

    with site_on_sqlite(tmp_path / "back", migrated_sqlite) as back:
        back.run("restore", tmp_path / "scaled.zip")
        back.run("backup", tmp_path / "back.zip")

    assert rows_in(tmp_path / "back.zip") == rows_in(tmp_path / "old.zip")


def test_a_backup_taken_during_play_is_of_one_moment(server, live_club, embedded_site, tmp_path):
    tables = [BotTable(server.url, live_club.token, live_club.slug, seed=n) for n in range(2)]
    with playing(tables):
        wait_for(lambda: all(len(table.acknowledged) > 1 for table in tables))
        server.run("backup", tmp_path / "club.zip")
    embedded_site.run("restore", tmp_path / "club.zip")

    logs = embedded_site.sql(
        "SELECT next_number - 1, (SELECT count(*) FROM tables_actionrow WHERE live_id = id)"
        " FROM hands_hand WHERE table_id IS NOT NULL"
    )
    assert len(logs) >= 4
    assert [(numbered, rows) for numbered, rows in logs if numbered != rows] == []
    assert embedded_site.sql("SELECT 1 FROM hands_hand WHERE status = 'complete'") == []
    assert [table.client.failures for table in tables] == [{}, {}]


@pytest.mark.once
def test_a_later_version_migrates_a_backup_and_this_one_refuses_the_later_ones(
    backup, embedded_site, tmp_path
):
    with ZipFile(backup) as archive:
        applied = json.loads(archive.read("manifest.json"))["migrations"]
    latest = max(name for name in applied if name.startswith("api.")).removeprefix("api.")
    migrations = shutil.copytree(api.migrations.__path__[0], tmp_path / "later_migrations")
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(latest=latest))
    upgraded = (
        f"import sys; sys.path.append({str(tmp_path)!r}); import burncard.cli as c; "
        "import burncard.settings as s; s.MIGRATION_MODULES = {'api': 'later_migrations'}"
    )
    later = Site(embedded_site.folder, program=[sys.executable, "-c", f"{upgraded}; c.main()"])
    later.run("migrate")

    later.run("restore", backup)

    assert later.sql("SELECT name FROM members_club") == [("Riverside, upgraded",)]
    later.run("backup", "later.zip")
    this = partial(embedded_site.run, check=False)
    assert "made by a later Burncard" in this("restore", "later.zip").stderr
    assert "A later Burncard has used" in this("migrate").stderr


def edited(backup, target, name, edit):
    with ZipFile(backup) as source, ZipFile(target, "w") as copy:
        for entry in source.namelist():
            data = source.read(entry)
            if (data := edit(data) if entry == name else data) is not None:
                copy.writestr(entry, data)


@pytest.mark.parametrize(
    ("name", "edit", "code"),
    [
        ("members.club.jsonl", lambda data: data.replace(b"River", b"Raver"), "damaged_backup"),
        ("members.user.jsonl", lambda data: b"", "damaged_backup"),
        ("members.user.jsonl", lambda data: None, "damaged_backup"),
        ("manifest.json", lambda data: None, "damaged_backup"),
        ("manifest.json", lambda data: b"[]", "damaged_backup"),
        ("manifest.json", lambda data: data.replace(b'"slug"', b'"slag"'), "damaged_backup"),
        ("manifest.json", lambda d: d.replace(b'"version": 1', b'"version": 2'), "backup_too_new"),
    ],
)
def test_an_edited_file_is_refused_before_the_database_is_touched(
    backup, tmp_path, name, edit, code
):
    """This test may not use the database, so any query would fail it."""
    edited(backup, tmp_path / "edited.zip", name, edit)

    with pytest.raises(Problem) as refusal:
        restore(tmp_path / "edited.zip")

    assert refusal.value.code == code


@pytest.mark.parametrize("kept", [0, 0.5, 0.99])
def test_a_file_that_is_cut_short_is_refused(backup, tmp_path, kept):
    whole = backup.read_bytes()
    (tmp_path / "short.zip").write_bytes(whole[: int(len(whole) * kept)])

    with pytest.raises(Problem, match=r"short\.zip is damaged"):
        restore(tmp_path / "short.zip")


def test_a_database_that_holds_a_club_is_refused_and_left_alone(backup, outsider):
    with pytest.raises(Problem, match="already holds a club"):
        restore(backup)

    assert [club.slug for club in Club.objects.all()] == ["hilltop"]


def test_a_backup_is_private_and_replaces_no_other_kind_of_file(backup, tmp_path):
    (tmp_path / "notes.txt").write_text("Bring chips")

    with pytest.raises(Problem, match="is not a backup"):
        save(tmp_path / "notes.txt")

    assert (tmp_path / "notes.txt").read_text() == "Bring chips"
    assert backup.stat().st_mode & 0o077 == 0


def test_a_stopped_backup_leaves_no_copy_and_a_running_one_keeps_its_own(embedded_site, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()

    def start_backup():
        command = [sys.executable, "-c", STUCK_HALFWAY, "backup", str(folder / "club.zip")]
        process = Process(command, log=tmp_path / "log", ready="halfway", env=embedded_site.env)
        embedded_site.processes.append(process)
        return process

    start_backup().kill()
    (abandoned,) = folder.iterdir()
    running = start_backup()
    (draft,) = folder.iterdir()
    assert draft != abandoned

    embedded_site.run("backup", folder / "club.zip")
    assert set(folder.iterdir()) == {draft, folder / "club.zip"}

    assert running.stop(signal.SIGTERM) != 0
    assert list(folder.iterdir()) == [folder / "club.zip"]
