"""What the server does as the dealer."""

import hashlib
from datetime import timedelta

import pytest
from django.utils import timezone

from club.common.queue import SWEEPS
from club.tables import action_clock, tasks
from club.tables.models import LiveHand
from tests.api.tables.tables import Table, answer, by_seat, refusal

ROYAL = "As Ks Qs Js Ts"
BLANKS = "2c 7d 9h Jc 3d"


def endings(hand):
    return [(a["type"], a["seat"]) for a in hand["actions"] if a["type"] in ("show", "muck")]


def test_an_all_in_player_keeps_the_claim_to_the_main_pot(manager_api, stack_deck):  # R16
    table = Table(manager_api, [50, 500, 500])
    stack_deck("KsKh QsQh AsAh", BLANKS)
    table.deal(button=1)
    table.play("raise 50, call, call, bet 100, call")

    assert table.check_down()["board"] == BLANKS.split()
    assert table.stacks == {1: 150, 2: 550, 3: 350}


@pytest.mark.parametrize(("chip", "stacks"), [(5, [500, 495, 505]), (1, [502, 495, 503])])
def test_the_odd_chip_goes_left_of_the_button(manager_api, stack_deck, chip, stacks):  # R17
    table = Table(manager_api, [500] * 3, chip=chip)
    stack_deck("2c3c 2d3d 2h3h", ROYAL)
    table.deal(button=1)
    table.play("call, fold")
    table.check_down()

    assert list(table.stacks.values()) == stacks


def test_a_short_big_blind_is_all_in_and_never_asked(manager_api, stack_deck):  # R11
    table = Table(manager_api, [500, 500, 4], chip=1)
    stack_deck("KsKh AsAh QsQh", BLANKS)
    assert table.deal(button=1)["legal"][1] == {"type": "call", "amount": 10}
    table.check_down()

    assert table.stacks == {1: 490, 2: 502, 3: 12}


def test_a_hand_that_the_posts_decide_is_over_at_the_deal(manager_api, stack_deck):
    table = Table(manager_api, [5, 5])
    stack_deck("KsKh AsAh", BLANKS)

    assert table.deal(button=1)["status"] == "complete"
    assert table.stacks == {1: 10, 2: 0}


def test_hands_are_shown_in_order_and_a_beaten_one_is_mucked_unseen(manager_api, stack_deck):  # R21
    table = Table(manager_api)
    stack_deck("AsAh KsKh QsQh", BLANKS)
    table.deal(button=1)
    table.play(
        "call, call, check, check, check, check, check, check, check, check, bet 10, call, call"
    )

    hand = table.read()
    assert endings(hand) == [("show", 3), ("muck", 1), ("show", 2)]
    assert by_seat(hand, "cards") == {1: None, 2: ["As", "Ah"], 3: ["Ks", "Kh"]}


def test_players_may_be_asked_to_choose_and_a_mucked_winner_loses(manager_api, stack_deck):  # R23
    table = Table(manager_api, [500, 500], showdown="choose")
    stack_deck("KsKh AsAh", BLANKS)
    table.deal(button=1)

    hand = table.check_down()
    assert (hand["to_act"], hand["legal"]) == (2, [{"type": "show"}, {"type": "muck"}])
    assert refusal(table.send("show", seat=1, api=manager_api)) == (422, "out_of_turn")
    assert by_seat(table.play("show, muck"), "cards")[2] == ["Ks", "Kh"]
    assert table.stacks == {1: 490, 2: 510}


def test_a_tournament_all_in_is_turned_up_whatever_the_table_asks(manager_api):  # R22
    table = Table(manager_api, [500, 500], showdown="choose", kind="tournament")
    table.deal(button=1)

    assert {*endings(table.play("raise 500, call"))} == {("show", 1), ("show", 2)}


@pytest.mark.parametrize(("votes", "boards"), [("run_twice, run_twice", 2), ("run_once", 1)])
def test_an_all_in_is_run_twice_if_all_agree(manager_api, run_tasks, votes, boards):  # R29
    table = Table(manager_api, [500, 500], run_twice=True)
    table.deal(button=1)
    table.play(f"raise 500, call, {votes}")
    run_tasks()

    hand = table.read()
    assert len({card for board in hand["boards"] for card in board}) == 5 * boards
    assert (hand["audit"], sum(table.stacks.values())) == ("ok", 1000)


def test_the_deck_is_fixed_at_the_deal_and_opens_only_for_cards_in_view(table):
    def opened(api):
        deck = answer(api.get(f"{table.hand_url}/deck"))
        assert deck["commitments"] == commitments
        for each in deck["cards"]:
            digest = hashlib.sha256(f"{each['salt']}:{each['card']}".encode()).hexdigest()
            assert commitments[each["place"]] == digest
        return {each["place"]: each["card"] for each in deck["cards"]}

    commitments = answer(table.api.get(f"{table.hand_url}/deck"))["commitments"]
    assert (len(set(commitments)), opened(table.api)) == (52, {})
    table.play("fold, call, check, check, check, check, check, bet 10, fold")

    board = dict(zip([7, 8, 9, 11, 13], table.hand["board"], strict=True))  # B20, R20
    own = dict(zip([2, 5], by_seat(table.read(table.clients[1]), "cards")[1], strict=True))  # B12
    assert (opened(table.api), opened(table.clients[1])) == (board, own | board)


