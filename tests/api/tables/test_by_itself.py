"""A cash table that deals by itself, keeps time banks, and answers to its host."""

from datetime import timedelta

import pytest
from django.utils import timezone

from club.tables import tasks
from club.tables.services import auto_deals, clocks
from tests.api.leagues.league import League
from tests.api.tables.tables import Table, answer, by_seat, refusal
from tests.club.webhooks.test_change_feed import Reader
from tests.support.cast import pages_as


@pytest.fixture
def wait(monkeypatch, run_tasks):
    """Return a function that lets seconds pass, and then runs the clocks, the sweep and tasks."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(seconds):
        now[0] += timedelta(seconds=seconds)
        tasks.sweep_clocks(starting=False)
        tasks.sweep_deals(starting=False)
        run_tasks()

    return wait


@pytest.fixture
def running(manager_api, wait):
    """Return a function that opens a table for three, and waits for its first hand."""

    def open_table(*stacks, **settings):
        table = Table(manager_api, *stacks, auto_deal=True, **settings)
        wait(5)
        latest(table)
        return table

    return open_table


def state(table):
    return answer(table.api.get(table.url))


def latest(table):
    table.hand_url = f"/api/v1/hands/{state(table)['hand']}"
    return table.read()


def view(table, seat):
    return answer(table.clients[seat].get(f"{table.url}/view"))


def test_a_table_deals_nothing_by_itself_unless_asked_to(manager_api, wait):
    table = Table(manager_api)
    wait(600)

    assert (state(table)["hand"], state(table)["next_deal_at"]) == (None, None)


def test_the_next_hand_comes_after_the_delay_and_once_however_often_its_task_runs(running, wait):
    table = running()
    first = table.fold_round()["id"]

    wait(4)
    tasks.deal(table.id)
    assert latest(table)["id"] == first

    wait(1)
    second = latest(table)["id"]
    table.fold_round()
    tasks.deal(table.id)
    assert latest(table)["id"] == second != first


def test_with_no_delay_the_queued_task_deals_without_the_sweep(manager_api, run_tasks):
    table = Table(manager_api, auto_deal=True, deal_delay=0)
    run_tasks()

    assert state(table)["is_playing"]


def test_an_idle_table_schedules_nothing_until_somebody_can_play(manager_api, wait):
    table = Table(manager_api, [None], auto_deal=True)
    wait(5)
    assert (state(table)["next_deal_at"], state(table)["is_paused"]) == (None, False)

    table.sit(2)
    table.change_seat(2, is_away=True)
    wait(5)
    assert (state(table)["next_deal_at"], state(table)["hand"]) == (None, None)

    table.change_seat(2, is_away=False)
    wait(5)
    assert state(table)["is_playing"]


def test_a_pause_lets_the_hand_end_and_holds_back_the_next(running, wait):
    table = running()
    assert table.clients[1].patch(table.url, {"is_paused": True}).status_code == 403
    table.change(is_paused=True)
    table.fold_round()
    wait(60)
    assert (state(table)["is_playing"], state(table)["next_deal_at"]) == (False, None)

    table.change(is_paused=False)
    wait(5)
    assert state(table)["is_playing"]


def test_the_time_bank_opens_when_the_clock_runs_out_and_charges_what_was_used(running, wait):
    table = running(clock=30, time_bank=60)
    slow = table.hand["to_act"]

    wait(30)
    assert (state(table)["is_on_time_bank"], table.read()["to_act"]) == (True, slow)
    wait(25)
    table.act("call")

    assert (state(table)["is_on_time_bank"], table.seats[slow]["bank_used"]) == (False, 25)


def test_a_player_is_folded_once_their_time_bank_is_empty(running, wait):
    table = running(clock=30, time_bank=60)
    slow = table.hand["to_act"]

    wait(30)
    wait(59)
    assert table.read()["actions"] == []
    wait(1)

    assert table.read()["actions"] == [{"type": "fold", "seat": slow}]
    assert table.seats[slow].items() >= {"bank_used": 60, "is_away": False}.items()


def time_out(table, seat, wait):
    """Have the others check or call until it is this seat's turn, and let its clock run out."""
    while latest(table)["to_act"] != seat:
        if table.hand["status"] == "playing":
            table.act(table.hand["legal"][1]["type"])
        else:
            wait(5)
    wait(30)


