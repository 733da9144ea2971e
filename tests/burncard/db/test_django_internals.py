"""Each undocumented name of Django that burncard/db relies on does what it is relied on for."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from uuid import uuid4

import psycopg
import pytest
from django.apps import apps
from django.db import IntegrityError, OperationalError, connection, connections, transaction
from django.db.migrations import RunPython
from django.db.migrations.executor import MigrationExecutor
from django.db.models import CompositePrimaryKey

from burncard.db import loading, schema
from burncard.db.migrating import (
    applied_migrations,
    apply_migrations,
    known_migrations,
    sole_migrator,
)
from burncard.db.sqlite.base import WRITER_LOCKS, DatabaseWrapper
from club.hands.models import Hand
from club.members.models import Club, User
from club.members.services.accounts import create_user
from harness.killable import Killed, interrupt
from tests.burncard.db.commit_hooks import drop_commit_hooks, run_commit_hooks


@pytest.fixture
def default_sqlite(tmp_path, django_db_blocker):
    """Make an empty SQLite file the default database, whichever kind the other tests run on."""
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0.01}
    usual = connections["default"]
    own = DatabaseWrapper(usual.settings_dict | {"NAME": tmp_path / "own.db", "OPTIONS": options})
    connections["default"] = own
    with django_db_blocker.unblock(), closing(own):
        yield own
    connections["default"] = usual


def is_locked(database):
    """Tell whether another thread would have to wait for the writer lock."""
    lock = WRITER_LOCKS[str(database.settings_dict["NAME"])]
    with ThreadPoolExecutor(1) as other:
        is_free = other.submit(lock.acquire, blocking=False).result()
        if is_free:
            other.submit(lock.release).result()
    return not is_free


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_a_sqlite_transaction_holds_the_writer_lock_until_it_ends(default_sqlite, ending):
    locked_in_hook = []
    with transaction.atomic():
        assert is_locked(default_sqlite)
        transaction.on_commit(lambda: locked_in_hook.append(is_locked(default_sqlite)))
        transaction.set_rollback(ending == "rollback")

    assert not is_locked(default_sqlite)
    assert locked_in_hook == ([False] if ending == "commit" else [])


def test_a_sqlite_transaction_that_cannot_begin_gives_the_writer_lock_back(default_sqlite):
    with closing(sqlite3.connect(default_sqlite.settings_dict["NAME"])) as other_process:
        other_process.execute("BEGIN EXCLUSIVE")
        with pytest.raises(OperationalError, match="locked"), transaction.atomic():
            pass

    with transaction.atomic():
        assert default_sqlite.connection.in_transaction


def test_a_thread_that_dies_while_it_waits_does_not_keep_the_writer_lock(default_sqlite):
    patient = default_sqlite.settings_dict | {"OPTIONS": {"timeout": 30}}
    connected = threading.Event()

    def write():
        connections["default"] = DatabaseWrapper(patient)
        with closing(connections["default"]), suppress(Killed):
            connections["default"].ensure_connection()
            connected.set()
            transaction.atomic(lambda: None)()

    waiter = threading.Thread(target=write)
    with transaction.atomic():
        waiter.start()
        connected.wait()
        time.sleep(0.1)
        # The exception arrives when the wait ends, in the instant in which it has won the lock.
        interrupt(waiter)
    waiter.join()

    assert not is_locked(default_sqlite)


def test_sqlite_stores_an_id_as_16_bytes_and_reads_it_back(default_sqlite):
    with default_sqlite.schema_editor() as editor:
        editor.create_model(Club)
    club_id = uuid4()

    Club.objects.bulk_create([Club(id=club_id, slug="a", name="A")])

    stored = default_sqlite.cursor().execute("SELECT id FROM members_club").fetchall()
    assert stored == [(club_id.bytes,)]
    assert Club.objects.get(id=club_id).id == club_id
    assert Club._meta.get_field("id").db_type(default_sqlite) == "blob"


def test_sqlite_stores_a_table_with_a_composite_key_without_rowid(default_sqlite):
    keyed = [each for each in apps.get_models() if isinstance(each._meta.pk, CompositePrimaryKey)]
    with default_sqlite.schema_editor(collect_sql=True) as editor:
        for model in (*keyed, Hand):
            editor.create_model(model)

    tables = [sql for sql in editor.collected_sql if sql.startswith("CREATE TABLE")]
    assert keyed
    assert ["WITHOUT ROWID" in sql for sql in tables] == [True] * len(keyed) + [False]


def test_the_postgresql_pool_replaces_connections_that_have_died(transactional_db, postgresql_url):
    Club.objects.count()
    connection.close()
    with psycopg.connect(postgresql_url, autocommit=True) as admin:
        ended = admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [connection.settings_dict["NAME"]],
        ).fetchall()

    assert ended
    assert Club.objects.count() == 0
    assert callable(connection.close_pool)


def test_the_migration_loader_and_recorder_agree_and_give_the_models(db):
    applied = applied_migrations()
    models = schema.models_at(applied)

    assert "members.0001_initial" in applied
    assert applied == known_migrations()
    assert "sessions.session" not in models
    assert {"id", "club_id"} <= schema.stored_fields(models["hands.hand"]).keys()
    assert "pk" not in schema.stored_fields(models["hands.handplayer"])


def test_only_one_migrator_works_at_a_time(db):
    second_got_in = threading.Event()

    def second():
        with sole_migrator():
            second_got_in.set()

    waiting = threading.Thread(target=second)
    with sole_migrator():
        waiting.start()
        assert not second_got_in.wait(0.1)
    waiting.join()

    assert second_got_in.is_set()


def test_an_empty_database_is_shaped_forwards_and_back(default_sqlite):
    first = {"members.0001_initial"}

    schema.shape_empty_database(first | {"hands.0001_initial"})
    assert "hands_hand" in default_sqlite.introspection.table_names()
    schema.shape_empty_database(first)

    assert applied_migrations() == first
    assert "hands_hand" not in default_sqlite.introspection.table_names()


def test_a_new_database_gets_all_its_tables_or_none_and_skips_only_elidable_steps(default_sqlite):
    executor, ran = MigrationExecutor(default_sqlite), []
    only = executor.loader.get_migration("api", "0001_initial")
    steps = [*only.operations, RunPython(lambda *_: ran.append("elidable"), elidable=True)]

    only.operations = [*steps, RunPython(lambda *_: 1 / 0)]
    with pytest.raises(ZeroDivisionError):
        apply_migrations(executor, [only])
    assert default_sqlite.introspection.table_names() == ["django_migrations"]
    assert applied_migrations() == set()

    only.operations = [*steps, RunPython(lambda *_: ran.append("needed"))]
    apply_migrations(executor, [only])
    assert len(default_sqlite.introspection.table_names()) == 2
    assert (applied_migrations(), ran) == ({"api.0001_initial"}, ["needed"])


def test_loaded_rows_read_back_and_a_refused_one_raises_djangos_error(db):
    create_user(username="Mara")
    columns = list(schema.stored_fields(User))
    (row,) = map(list, User.objects.values_list(*columns))
    before = list(User.objects.values())

    loading.lock_tables([User])
    loading.replace_rows(User, columns, [list(row)])
    loading.reset_sequences([User])

    assert list(User.objects.values()) == before
    assert create_user(username="Mel").pk != before[0]["id"]
    with pytest.raises(IntegrityError), transaction.atomic():
        loading.replace_rows(User, columns, [list(row), list(row)])


def test_commit_hooks_run_once_unless_rolled_back_or_dropped(db):
    ran = []
    transaction.on_commit(lambda: ran.append("dropped"))
    drop_commit_hooks()
    transaction.on_commit(lambda: ran.append("kept"))
    with suppress(ZeroDivisionError), transaction.atomic():
        transaction.on_commit(lambda: ran.append("rolled back"))
        raise ZeroDivisionError

    run_commit_hooks()
    run_commit_hooks()

    assert ran == ["kept"]