def test_a_guess_at_a_dealt_hands_cards_is_not_taken(table):
    guess = table.api.put(f"{table.hand_url}/cards", {"seat": 1, "cards": ["As", "Ah"]})

    assert refusal(guess) == (409, "recorded_only")


def test_no_two_decks_or_their_hashes_are_alike(table):
    seen = set()
    for _ in range(3):
        seen |= {*answer(table.api.get(f"{table.hand_url}/deck"))["commitments"]}
        table.fold_round()
        table.deal()

    assert len(seen) == 3 * 52
    assert len({bytes(live.deck) for live in LiveHand.objects.all()}) == 4


def test_the_clock_folds_or_checks_once_its_time_is_up(table, run_tasks):
    def time_passes(seconds):
        LiveHand.objects.update(deadline=timezone.now() + timedelta(seconds=30 - seconds))
        tasks.run_clock(table.hand["id"])
        tasks.run_clock(table.hand["id"])
        return [action["type"] for action in table.read()["actions"]]

    assert table.change(clock=30)["deadline"]
    assert time_passes(29) == []
    assert time_passes(30) == ["fold"]
    assert refusal(table.send("call", number=1, seat=1)) == (409, "out_of_date")
    table.act("call")
    assert time_passes(30) == ["fold", "call", "check", "board"]
    assert [row["origin"] for row in table.log] == ["clock", "action", "clock", "dealer"]
    table.fold_round()
    assert answer(table.api.get(table.url))["deadline"] is None


def test_a_clock_that_ran_out_while_no_web_process_was_up_starts_afresh(table, run_tasks):
    def runs_out():
        LiveHand.objects.update(deadline=timezone.now() - timedelta(seconds=1))

    table.change(clock=30)
    runs_out()
    for sweep in SWEEPS:
        sweep(starting=True)
    run_tasks()
    keeper = action_clock.ClockKeeper()
    keeper.look()
    assert table.read()["actions"] == []
    assert LiveHand.objects.get().deadline > timezone.now() + timedelta(seconds=25)

    runs_out()
    keeper.look()
    assert table.read()["actions"] == [{"type": "fold", "seat": 1}]


def test_a_clock_starts_afresh_after_the_database_was_out_of_reach(table, monkeypatch):
    table.change(clock=30)
    keeper = action_clock.ClockKeeper()
    keeper.look()
    later = timezone.now() + timedelta(seconds=60)
    monkeypatch.setattr(timezone, "now", lambda: later)

    keeper.look()
    assert table.read()["actions"] == []


def test_the_drawn_log_says_when_the_clock_acted(table):
    table.act("call")
    table.change(clock=30)
    LiveHand.objects.update(deadline=timezone.now())
    tasks.run_clock(table.hand["id"])

    frames = answer(table.clients[1].get(f"{table.url}/view"))["replay"]["frames"]
    assert [frame["text"] for frame in frames[1:]] == ["Ann calls 10.", "Bob folds. Time ran out."]


def test_the_released_sweep_acts_for_whoever_is_overdue(table, run_tasks):
    table.change(clock=30)
    LiveHand.objects.update(deadline=timezone.now())

    tasks.sweep_clocks(starting=True)
    run_tasks()
    assert table.read()["actions"] == [{"type": "fold", "seat": 1}]


def test_a_manager_voids_a_stuck_hand_and_its_chips_return(table, scorekeeper_api):
    table.play("raise 100, call")
    void = f"{table.hand_url}/void"

    assert scorekeeper_api.post(void, {"reason": "Stuck"}).status_code == 403
    assert answer(table.api.post(void, {"reason": " "}), 400)["field"] == "reason"
    table.hand = answer(table.api.post(void, {"reason": "Cyd went home"}))
    assert (table.hand["status"], table.hand["legal"]) == ("void", [])
    assert by_seat(table.hand, "cards") == dict.fromkeys([1, 2, 3])
    assert by_seat(table.hand, "stack") == table.stacks == dict.fromkeys([1, 2, 3], 625)
    assert (
        table.log[-1].items() >= {"type": "void", "by": "Mara", "reason": "Cyd went home"}.items()
    )
    assert refusal(table.send("fold", seat=3)) == (422, "hand_void")


def test_the_hand_after_a_void_one_has_the_same_button(table):
    table.fold_round()
    table.deal()
    answer(table.api.post(f"{table.hand_url}/void", {"reason": "Stuck"}))

    assert table.deal()["button"] == 2
