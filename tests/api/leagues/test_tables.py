"""The tables of one event are one tournament."""

import pytest

from tests.api.leagues.league import League, body, refusal
from tests.api.tables.tables import Table


@pytest.fixture
def event(manager_api):
    return League(manager_api).start()


def table_of(event, seats, **settings):
    """Seat 1 is Ann's, 2 is Bob's, and so on."""
    settings = {"kind": "tournament", "night": event.read()["night"], "mode": "recorded"} | settings
    return Table(event.api, dict.fromkeys(seats), **settings)


def leave(table, seat):
    body(table.api.delete(f"{table.url}/seats/{seat}"))


def knock_out(table, seat, by):
    all_in = [{"type": "raise", "size": "all_in"}, {"type": "call", "seat": by}]
    table.deal(button=seat, actions=[*all_in, {"type": "win", "seat": by}])
    leave(table, seat)


@pytest.mark.parametrize("where", [0, 1], ids=["the same table", "another"])
def test_a_re_entry_is_counted_in_the_event(event, where):
    tables = table_of(event, [1, 2]), table_of(event, [3, 4])
    knock_out(tables[0], 1, by=2)
    assert not event.column("is_in")["Ann"]

    tables[where].sit(1)

    assert (event.column("is_in")["Ann"], event.column("entries")["Ann"]) == (True, 2)
    assert (event.read()["players"], event.read()["entries"]) == (4, 5)


def test_one_who_moves_keeps_their_chips_and_is_no_new_entry(event):
    first, second = table_of(event, [1, 2]), table_of(event, [3, 4])
    knock_out(first, 1, by=2)
    leave(first, 2)

    second.sit(2)

    assert second.ledger[-1] == (2, "return", 1250)
    assert (event.column("is_in")["Bob"], event.read()["entries"]) == (True, 4)


@pytest.mark.parametrize("has_begun", [False, True])
def test_nobody_has_chips_at_two_tables(event, has_begun):
    first, second = table_of(event, [1, 2]), table_of(event, [3, 4])
    if has_begun:
        knock_out(first, 1, by=2)

    again = event.api.post(f"{second.url}/seats", {"seat": 2, "player": "Bob"})

    assert refusal(again) == (409, "already_seated")


@pytest.mark.parametrize("finished", [False, True])
def test_nobody_re_enters_once_the_event_is_won(event, finished):
    first, second = table_of(event, [1, 2]), table_of(event, [3])
    knock_out(first, 1, by=2)
    leave(first, 2)
    second.sit(2)
    knock_out(second, 3, by=2)
    if finished:
        body(event.finish())

    again = event.api.post(f"{second.url}/seats", {"seat": 1, "player": "Ann"})

    assert refusal(again) == (409, "tournament_over")
    assert event.read()["entries"] == 3


@pytest.mark.parametrize("others", ["playing", "out", "in another event"])
def test_the_cap_lifts_only_for_the_events_last_two(event, others):  # R7
    table = table_of(event, [1, 2], mode="dealt", betting="fixed-limit")
    if others == "in another event":
        League(event.api, name="Turbo").start().step("check_in", "Cyd Dan")
    table_of(event, [3, 4])
    if others == "out":
        event.step("out", "Cyd Dan")
    table.deal()
    table.play("raise 20, raise 30, raise 40")

    assert table.send("raise", 50).status_code == (422 if others == "playing" else 201)
