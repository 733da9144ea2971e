"""A program's webhook: signatures, order, retries, pauses, history and secrets."""

import io
import logging
import zipfile

import pytest
import standardwebhooks

from burncard.workers import keeper
from club.common.caller import Caller
from club.common.roles import Role
from club.members.models import ChangeType
from club.members.services.changes import record_changes
from club.members.services.clubs import change_role
from club.webhooks import tasks
from club.webhooks.models import Webhook
from club.webhooks.services import delivering, managing
from club.webhooks.services.delivering import RETRY_SECONDS
from tests.api.tables.tables import answer, refusal
from tests.club.webhooks.hooks import Hook
from tests.support.cast import api_as, pages_as

CLUB = "/api/v1/clubs/riverside"


def log_changes(club, count=1):
    record_changes(club.pk, [(ChangeType.CLUB_CHANGED, {})] * count)


def test_a_program_gets_the_feeds_changes_of_its_types_signed(manager, league, new_receiver, clock):
    league.night("2026-02-25", "Jan Eva")
    hook = Hook(manager, new_receiver(), "event.finished", "standings.changed")
    league.night("2026-03-04", "Eva Jan")
    league.start(name="Turbo")
    clock.wait()
    clock.wait()

    verifier = standardwebhooks.Webhook(hook.secret)
    got = [verifier.verify(each.body, each.headers) for each in hook.receiver.got]
    assert got == answer(hook.api.get(f"{CLUB}/changes"))["results"][-3:-1]
    assert [(each["player"], each["place"]) for each in got[0]["data"]["results"]] == [
        *(("Eva", 1), ("Jan", 2))
    ]
    ids = [(each.headers["webhook-id"], "delivered") for each in reversed(hook.receiver.got)]
    assert hook.history("id", "status") == ids


def test_retries_back_off_keep_the_order_and_obey_retry_after(club, manager, new_receiver, clock):
    hook = Hook(manager, new_receiver(500, (429, {"Retry-After": "600"}), 404), "club.changed")
    log_changes(club, 2)
    attempts = []
    for seconds in (0, 0, 5, 300, 300, 0, 30):
        clock.wait(seconds=seconds)
        attempts.append(len(hook.receiver.got))

    assert attempts == [1, 1, 2, 2, 3, 3, 5]
    *first, second = [(each.headers["webhook-id"], each.json["id"]) for each in hook.receiver.got]
    assert len(set(first)) == 1
    assert second[1] > first[0][1]
    assert hook.history("status", "attempts") == [("delivered", 1), ("delivered", 4)]
    assert hook.read()["failures"] == 0


def test_lasting_failure_pauses_and_resuming_misses_nothing(club, manager, new_receiver, clock):
    hook = Hook(manager, new_receiver(*[503] * (len(RETRY_SECONDS) + 1)), "club.changed")
    log_changes(club)
    for seconds in (0, *RETRY_SECONDS, 10**6):
        clock.wait(seconds=seconds)
    log_changes(club)

    assert hook.read()["paused_for"] == "failing"
    assert hook.history("status", "attempts", "http_status") == [("pending", 11, 503)]
    assert "Posting has stopped" in pages_as(manager).get("/c/riverside").text

    hook.change(is_paused=False)
    clock.wait()
    assert hook.history("status") == [("delivered",)] * 2


def test_a_paused_webhook_takes_a_test_and_may_skip_what_it_missed(
    club, manager, new_receiver, clock, run_tasks
):
    hook = Hook(manager, new_receiver(410, 500), "club.changed")
    log_changes(club, 3)
    clock.wait()
    assert hook.read()["paused_for"] == "gone"

    for _ in range(2):
        twice = [answer(hook.api.post(f"{hook.url}/test"), 202)["id"] for _ in range(2)]
        assert twice[0] == twice[1]
        run_tasks()
    hook.change(is_paused=False, skip_missed=True)
    clock.wait()

    assert hook.history("status") == [("delivered",), ("failed",), ("skipped",)]
    assert hook.receiver.got[-1].json["type"] == "webhook.test"


def test_a_delivery_whose_worker_died_is_made_again(
    club, manager, new_receiver, clock, monkeypatch
):
    hook = Hook(manager, new_receiver(), "club.changed")
    log_changes(club)
    with monkeypatch.context() as dying:
        dying.setattr(delivering, "_note", lambda *_: None)
        clock.wait()
    tasks.deliver(hook.id)
    assert len(hook.receiver.got) == 1

    clock.wait(seconds=25)

    first, second = hook.receiver.got
    assert (first.body, first.headers["webhook-id"]) == (second.body, second.headers["webhook-id"])


def test_the_history_is_bounded(club, manager, new_receiver, clock, monkeypatch):
    monkeypatch.setattr(delivering, "HISTORY", 2)
    hook = Hook(manager, new_receiver(), "club.changed")
    log_changes(club, 4)
    clock.settle()

    assert (len(hook.receiver.got), len(hook.history("id"))) == (4, 2)


