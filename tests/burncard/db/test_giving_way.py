"""On SQLite a long job lets a waiting writer go first, whichever process that is in."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files import locks
from django.db import connection, transaction

from burncard.db.sqlite import base
from club.common.transactions import one_batch
from club.members.models import Club
from harness.processes import wait_for

pytestmark = pytest.mark.usefixtures("transactional_db", "on_sqlite")


@pytest.fixture
def on_sqlite():
    if connection.vendor != "sqlite":
        pytest.skip("is about SQLite")


def rename():
    Club.objects.update(name="Waiter")


@pytest.mark.once
@pytest.mark.parametrize("write", [rename, transaction.atomic(rename)], ids=["lone", "atomic"])
def test_a_batch_comes_after_a_writer_that_was_waiting(club, write, monkeypatch):
    monkeypatch.setattr(base, "_GIVE_WAY_SECONDS", 30)
    file = connection.settings_dict["NAME"]

    def in_its_own_connection():
        with closing(connection):
            write()

    def is_seen_waiting():
        with Path(f"{file}-waiting").open("ab") as waiting:
            return not locks.lock(waiting, locks.LOCK_EX | locks.LOCK_NB)

    with ThreadPoolExecutor(1) as pool:
        with closing(sqlite3.connect(file)) as other_process:
            other_process.execute("BEGIN IMMEDIATE")
            pool.submit(in_its_own_connection)
            wait_for(is_seen_waiting, 10)
        with one_batch():
            assert Club.objects.get().name == "Waiter"


@pytest.mark.once
def test_a_batch_goes_ahead_of_a_waiter_that_never_writes(club, monkeypatch):
    monkeypatch.setattr(base, "_GIVE_WAY_SECONDS", 0.01)

    with Path(f"{connection.settings_dict['NAME']}-waiting").open("ab") as paused:
        assert locks.lock(paused, locks.LOCK_SH)
        with one_batch():
            rename()

    assert Club.objects.get().name == "Waiter"
