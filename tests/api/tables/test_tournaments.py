"""Sitting down again at a tournament table, and the cap on raises for its last two."""

import pytest

from club.tables import tournaments
from tests.api.tables.tables import Table, answer, refusal


def leave(table, seat):
    answer(table.api.delete(f"{table.url}/seats/{seat}"))


def knock_out_seat_1(table):
    all_in = [{"type": "raise", "size": "all_in"}, {"type": "call", "seat": 2}]
    table.deal(button=1, actions=[*all_in, {"type": "win", "seat": 2}])
    leave(table, 1)


@pytest.fixture
def open_table(scorekeeper_api, member_api):
    def with_mel_and(others):
        seats = dict.fromkeys(range(2, 2 + others))
        table = Table(scorekeeper_api, seats, mode="recorded", kind="tournament")
        answer(member_api.post(f"{table.url}/seats", {"seat": 1}), 201)
        return table

    return with_mel_and


def test_one_who_left_with_chips_gets_those_chips_back(open_table, member_api):
    table = open_table(2)
    table.deal(button=3, actions=[{"type": "close_round"}])
    for seat in (4, 5):
        leave(table, next(at for at, each in table.seats.items() if each["player"] == "Mel"))
        assert answer(member_api.post(f"{table.url}/seats", {"seat": seat}), 201)["stack"] == 620

    assert table.ledger[-2:] == [(4, "cash_out", -620), (5, "return", 620)]


def test_a_stack_that_was_wrong_before_the_first_hand_is_not_given_back(open_table):
    table = open_table(2)
    leave(table, 2)
    table.sit(2, stack=1000)

    assert table.stacks[2] == 1000


def test_a_re_entry_takes_a_scorekeeper(open_table, member_api):
    table = open_table(2)
    knock_out_seat_1(table)

    assert refusal(member_api.post(f"{table.url}/seats", {"seat": 1})) == (403, "knocked_out")
    table.sit(1, player="Mel")
    assert table.ledger[-1] == (1, "buy_in", 625)


def test_nobody_re_enters_once_the_game_is_won(open_table):
    table = open_table(1)
    knock_out_seat_1(table)

    again = table.api.post(f"{table.url}/seats", {"seat": 1, "player": "Mel"})
    assert refusal(again) == (409, "tournament_over")


@pytest.mark.parametrize("third", ["none", "away with chips", "at another table"])
def test_the_cap_lifts_only_for_the_tournaments_last_two(manager_api, monkeypatch, third):  # R7
    table = Table(manager_api, [500, 500], kind="tournament", betting="fixed-limit")
    if third == "away with chips":
        table.sit(3)
        table.deal(button=1)
        table.fold_round()
        leave(table, 3)
    elif third == "at another table":
        monkeypatch.setattr(tournaments, "_sources", [lambda _: tournaments.Tournament([], 3)])
    table.deal()
    table.play("raise 20, raise 30, raise 40")

    assert ("raise" in [each["type"] for each in table.read()["legal"]]) == (third == "none")
    assert table.send("raise", 50).status_code == (201 if third == "none" else 422)
