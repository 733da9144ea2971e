"""Real cards in Omaha and short deck, and declaring a hi/lo pot's winners."""

import pytest

from club.tables.action_text import read_lines, write_lines
from poker.engine.actions import WIN_LOW, Action
from tests.api.tables.tables import Table, answer, by_seat, refusal

pytestmark = pytest.mark.once


def all_in(board="2c7d8h Jc Kd"):
    """Three players go all-in before the flop."""
    bets = [{"type": "raise", "size": "all_in"}, *[{"type": "check_or_call"}] * 2]
    return bets + [{"type": "board", "cards": cards} for cards in board.split()]


@pytest.fixture
def showdown(scorekeeper_api):
    def deal(variant="omaha-hi-lo", stacks=(100, 100, 100), actions=None, **settings):
        table = Table(scorekeeper_api, stacks, mode="recorded", variant=variant, **settings)
        table.deal(button=1, actions=actions or all_in())
        return table

    return deal


def asked(table):
    return answer(table.api.get(f"{table.url}/view"))["prompt"]["winner"]


def test_six_cards_are_shown_and_no_other_number(showdown):  # R31
    table = showdown("omaha6")

    assert answer(table.send("show", cards="AsAhKsKhQs"), 422)["rule"] == "R31"
    assert answer(table.send("show", cards="AsAhKsKhQsQh3s"), 400)["field"] == "cards"
    table.play("show AsAhKsKhQsQh, muck, muck")
    assert table.stacks == {1: 300, 2: 0, 3: 0}
    assert answer(showdown("omaha").send("show", cards="AsAhKsKhQs"), 422)["rule"] == "R31"


def test_a_five_is_refused_in_short_deck(showdown):  # R34
    table = showdown("short-deck", actions=all_in("6c7d8h Jc"))

    assert answer(table.send("board", cards="5d"), 422)["rule"] == "R34"
    assert answer(table.play("board Kd") and table.send("show", cards="As5s"), 422)["rule"] == "R34"
    assert answer(table.api.get(f"{table.url}/view"))["game"]["ranks"] == "6789TJQKA"


def test_a_button_blind_is_posted_in_full_once_a_stack_is_corrected(showdown):
    table = showdown("short-deck", (15, 100, 100), [{"type": "close_round"}])

    body = {"reason": "Miscounted", "stacks": [{"seat": 1, "stack": 100}]}
    hand = answer(table.api.post(f"{table.hand_url}/corrections", body), 201)

    assert hand["posts"][-1] == {"type": "button_blind", "seat": 1, "amount": 10}


def test_the_low_and_the_high_are_declared_undone_and_corrected(showdown, run_tasks):  # R32
    table = showdown()
    table.act("win_low", places=[[2, 3]])
    table.act("win", places=[[2]])
    assert table.stacks == {1: 0, 2: 225, 3: 75}

    for _ in range(2):
        table.act("undo")
    assert asked(table)["low"]["seats"] == [2, 3, 1]
    table.act("win", places=[[1]])
    assert table.stacks == {1: 300, 2: 0, 3: 0}

    low, high = {"type": "win_low", "seat": 3}, {"type": "win", "seat": 1}
    url = f"{table.hand_url}/corrections"
    late = table.api.post(url, {"reason": "Misread", "actions": [*all_in(), high, low]})
    assert answer(late, 422)["rule"] == "R32"
    answer(table.api.post(url, {"reason": "Misread", "actions": [*all_in(), low, high]}), 201)
    run_tasks()
    assert (by_seat(table.read(), "net"), table.hand["audit"]) == ({1: 50, 2: -100, 3: 50}, "ok")


def test_a_side_pot_is_asked_for_its_own_low_before_any_high(showdown):
    table = showdown(stacks=(200, 200, 100))

    table.act("win_low", places=[[3]])
    assert asked(table)["low"] == {
        "question": "Who wins the low of the next pot?",
        "seats": [2, 1],
        "place": 1,
    }
    table.act("win_low", places=[[2]], place=1)
    assert asked(table)["low"] is None
    table.act("win", places=[[1]])
    assert table.stacks == {1: 250, 2: 100, 3: 150}


def test_each_board_has_its_own_winners_and_a_low_only_where_one_can_be_made(showdown):
    table = showdown(actions=all_in("KsQs9s 2c7d8h 9d Jc 2d Kd"), boards=2)

    assert (asked(table)["board"], asked(table)["low"]) == (0, None)
    assert answer(table.send("win_low", places=[[3]], board=0), 422)["rule"] == "R32"
    table.act("win", places=[[1]], board=0)
    assert asked(table)["low"]["question"] == "Who wins the low, second board?"
    table.act("win_low", places=[[3]])
    table.act("win", places=[[2]], board=1)
    assert table.stacks == {1: 150, 2: 75, 3: 75}


def test_a_low_that_cannot_stand_is_refused(showdown, scorekeeper_api):
    assert answer(showdown("omaha").send("win_low", places=[[1]]), 422)["rule"] == "R32"
    table = Table(scorekeeper_api, [100] * 3, mode="recorded", variant="omaha-hi-lo")
    ending = [
        {"type": "win_low", "seat": 2},
        {"type": "show", "seat": 2, "cards": "KsKhQsQh"},
        {"type": "win", "seat": 2},
    ]

    overruled = table.api.post(f"{table.url}/hands", {"button": 1, "actions": all_in() + ending})

    assert (refusal(overruled)[0], overruled.json()["field"]) == (422, "actions.6")


def test_a_declared_low_falls_if_the_board_then_makes_none(showdown):
    table = showdown(actions=[*all_in("2c7dKh"), {"type": "win_low", "seat": 2}])

    table.play("board Qs, board Js")
    table.act("win", places=[[1]])

    assert table.stacks == {1: 300, 2: 0, 3: 0}


def test_a_low_is_a_line_of_a_correction():
    text = write_lines([Action(WIN_LOW, 3, board=1, place=1)], {3: "Cyd"})

    (tap,) = read_lines(text).values()

    assert text == "3 win_low place 2 on board 2 # Cyd"
    assert (tap.kind, tap.seat, tap.board, tap.place) == (WIN_LOW, 3, 1, 1)