def test_two_timeouts_in_a_row_sit_a_player_out(running, wait):
    table = running([None] * 2, clock=30)

    time_out(table, 1, wait)
    assert not table.seats[1]["is_away"]
    time_out(table, 1, wait)
    assert table.seats[1]["is_away"]


def test_a_turn_taken_between_two_timeouts_keeps_a_player_in(running, wait):
    table = running([None] * 2, clock=30)
    time_out(table, 1, wait)
    while latest(table)["to_act"] != 1:
        if table.hand["status"] == "playing":
            table.act("fold")
        wait(5)
    table.act("fold")

    time_out(table, 1, wait)
    assert not table.seats[1]["is_away"]


def test_timeouts_sit_nobody_out_at_a_table_that_is_dealt_on_request(manager_api, wait):
    table = Table(manager_api, [None] * 2, clock=30)
    for _ in range(3):
        table.deal()
        wait(30)

    assert [seat["is_away"] for seat in table.seats.values()] == [False, False]


def test_the_host_folds_sits_out_and_removes_a_player(running, wait, member_api):
    table = running([None] * 4)
    folded = table.hand["to_act"]
    fold = f"{table.url}/seats/{folded}/fold"
    assert member_api.post(fold).status_code == 403

    answer(table.api.post(fold))
    assert table.read()["actions"] == [{"type": "fold", "seat": folded}]
    removed = table.hand["to_act"]
    away = min({1, 2, 3, 4} - {folded, removed})
    answer(table.api.patch(f"{table.url}/seats/{away}", {"is_away": True}))
    answer(table.api.delete(f"{table.url}/seats/{removed}"))
    table.read()
    table.fold_round()
    assert refusal(table.api.post(fold)) == (409, "not_in_hand")

    wait(5)
    assert set(table.seats) == {1, 2, 3, 4} - {removed}
    assert set(by_seat(latest(table), "stack")) == {1, 2, 3, 4} - {removed, away}


def test_buy_ins_and_rebuys_keep_to_the_least_and_the_most(manager_api):
    table = Table(manager_api, [200, 1000], min_buy_in=200, max_buy_in=1000)
    rebuys = f"{table.url}/seats/1/rebuys"

    for stack in (195, 1005):
        sitting = manager_api.post(f"{table.url}/seats", {"seat": 3, "stack": stack})
        assert refusal(sitting) == (422, "buy_in_limit")
    assert refusal(manager_api.post(rebuys, {"amount": 805})) == (422, "buy_in_limit")
    assert [answer(manager_api.post(rebuys), 201)["amount"] for _ in range(2)] == [625, 175]
    assert refusal(manager_api.post(rebuys)) == (422, "buy_in_limit")
    assert view(table, 1)["rebuy"] is None
    assert answer(manager_api.patch(table.url, {"max_buy_in": 600}), 400)["field"] == "max_buy_in"


def test_reset_stacks_starts_each_hand_level_and_keeps_the_results(running, wait):
    table = running([None] * 2, reset_stacks=True)
    loser = table.hand["to_act"]
    table.fold_round()
    wait(5)

    assert table.stacks == {1: 625, 2: 625}
    assert answer(table.clients[loser].get("/api/v1/seat"))["result"] == -5


def test_a_winner_may_show_their_own_cards_and_nobody_elses(table, run_tasks):
    show = f"{table.hand_url}/show"
    assert refusal(table.clients[3].post(show)) == (409, "hand_not_over")
    table.fold_round()
    run_tasks()
    assert [view(table, seat)["may_show"] for seat in (1, 2, 3)] == [False, False, True]
    assert table.api.post(show).status_code == 403

    held, _ = (by_seat(answer(table.clients[3].post(show)), "cards")[3] for _ in range(2))
    run_tasks()

    seen = table.read(table.clients[1])
    assert (by_seat(seen, "cards")[2], by_seat(seen, "cards")[3]) == (None, held)
    assert (seen["status"], view(table, 3)["may_show"]) == ("settled", False)
    assert table.stacks == {1: 625, 2: 620, 3: 630}


