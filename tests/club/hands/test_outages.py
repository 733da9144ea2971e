"""A stuck club or a full disk fails no work, loses none, and delays no other club."""

import errno
import io
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg
import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from burncard.db.limits import Limits, time_limits
from club.common import club_locks
from club.common.outages import outage_of
from club.hands import tasks
from club.hands.importing import pipeline
from club.hands.locks import end_stalled_holder, lock_results
from club.hands.models import Failure, Hand, Import
from club.hands.services.failures import waits_for_room
from club.hands.services.imports import receive_files
from club.stats.services import all_ins
from club.stats.tasks import adjust_all_ins
from harness.processes import wait_for
from tests.club.hands.histories import steals
from tests.club.hands.store import nets
from tests.club.hands.test_tasks import completed_hand, planned, state


@pytest.fixture
def paused_importer(postgresql_url, transactional_db, club, monkeypatch):
    """A session that holds the club's results lock, and does nothing."""
    monkeypatch.setattr(club_locks, "STUCK_AFTER_SECONDS", 0.02)
    with closing(psycopg.connect(**connection.get_connection_params())) as session:
        session.execute("SELECT pg_advisory_xact_lock(%s)", [club.pk.int >> 65])
        yield session


def sweep(run_tasks):
    Import.objects.update(touched_at=timezone.now() - tasks.STALLED_AFTER)
    tasks.sweep_imports(False)
    tasks.sweep_hands(False)
    run_tasks()


def test_tasks_give_way_to_a_stuck_club_and_that_is_no_failure(
    paused_importer, club, manager, outsider, run_tasks
):
    files = [("a.txt", io.BytesIO(steals(2).encode()))]
    upload = receive_files(member=manager, files=files)
    stuck, other = completed_hand(club), completed_hand(outsider.club)

    for _ in range(Failure.MAX_ATTEMPTS + 1):
        sweep(run_tasks)
    assert Hand.objects.get(status="settled") == other
    assert not Failure.objects.exists()

    paused_importer.rollback()
    sweep(run_tasks)
    stuck.refresh_from_db()
    assert (stuck.status, state(upload)) == ("settled", ("done", 2))


def test_the_sweep_passes_over_an_import_whose_row_is_held(paused_importer, manager, task_queue):
    Import.objects.create(club=manager.club, member=manager, name="held")
    paused_importer.execute("UPDATE hands_import SET parts_done = 0")

    tasks.sweep_imports(True)

    assert not task_queue.pending


def test_only_a_few_threads_wait_for_a_stuck_club(paused_importer, club, settings):
    settings.WEB_THREADS = 8

    def request():
        try:
            with closing(connection), time_limits(Limits(lock=30)), transaction.atomic():
                lock_results(club.pk)
        except OperationalError as error:
            return outage_of(error).code
        return "served"

    with ThreadPoolExecutor(8) as threads:
        requests = [threads.submit(request) for _ in range(8)]
        try:
            wait_for(lambda: sum(each.done() for each in requests) == 6, 20)
        finally:
            paused_importer.rollback()

    assert sorted(each.result() for each in requests) == ["busy"] * 6 + ["served"] * 2


def test_a_writer_that_stalls_inside_a_copy_loses_the_lock(paused_importer, club):
    def is_free_after_a_sweep(limits):
        with time_limits(limits):
            end_stalled_holder(club.pk)
        with transaction.atomic():
            return lock_results(club.pk, wait=False)

    paused_importer.pgconn.exec_(b"COPY hands_handplayer FROM STDIN")

    assert not is_free_after_a_sweep(Limits())
    wait_for(lambda: is_free_after_a_sweep(Limits(idle_transaction=0.3)), 10)


def test_one_clubs_import_holds_up_no_other_clubs_all_ins(manager, outsider, monkeypatch):
    adjusted = []
    monkeypatch.setattr(all_ins, "adjust_some", lambda club_id: adjusted.append(club_id))
    Import.objects.create(club=manager.club, member=manager, name="stuck")

    for each in (manager, outsider):
        adjust_all_ins(str(each.club_id))

    assert adjusted == [outsider.club_id]


@contextmanager
def full_disk(monkeypatch):
    """Let no batch of an import fit: by SQLite's own limit, or with PostgreSQL's own error."""
    record_batch = pipeline.record_batch

    def record_too_much(*args):
        record_batch(*args)
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("DO 'BEGIN RAISE disk_full; END'")
            (usual,) = cursor.execute("PRAGMA max_page_count").fetchone()
            cursor.execute("PRAGMA max_page_count = 1")
            try:
                cursor.execute("UPDATE hands_import SET name = zeroblob(100000000)")
            finally:
                connection.connection.execute(f"PRAGMA max_page_count = {usual}")

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "record_batch", record_too_much)
        yield


def test_an_import_waits_for_room_and_says_so(
    transactional_db, club, manager, run_tasks, monkeypatch
):
    upload, (part,) = planned(manager, steals(3))
    assert not waits_for_room(upload)

    with full_disk(monkeypatch):
        for _ in range(Failure.MAX_ATTEMPTS + 1):
            with pytest.raises(OperationalError) as refusal:
                tasks.import_part(part)

    assert outage_of(refusal.value).code == "disk_full"
    assert (state(upload), club.hands.count(), nets(club)) == (("running", 0), 0, {})
    assert waits_for_room(upload)

    sweep(run_tasks)
    assert (state(upload), Failure.objects.count()) == (("done", 3), 0)
    assert not waits_for_room(upload)


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), "disk_full"),
        (OSError(errno.EDQUOT, os.strerror(errno.EDQUOT)), "disk_full"),
        (OperationalError("the server closed the connection"), "unavailable"),
        (FileNotFoundError(errno.ENOENT, "gone"), None),
        (KeyError("x"), None),
    ],
)
def test_only_an_outage_is_named_as_one(error, code):
    assert getattr(outage_of(error), "code", None) == code
