"""The short form of the fault harness, and work that fails however often it is tried."""

import os

import pytest

from harness.bot_tables import BotTable
from harness.faults.rounds import play_round
from harness.faults.stages import embedded, scaled
from harness.processes import has_redis, postgresql_folder, wait_for

THINKS = 0.06  # Bots that play flat out would take a core from the other tests.


@pytest.mark.long
@pytest.mark.postgresql
def test_the_scaled_site_loses_nothing(tmp_path):
    if not (os.environ.get("DATABASE_URL") and postgresql_folder() and has_redis()):
        pytest.skip("runs with the PostgreSQL tests, and needs initdb and redis-server")
    with scaled(tmp_path, sweeps=True) as stage:
        outcome = play_round(stage, seed=1, hands=1_000, thinks=THINKS)

    assert outcome.faults == []
    assert len(outcome.harms) == 9
    assert outcome.during_import > 0


@pytest.mark.long
@pytest.mark.once
def test_the_embedded_server_loses_nothing(tmp_path):
    with embedded(tmp_path) as stage:
        outcome = play_round(stage, seed=1, hands=750, thinks=THINKS)

    assert outcome.faults == []
    assert "kill a worker thread" in outcome.harms
    assert outcome.actions > 0


@pytest.mark.long
def test_a_task_that_keeps_failing_is_shown_to_the_manager_and_blocks_no_other(embedded_site):
    site = embedded_site
    site.serve()
    club = site.new_club()
    site.sql(
        "CREATE TRIGGER broken BEFORE UPDATE ON hands_hand WHEN new.id = 1"
        " AND new.status = 'settled' BEGIN SELECT raise(ABORT, 'broken'); END"
    )
    table = BotTable(site.url, club.token, club.slug)

    table.play(hands=3)

    def given_up():
        failures = club.api.get(f"/clubs/{club.slug}/failures").json()["results"]
        return [failure for failure in failures if failure["attempts"] >= 3]

    def statuses():
        return [club.api.get(f"/hands/{pk}").json()["status"] for pk in table.acknowledged]

    (failure,) = wait_for(given_up)
    wait_for(lambda: "complete" not in statuses()[1:], what="the other hands to be settled")
    assert statuses() == ["complete", "settled", "settled"]
    assert table.client.failures == {}
    assert site.get("/ready").json()["oldest_unsettled_seconds"] > 0

    site.sql("DROP TRIGGER broken")
    assert club.api.post(f"/failures/{failure['id']}/retry").status_code == 204
    assert table.faults() == []