def test_a_mucked_or_folded_hand_that_is_shown_afterwards_wins_nothing(
    manager_api, stack_deck, run_tasks
):
    stack_deck("KsKd AsAd QsQd", "2c7d9hJc3d")
    table = Table(manager_api, showdown="choose")
    table.deal(button=1)
    table.act("fold")
    table.check_down()
    table.play("show, muck")
    run_tasks()
    nets = by_seat(table.read(), "net")

    for seat in (3, 1):
        answer(table.clients[seat].post(f"{table.hand_url}/show"))
    run_tasks()

    assert by_seat(table.read(), "net") == nets == {1: 0, 2: 10, 3: -10}
    assert (by_seat(table.hand, "cards")[3], table.hand["audit"]) == (["As", "Ad"], "ok")


def test_cards_cannot_be_shown_once_the_next_hand_is_dealt(table):
    show = f"{table.hand_url}/show"
    table.fold_round()
    table.deal()

    assert refusal(table.clients[3].post(show)) == (409, "later_hand")


def test_the_view_says_what_a_waiting_player_would_have_to_call(table):
    assert [view(table, seat)["to_call"] for seat in (2, 3)] == [5, 0]
    table.play("raise 30, fold")
    assert [view(table, seat)["to_call"] for seat in (1, 2)] == [0, None]


def test_whoever_leaves_is_told_their_result_without_their_rebuys(table):
    table.fold_round()
    answer(table.clients[2].post(f"{table.url}/seats/2/rebuys"), 201)
    answer(table.clients[2].delete(f"{table.url}/seats/2"))

    own = answer(table.clients[2].get("/api/v1/seat"))
    assert (own["has_left"], own["result"]) == (True, -5)


def test_results_count_in_the_chosen_season_with_no_further_step(manager_api, running, wait):
    chosen, other = (League(manager_api, name=name, ranking="net") for name in ("Cash", "Other"))
    table = running([None] * 2, season=chosen.id)
    table.fold_round()
    wait(5)
    latest(table)
    table.play("raise 30, raise 90, fold")
    wait(0)

    won = {seat["player"]: seat["stack"] - 625 for seat in table.seats.values()}
    assert (chosen.points(), other.points()) == (won, {})


def test_in_a_season_of_points_the_bigger_winner_ranks_first(manager_api, running, wait):
    league = League(manager_api)
    table = running([None] * 2, season=league.id)
    table.fold_round()
    wait(0)

    by_stack = sorted(table.seats.values(), key=lambda seat: -seat["stack"])
    ranks = [(row["rank"], row["player"]) for row in league.standings()]
    assert ranks == [(rank, seat["player"]) for rank, seat in enumerate(by_stack, 1)]


def test_a_table_that_cannot_deal_is_paused_and_shown_while_others_play_on(
    manager, manager_api, wait, monkeypatch
):
    broken, sound = (Table(manager_api, [None] * 2, auto_deal=True) for _ in range(2))
    next_hand = auto_deals.next_hand

    def deal_badly(table, *args, **options):
        play = next_hand(table, *args, **options)
        if str(table.pk) == broken.id:
            raise KeyError("As")
        return play

    reader = Reader(manager_api)
    with monkeypatch.context() as patch:
        patch.setattr(auto_deals, "next_hand", deal_badly)
        wait(5)

    told = [each["data"] for each in reader.read() if each["type"] == "table.changed"]
    assert told == [{"table": broken.id}]
    assert state(broken).items() >= {"is_paused": True, "has_failed": True, "hand": None}.items()
    assert state(sound)["is_playing"]
    assert "Paused by a fault" in pages_as(manager).get("/c/riverside").text

    assert not broken.change(is_paused=False)["has_failed"]
    wait(5)
    assert state(broken)["is_playing"]


def test_a_table_whose_clock_fails_is_paused_until_the_host_resumes_it(running, wait, monkeypatch):
    table = running(clock=30)
    with monkeypatch.context() as patch:
        patch.setattr(clocks, "on_timeout", None)
        wait(30)
    assert (state(table)["has_failed"], state(table)["deadline"]) == (True, None)

    table.change(is_paused=False)
    wait(30)
    assert len(table.read()["actions"]) == 1
