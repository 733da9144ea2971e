"""Tasks that run twice, at once, late, or never succeed."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from club.common.caller import Caller
from club.hands import tasks
from club.hands.importing import pipeline as running
from club.hands.models import Failure, Hand, Import
from club.hands.services import settling
from club.hands.services.imports import receive_files, undo_import
from club.hands.services.live import Occupant, save_play, start_hand
from club.members.services.players import player_named
from tests.burncard.db.commit_hooks import drop_commit_hooks
from tests.club.hands.histories import steal, steals
from tests.club.hands.store import nets
from tests.poker.play import record


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    """Each file is a part of its own, and takes several batches."""
    monkeypatch.setattr(running, "BATCH", 4)
    monkeypatch.setattr(running, "_PART_BYTES", 0)
    monkeypatch.setattr(running.formats, "cut", lambda *_: [running.formats.Piece()])


def planned(member, *texts):
    files = [(f"{at}.txt", io.BytesIO(text.encode())) for at, text in enumerate(texts)]
    upload = receive_files(member=member, files=files)
    running.plan(upload)
    return upload, list(upload.parts.order_by("pk").values_list("pk", flat=True))


def state(upload):
    upload.refresh_from_db()
    return upload.status, upload.counts.get("new", 0)


def completed_hand(club):
    played = record("p3 f, p1 f")
    seats = {s.number: Occupant(player_named(club=club, name=s.name).pk) for s in played.seats}
    hand = start_hand(club=club, table_id=None, record=played, occupants=seats)
    save_play(hand=hand, record=played, next_number=3, is_over=True)
    return hand


def lose_messages(task_queue):
    drop_commit_hooks()
    task_queue.pending.clear()


def at_once(*calls):
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            call[0](*call[1:])
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        list(pool.map(run, calls))


def test_every_task_may_be_delivered_twice(manager, club, run_tasks):
    upload, parts = planned(manager, steals(11), steals(3, first=20))
    hand = completed_hand(club)

    for _ in range(2):
        tasks.advance_import(upload.pk)
        tasks.settle(hand.pk)
        for part in parts:
            tasks.import_part(part)
    run_tasks()

    assert (state(upload), upload.parts_done) == (("done", 14), 2)
    assert (nets(club)["Ann"], nets(club)["p2"]) == (14 * 15, 5)


@pytest.mark.django_db(transaction=True)
def test_twin_tasks_and_rival_uploads_store_each_hand_once(manager, member, club, run_tasks):
    first, parts = planned(manager, steals(15), steals(15, first=10))
    second, (rival,) = planned(member, steals(24))
    hand = completed_hand(club)

    twice = [(tasks.import_part, part) for part in parts] + [(tasks.settle, hand.pk)]
    at_once(*twice, *twice, (tasks.import_part, rival))
    run_tasks()

    (status, new), (rival_status, rival_new) = state(first), state(second)
    assert (status, rival_status, new + rival_new) == ("done", "done", 24)
    assert first.counts.get("duplicate", 0) + new == 30
    assert (nets(club)["Ann"], nets(club)["p2"]) == (24 * 15, 5)
    assert club.players.filter(name="Ann").count() == 1
    assert not Failure.objects.exists()


def test_a_sweep_resumes_a_part_whose_worker_died(
    manager, club, run_tasks, task_queue, monkeypatch
):
    upload, (part,) = planned(manager, steals(15))
    record_batch, batches = running.record_batch, []

    def die_in_the_second_batch(*args):
        batches.append(record_batch(*args))
        if len(batches) == 2:
            raise SystemExit

    monkeypatch.setattr(running, "record_batch", die_in_the_second_batch)
    with pytest.raises(SystemExit):
        tasks.import_part(part)
    lose_messages(task_queue)
    tasks.sweep_imports(False)
    run_tasks()
    assert state(upload) == ("running", 6)

    Import.objects.update(touched_at=timezone.now() - tasks.STALLED_AFTER)
    tasks.sweep_imports(False)
    run_tasks()

    assert (state(upload), upload.counts.get("duplicate")) == (("done", 15), None)
    assert nets(club)["Ann"] == 15 * 15


def test_what_was_pending_is_resumed_at_start_up(manager, club, run_tasks, task_queue):
    upload, _ = planned(manager, steal(1))
    completed_hand(club)
    lose_messages(task_queue)

    tasks.sweep_imports(True)
    tasks.sweep_hands(True)
    run_tasks()

    assert state(upload) == ("done", 1)
    assert set(club.hands.values_list("status", flat=True)) == {"settled"}


def test_an_import_may_be_undone_while_it_runs(manager, club, run_tasks):
    upload, parts = planned(manager, steals(2), steals(2, first=5))
    tasks.import_part(parts[0])
    in_flight = upload.parts.get()

    undo_import(upload=upload, caller=Caller(user=manager.user))
    running.read_part(in_flight)
    run_tasks()

    assert (state(upload)[0], club.hands.count()) == ("undone", 0)


def test_a_part_that_keeps_failing_is_shown_and_blocks_no_other(
    manager, manager_api, member_api, run_tasks, monkeypatch
):
    record_batch = running.record_batch

    def fail_on_the_first_file(upload, entries, originals):
        if entries[0].location.file.number == 0:
            raise KeyError("As Ah")
        record_batch(upload, entries, originals)

    with monkeypatch.context() as patch:
        patch.setattr(running, "record_batch", fail_on_the_first_file)
        upload, _ = planned(manager, steal(1), steal(2))
        run_tasks()

    assert state(upload) == ("failed", 1)
    assert member_api.get("/api/v1/clubs/riverside/failures").status_code == 403
    (failure,) = manager_api.get("/api/v1/clubs/riverside/failures").json()["results"]
    assert (failure["import_id"], failure["attempts"]) == (str(upload.public_id), 3)
    assert failure["error"].startswith("KeyError at")
    assert "As Ah" not in failure["error"]

    assert member_api.post(f"/api/v1/failures/{failure['id']}/retry").status_code == 403
    assert manager_api.post(f"/api/v1/failures/{failure['id']}/retry").status_code == 204
    run_tasks()
    assert (state(upload), Failure.objects.count()) == (("done", 2), 0)


def test_a_plan_that_keeps_failing_is_given_up(manager, run_tasks, monkeypatch):
    monkeypatch.setattr(running, "plan", lambda _: 1 / 0)
    upload = receive_files(member=manager, files=[("a.txt", io.BytesIO(steal(1).encode()))])

    run_tasks()

    assert (state(upload)[0], upload.failures.get().is_given_up) == ("failed", True)


def test_a_hand_that_cannot_be_settled_is_given_up_and_blocks_no_other(club, run_tasks):
    damaged, sound = completed_hand(club), completed_hand(club)
    Hand.objects.filter(pk=damaged.pk).update(log="9|")

    for _ in range(Failure.MAX_ATTEMPTS + 2):
        run_tasks()
        tasks.sweep_hands(False)

    assert Hand.objects.get(status="settled") == sound
    assert Failure.objects.get(hand=damaged).attempts == Failure.MAX_ATTEMPTS


def test_a_database_that_is_away_is_no_fault_of_the_task(club, monkeypatch):
    hand = completed_hand(club)

    def away(*_):
        raise OperationalError

    monkeypatch.setattr(settling, "audit", away)
    with pytest.raises(OperationalError):
        tasks.settle(hand.pk)

    assert not Failure.objects.exists()
