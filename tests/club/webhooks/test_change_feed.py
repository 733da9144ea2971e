"""The change feed misses nothing, and its order is that of the commits."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from django.db import connection, transaction

from club.common.caller import Caller
from club.hands.models import Hand
from club.hands.services.rebuilding import rebuild_club
from club.members.locks import lock_club
from club.members.models import ChangeType
from club.members.selectors.changes import latest_change
from club.members.services.changes import record_change
from club.members.services.clubs import update_club
from tests.api.leagues.league import League, body
from tests.api.leagues.test_plans import plan
from tests.api.tables.tables import Table
from tests.club.hands import histories
from tests.club.hands.store import upload
from tests.support.cast import api_as

CLUB = "/api/v1/clubs/riverside"
FEED = f"{CLUB}/changes"


class Reader:
    """Follows the feed as a program would, from the time that it is made."""

    def __init__(self, api):
        self.api = api
        self.after = body(api.get(FEED, {"latest": "true"}))["results"][0]["id"]

    def read(self, **query):
        changes = body(self.api.get(FEED, {"after": self.after, **query}))["results"]
        self.after = changes[-1]["id"] if changes else self.after
        return changes

    def types(self):
        return [change["type"] for change in self.read()]


@pytest.fixture
def reader(manager_api):
    return Reader(manager_api)


def test_a_plan_that_loses_its_season_is_a_change(manager_api):
    league = League(manager_api)
    planned = plan(league)
    reader = Reader(manager_api)

    body(manager_api.post(f"{league.url}/close"))

    told = [(change["type"], change["data"]) for change in reader.read()]
    assert ("event.changed", {"event": planned.id}) in told


def test_an_upload_of_old_hands_is_one_change_and_so_is_its_undoing(reader, manager, run_tasks):
    done = upload(manager, histories.steal(1) + histories.steal(2))
    (finished,) = reader.read()
    reader.api.post(f"/api/v1/imports/{done.public_id}/undo")
    run_tasks()

    assert finished.keys() == {"id", "type", "at", "data"}
    assert finished["type"] == "import.finished"
    assert finished["data"] == {"import": str(done.public_id), "status": "done"}
    assert reader.types() == ["import.undone"]


def test_a_hand_is_logged_as_it_settles_changes_and_is_voided(reader, club, run_tasks):
    table = Table(reader.api, mode="recorded")
    assert set(reader.types()) == {"table.changed", "players.changed"}
    drawn_for = latest_change(club.pk)
    table.deal(button=1)
    table.fold_round()
    assert reader.types() == []

    run_tasks()
    (settled,) = reader.read()
    night = str(Hand.objects.get().night_id)
    assert settled["type"] == "hand.settled"
    assert settled["data"] == {"hand": table.hand["id"], "night": night, "table": table.id}
    assert latest_change(club.pk) == drawn_for

    correction = {"reason": "Miscounted", "stacks": [{"seat": 1, "stack": 600}]}
    reader.api.post(f"{table.hand_url}/corrections", correction)
    run_tasks()
    assert reader.types() == ["hand.changed", "hand.settled"]
    reader.api.post(f"{table.hand_url}/void", {"reason": "Misdeal"})
    assert reader.types() == ["hand.voided"]
    reader.api.post(f"{table.hand_url}/comments", {"text": "Whose deal was it?"})
    assert reader.types() == ["comments.changed"]
    rebuild_club(club=club)
    assert reader.types() == ["club.rebuilt"]


def test_each_stage_of_an_event_has_its_type(reader):
    league = League(reader.api)
    event = league.start(planned=True, starts_at="2090-03-01T19:30")
    for change in ({"note": "Bring ice"}, {"place": "Inn"}, {"cancelled": True}):
        body(reader.api.patch(f"{event.url}/plan", change))
    assert reader.types() == [
        *("season.changed", "event.planned", "event.changed", "event.planned", "event.cancelled")
    ]

    event = league.start()
    event.step("check_in", "Eva Jan")
    event.step("out", "Jan")
    assert reader.types() == ["event.started", "players.changed", "event.changed", "event.changed"]
    body(event.finish())
    assert reader.types() == ["event.finished", "standings.changed"]
    body(event.correct(name="Main"), 201)
    assert reader.types() == ["event.changed"]
    league.night("2026-03-11", "Eva Jan")
    assert reader.types() == ["event.finished", "standings.changed"]
    body(reader.api.patch(league.url, {"best_of": 1}))
    assert reader.types() == ["season.changed", "standings.changed"]


def test_a_sheet_logs_each_event_and_its_preview_or_repeat_nothing(manager_api):
    league, sheet = League(manager_api), "date,player,place\n2026-03-04,Eva,1\n2026-03-11,Eva,1"
    reader = Reader(manager_api)
    league.send(sheet, preview=True)
    assert reader.types() == []
    outcome = league.send(sheet).json()
    assert reader.types() == ["players.changed", *["event.finished"] * 2, "standings.changed"]
    league.send(sheet)
    assert reader.types() == []
    league.undo(outcome)
    assert reader.types() == [*["event.removed"] * 2, "standings.changed"]


def test_a_public_club_keeps_its_imports_and_members_to_itself(club, manager, anonymous_api):
    upload(manager, histories.steal(1))
    assert anonymous_api.get(FEED).status_code == 404
    update_club(Caller(user=manager.user), club=club, is_public=True)

    assert [each["type"] for each in body(anonymous_api.get(FEED))["results"]] == ["club.changed"]
    (only,) = body(api_as(manager).get(FEED, {"type": "import.finished"}))["results"]
    assert only["type"] == "import.finished"


def in_own_connection(work):
    def run(*args):
        with closing(connection):
            return work(*args)

    return run


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("postgresql_url")
def test_a_reader_beside_eight_writers_sees_every_change_exactly_once(club, manager, reader):
    @in_own_connection
    def write(number):
        api = api_as(manager)
        if number < 2:
            table = Table(api)
            for _ in range(3):  # each deal settles the hand before it
                table.deal()
                table.fold_round()
        elif number < 4:
            league = League(api, name=f"Season {number}")
            for day in (1, 2, 3):
                league.night(f"2026-03-0{day}", f"Eva Guest{number}")
        for turn in range(12):
            # A slow commit, which a later id would overtake but for the lock.
            with transaction.atomic(), connection.cursor() as cursor:
                record_change(club.pk, ChangeType.CLUB_CHANGED)
                cursor.execute("SELECT pg_sleep(%s)", [(number + turn) % 4 * 0.01])

    start, seen = reader.after, []
    with ThreadPoolExecutor(8) as pool:
        writers = [pool.submit(write, number) for number in range(8)]
        while not all(writer.done() for writer in writers):
            seen += reader.read()
    seen += reader.read(limit=1000)

    assert [writer.exception() for writer in writers] == [None] * 8
    logged = club.changes.filter(pk__gt=start).order_by("pk")
    assert [change["id"] for change in seen] == [change.pk for change in logged]
    assert logged.filter(type="club.changed").count() == 8 * 12


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("postgresql_url")
def test_play_does_not_wait_for_the_log(club, manager_api, run_tasks):
    table, is_locked, has_played = Table(manager_api), Event(), Event()

    @in_own_connection
    def hold_the_log():
        with transaction.atomic():
            lock_club(club.pk)
            is_locked.set()
            return has_played.wait(30)

    with ThreadPoolExecutor(1) as pool:
        holder = pool.submit(hold_the_log)
        is_locked.wait(30)
        for _ in range(2):
            table.deal()
            table.fold_round()
        has_played.set()
    run_tasks()

    assert holder.result()
    assert club.changes.filter(type="hand.settled").count() == 2
