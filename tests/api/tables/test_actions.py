"""Submitting actions at a dealt table: repeats, stale numbers, races and refusals."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from club.common.caller import Caller
from club.members.models import Player
from club.members.services.roster import rename_player
from club.tables.services import play
from tests.api.tables.tables import Table, answer, by_seat, refusal
from tests.support.cast import api_as


def at_once(*requests):
    """Each from a thread and a connection of its own. The statuses, in rising order."""
    start = threading.Barrier(len(requests))

    def send(request):
        start.wait()
        try:
            return request().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, requests))


def test_a_hand_goes_from_playing_to_settled(table, run_tasks):
    assert (
        table.hand.items() >= {"status": "playing", "audit": None, "pot": 15, "board": []}.items()
    )
    assert table.hand["legal"] == [
        {"type": "fold"},
        {"type": "call", "amount": 10},
        {"type": "raise", "min": 20, "max": 625},
    ]

    assert table.play("raise 30, fold, fold")["status"] == "complete"
    run_tasks()
    hand = table.read()
    assert (hand["status"], hand["audit"]) == ("settled", "ok")
    assert by_seat(hand, "net") == {1: 15, 2: -5, 3: -10}


def test_a_deal_settles_the_hand_before_if_no_worker_has(table, django_capture_on_commit_callbacks):
    first = table.fold_round()
    with django_capture_on_commit_callbacks(execute=True):
        table.deal()

    assert answer(table.api.get(f"/api/v1/hands/{first['id']}"))["status"] == "settled"


def test_a_repeat_changes_nothing_even_after_the_hand_has_ended(table, run_tasks):
    again = {"number": table.hand["next_number"], "seat": 1}
    hand = table.act("raise", 30)

    assert answer(table.send("raise", 30, **again), 200) == hand
    table.fold_round()
    run_tasks()
    assert answer(table.send("raise", 30, **again), 200)["status"] == "settled"
    assert len(table.log) == 3


@pytest.mark.parametrize(
    "body",
    [{"number": 1, "seat": 1, "to": 40}, {"number": 1, "to": 30}, {"number": 3, "to": 50}],
    ids=["another amount", "another seat", "not yet due"],
)
def test_a_number_that_is_taken_or_early_is_a_conflict(table, body):
    table.act("raise", 30)

    problem = answer(table.send("raise", **body), 409)
    assert (problem["code"], problem["next_number"]) == ("out_of_date", 2)
    assert len(table.log) == 1


@pytest.mark.parametrize(
    ("action", "code", "rule"),
    [
        ({"kind": "raise", "to": 15}, "raise_too_small", "R3"),
        ({"kind": "raise", "to": 630}, "not_enough_chips", "R3"),
        ({"kind": "raise", "to": 22}, "not_whole_chips", "R18"),
        ({"kind": "check"}, "cannot_check", "B17"),
        ({"kind": "fold", "seat": 2}, "out_of_turn", "R1"),
        ({"kind": "show"}, "betting_open", "R21"),
        ({"kind": "raise", "to": 15, "ruling": True}, "recorded_only", "R1"),
        ({"kind": "board", "cards": "AsKsQs"}, "recorded_only", "R1"),
        ({"kind": "undo"}, "recorded_only", "R1"),
    ],
)
def test_a_refusal_says_why_and_what_is_legal(table, action, code, rule):
    response = table.send(**action)

    problem = answer(response, 422)
    assert response["Content-Type"] == "application/problem+json"
    assert (problem["code"], problem["rule"], problem["legal"]) == (code, rule, table.hand["legal"])
    assert table.act("call")["next_number"] == 2


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"kind": "raise"}, "to"),
        ({"kind": "raise", "to": "lots"}, "to"),
        ({"kind": "shove"}, "type"),
        ({"kind": "fold", "seat": None}, "seat"),
        ({"kind": "fold", "number": 10**30}, "number"),
        ({"kind": "show", "cards": ["Zz"]}, "cards"),
    ],
)
def test_a_malformed_action_names_its_field(table, body, field):
    assert answer(table.send(**body), 400)["field"] == field


def test_nobody_acts_once_the_hand_is_over(table):
    table.fold_round()

    assert refusal(table.send("check", seat=3)) == (422, "hand_over")


def test_who_may_act_for_a_seat(table, club, member_api, outsider_api, anonymous_api):
    elsewhere = Table(table.api).clients[1]
    callers = [table.clients[2], member_api, elsewhere, outsider_api, anonymous_api]

    assert [table.send("fold", api=api).status_code for api in callers] == [403, 403, 404, 404, 401]
    club.is_public = True
    club.save()
    assert table.send("fold", api=outsider_api).status_code == 403
    table.act("fold", api=table.api)
    assert table.log[0]["by"] == "Mara"
    assert answer(anonymous_api.get(f"{table.hand_url}/actions"))["results"][0]["by"] is None


def test_an_action_builds_on_what_another_process_has_stored(table, monkeypatch):
    table.act("call")
    with monkeypatch.context() as other_process:
        other_process.setattr(play, "_warm", play.OrderedDict())
        table.act("raise", 40)

    assert table.act("call")["pot"] == 90


def test_a_new_name_shows_in_mid_hand(table, manager, run_tasks):
    table.act("call")
    rename_player(Caller(user=manager.user), player=Player.objects.get(name="Ann"), name="Annie")
    run_tasks()

    assert by_seat(table.act("call"), "player")[1] == "Annie"


def test_an_action_takes_four_queries_at_most(table, django_assert_max_num_queries):
    with django_assert_max_num_queries(4 + 2):  # the test's own transaction adds a savepoint
        table.act("raise", 30)


def test_an_idempotency_key_seats_deals_and_buys_once(manager_api):
    table = Table(manager_api)
    for path, body in (
        ("seats", {"seat": 4, "player": "Dan"}),
        ("seats/4/rebuys", {}),
        ("hands", {}),
    ):
        first, second = (
            answer(manager_api.post(f"{table.url}/{path}", body, HTTP_IDEMPOTENCY_KEY=path), 201)
            for _ in range(2)
        )
        assert first == second
    assert table.stacks[4] == 1250


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_of_clients_racing_for_a_turn_one_wins(self, table):
        for _ in range(3):
            token, least = table.tokens[table.hand["to_act"]], table.hand["legal"][2]["min"]
            racers = [
                lambda to=to, token=token: table.send("raise", to, api=api_as(token))
                for to in (least, least + 5, least + 10)
            ]
            assert at_once(*racers) == [201, 409, 409]
            table.read()
        assert [row["number"] for row in table.log] == [1, 2, 3]

    def test_a_retry_that_overtakes_its_request_acts_once(self, table):
        table.act("fold")

        assert at_once(*[lambda: table.send("fold", api=api_as(table.tokens[2]))] * 3) == [
            200,
            200,
            201,
        ]
        assert table.stacks == {1: 625, 2: 620, 3: 630}

    def test_of_racing_deals_and_sittings_one_wins(self, manager):
        table, apis = Table(api_as(manager)), [api_as(manager) for _ in range(3)]

        def posting(path, body):
            return [
                lambda api=api, n=n: api.post(f"{table.url}/{path}", {"player": f"P{n}", **body})
                for n, api in enumerate(apis)
            ]

        assert at_once(*posting("seats", {"seat": 4})) == [201, 409, 409]
        assert at_once(*posting("hands", {})) == [201, 409, 409]

    def test_a_void_a_rebuy_and_a_last_action_at_once_lose_no_chip(self, manager):
        table, other = Table(api_as(manager), [500, 500]), api_as(manager)
        table.deal(button=1)

        statuses = at_once(
            lambda: table.send("fold"),
            lambda: other.post(f"{table.hand_url}/void", {"reason": "Stuck"}),
            lambda: table.clients[2].post(f"{table.url}/seats/2/rebuys", {"amount": 100}),
        )
        assert statuses in ([200, 201, 201], [200, 201, 409])
        assert table.stacks == {1: 500, 2: 600}