def test_only_managers_see_a_webhook_and_nobody_its_address(
    club, manager, scorekeeper, outsider, new_receiver, clock, caplog
):
    caplog.set_level(logging.INFO)
    hook = Hook(manager, new_receiver(410), "club.changed")
    log_changes(club)
    clock.wait()
    routes = [f"{CLUB}/webhooks", hook.url, f"{hook.url}/deliveries"]
    pages = ["/c/riverside/webhooks", f"/webhooks/{hook.id}"]
    for who, status in ((manager, 200), (scorekeeper, 403), (outsider, 404)):
        answers = [*map(api_as(who).get, routes), *map(pages_as(who).get, pages)]
        assert {each.status_code for each in answers} == {status}
        assert not any("Secret-Path" in each.text for each in answers)
        assert sum(hook.secret in each.text for each in answers) == (who == manager)

    takeout = zipfile.ZipFile(io.BytesIO(b"".join(hook.api.get("/api/v1/me/data"))))
    kept = caplog.text + b"".join(map(takeout.read, takeout.namelist())).decode()
    assert "is paused" in kept
    assert "Secret-Path" not in kept
    assert hook.secret not in kept


def test_a_manager_connects_tests_pauses_and_removes_a_chat_on_its_pages(
    manager, new_receiver, run_tasks
):
    def after(path, **fields):
        pages.post(path, fields)
        run_tasks()
        return pages.get(own).text

    pages, channel = pages_as(manager), new_receiver(500)
    form = {"types": "event.finished", "format": "discord"}
    refused = pages.post("/c/riverside/webhooks", form | {"url": "ftp://chat.test"})
    assert "It begins with https://" in refused.text
    own = pages.post("/c/riverside/webhooks", form | {"url": channel.url}).url

    assert "The receiver answered 500" in after(f"{own}/test")
    assert "This is a test" in channel.got[0].json["content"]
    assert "A manager paused it" in after(f"{own}/pause")
    assert "paused" not in after(f"{own}/resume")
    assert "is removed" in pages.post(f"{own}/delete", follow=True).text
    assert not Webhook.objects.exists()


def test_a_webhook_pauses_when_its_manager_stops_being_one(manager, member, new_receiver):
    change_role(Caller(user=manager.user), member=member, role=Role.MANAGER)
    theirs, ours = (Hook(who, new_receiver(), "club.changed") for who in (member, manager))

    change_role(Caller(user=manager.user), member=member, role=Role.SCOREKEEPER)

    theirs.api = ours.api
    assert [each.read()["paused_for"] for each in (theirs, ours)] == ["maker_left", ""]


def test_a_restored_server_repeats_changes_to_a_program_alone(manager, league, new_receiver, clock):
    program = Hook(manager, new_receiver(), "event.finished")
    chat = Hook(manager, new_receiver(), "event.finished", format="slack")
    league.night("2026-03-04", "Eva Jan")
    backup = list(Webhook.objects.all())
    clock.wait()
    Webhook.objects.all().delete()
    Webhook.objects.bulk_create(backup)

    managing.adjust_restored_webhooks(pause=True)
    clock.wait(seconds=2)
    assert (program.read()["paused_for"], len(program.receiver.got)) == ("restored", 1)
    for hook in (program, chat):
        hook.change(is_paused=False)
    clock.wait()

    first, second = program.receiver.got
    assert first.headers["webhook-id"] == second.headers["webhook-id"]
    assert len(chat.heard()) == 1


@pytest.mark.parametrize(
    ("url", "format"),
    [
        ("https://discord.com/api/webhooks/1/a", "discord"),
        ("https://ptb.discordapp.com/api/webhooks/1/a", "discord"),
        ("https://hooks.slack.com/services/T/B/x", "slack"),
        ("https://discord.com.example.test/a", "json"),
    ],
)
def test_the_host_tells_the_format(manager_api, url, format):
    made = manager_api.post(f"{CLUB}/webhooks", {"url": url, "types": ["event.finished"]})

    assert answer(made, 201)["format"] == format


def test_bad_types_and_too_many_webhooks_are_refused(manager_api, monkeypatch):
    def add(*types):
        body = {"url": "https://chat.test", "types": types, "format": "slack"}
        return manager_api.post(f"{CLUB}/webhooks", body)

    monkeypatch.setattr(managing, "MOST_WEBHOOKS", 1)
    for types in ((), ("night.ended",), ("club.changed",)):
        assert answer(add(*types), 400)["field"].startswith("types")
    answer(add("event.finished"), 201)
    assert refusal(add("event.finished")) == (409, "too_many_webhooks")


def test_the_worker_is_missed_only_while_a_webhook_is_on(
    client, manager, new_receiver, monkeypatch
):
    monkeypatch.setattr(keeper, "missing", lambda: ["webhooks_worker"])
    assert client.get("/ready").json()["down"] == []

    Hook(manager, new_receiver(), "club.changed")

    assert client.get("/ready").json()["down"] == ["webhooks_worker"]
