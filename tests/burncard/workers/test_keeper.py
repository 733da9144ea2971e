"""Background threads start in turn, are started again, and are missed meanwhile."""

import threading
import time

import pytest

from burncard.workers import heartbeats, keeper, threads
from harness.histories import write_history
from harness.processes import KILLABLE, wait_for


@pytest.fixture
def stopping(monkeypatch):
    monkeypatch.setattr(keeper, "CHECK_SECONDS", 0.01)
    event = threading.Event()
    yield event
    event.set()
    keeper.keep([], event)


def test_a_thread_starts_only_when_the_one_before_is_ready(stopping):
    steps = []

    def work(on_ready):
        name = threading.current_thread().name
        steps.append(f"{name} starts")
        time.sleep(0.02)
        steps.append(f"{name} is ready")
        on_ready()
        stopping.wait()

    keeper.keep([keeper.Job(name, name, work) for name in "ab"], stopping)

    assert steps == ["a starts", "a is ready", "b starts", "b is ready"]


def test_a_thread_that_cannot_start_is_named_until_it_can(stopping, client, db, settings):
    settings.REDIS_URL = ""
    mended = threading.Event()

    def work(on_ready):
        if not mended.is_set():
            raise ImportError("deadlock")
        on_ready()
        stopping.wait()

    keeper.keep([keeper.Job("imports", "imports_worker", work)], stopping)
    ready = client.get("/ready")

    assert (ready.status_code, ready.json()["down"]) == (503, ["imports_worker"])
    mended.set()
    wait_for(lambda: client.get("/ready").status_code == 200, every=0.01)


def test_a_heartbeat_leaves_out_a_thread_that_is_missing(stopping, monkeypatch, tmp_path):
    beaten = []
    monkeypatch.setattr(heartbeats, "beat", lambda roles: beaten.append(roles) or True)
    alive = keeper.Job("live", "live_worker", lambda on_ready: (on_ready(), stopping.wait()))

    keeper.keep([alive, keeper.Job("sweeps", "scheduler", lambda _: None)], stopping)
    threads.report_alive(tmp_path / "beat")
    assert (beaten, (tmp_path / "beat").exists()) == ([["live_worker"]], False)


def test_an_embedded_server_goes_on_after_its_threads_are_killed(embedded_site):
    site = embedded_site
    site.program = KILLABLE
    web, club = site.serve(), site.new_club()

    for name in ("imports", "sweeps"):
        web.kill_thread(name)

    upload = club.upload(write_history(site.folder / "hands.txt", 3))
    assert club.finished(upload, seconds=30)["counts"]["new"] == 3
    wait_for(lambda: site.get("/ready").status_code == 200)
    assert "The imports thread is started again" in web.output
    assert "The sweeps thread is started again" in web.output
    assert web.stop() == 0
