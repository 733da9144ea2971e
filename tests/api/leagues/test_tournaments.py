"""A live tournament's set-up, clock, seats and prizes, over the API."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.api.leagues.league import League, body, refusal

LEVELS = [
    {"small_blind": 5, "big_blind": 10, "seconds": 600},
    {"break": True, "seconds": 300},
    {"small_blind": 10, "big_blind": 20, "big_blind_ante": 20, "seconds": 600},
]


@pytest.fixture
def league(manager_api):
    return League(manager_api)


@pytest.fixture
def wait(monkeypatch):
    """Stop the server's time, and give a function that moves it on by some seconds."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return lambda seconds: now.append(now.pop() + timedelta(seconds=seconds))


def seated(league, players, **details):
    event = league.start(**details)
    event.step("check_in", " ".join(f"P{number}" for number in range(players)))
    return event, body(event.api.post(f"{event.url}/seating", {}))


def at(seating, number):
    (table,) = (table for table in seating["tables"] if table["number"] == number)
    return [seat["player"] for seat in table["seats"]]


def operate(event, action, **more):
    return event.api.post(f"{event.url}/clock", {"action": action, **more})


def clock(event):
    read = body(event.api.get(f"{event.url}/clock"))
    return tuple(read[key] for key in ("state", "level", "is_break", "big_blind", "seconds_left"))


def change(event, **setup):
    return event.api.patch(f"{event.url}/setup", setup)


def test_an_event_without_a_set_up_has_no_clock_seats_or_prizes(league):
    event = league.start()

    assert (event.read()["seating"], event.read()["prizes"]) == (None, None)
    assert clock(event) == ("stopped", None, False, None, None)
    assert refusal(operate(event, "start")) == (409, "no_levels")


def test_a_set_up_reads_back_as_it_was_sent(league):
    setup = {
        "levels": LEVELS,
        "stack": 625,
        "rebuy": {"chips": 500, "price": 15},
        "max_rebuys": 2,
        "max_re_entries": None,
        "add_on": None,
        "entries_close_after": 1,
        "chips": [5, 25],
        "seats_per_table": 6,
        "prizes": {"percentages": [70, 30], "unit": 5, "bounty": 5},
        "action_clock": 20,
        "time_bank": 45,
        "deal_delay": 3,
        "variant": "omaha",
        "betting": "pot-limit",
    }

    assert league.start(buy_in=20, **setup).read()["setup"] == setup


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"levels": [LEVELS[0] | {"seconds": 0}]}, "bad_levels"),
        ({"levels": [LEVELS[0] | {"small_blind": 3}]}, "cannot_pay"),
        ({"levels": LEVELS, "entries_close_after": 4}, "bad_structure"),
        ({"prizes": {"percentages": [50, 40]}}, "bad_prizes"),
    ],
)
def test_a_bad_set_up_is_refused_and_changes_nothing(league, setup, code):
    event = league.start(levels=LEVELS[:1])
    before = event.read()

    assert refusal(change(event, **setup)) == (422, code)
    assert refusal(league.api.post(f"{league.club_url}/events", setup)) == (422, code)
    assert event.read() == before


def test_without_chips_any_blind_will_do(league):
    event = league.start(levels=[{"small_blind": 1, "big_blind": 2, "seconds": 1}], chips=[])

    assert clock(event) == ("stopped", 1, False, 2, 1)


def test_a_cash_game_has_no_clock_or_seats(league):
    event = league.start(kind="cash")

    for answer in operate(event, "start"), change(event, stack=5):
        assert refusal(answer) == (422, "not_a_tournament")
    assert body(league.api.get(f"{event.url}/seating"))["tables"] == []


def test_the_clock_runs_through_a_pause_and_a_break(league, wait):
    event = league.start(levels=LEVELS)
    body(operate(event, "start"))
    wait(100)
    body(operate(event, "pause"))
    wait(5000)
    paused = clock(event)
    body(operate(event, "resume"))
    wait(510)

    assert paused == ("paused", 1, False, 10, 500)
    assert clock(event) == ("running", 2, True, 0, 290)


def test_two_taps_on_next_skip_one_level_and_make_no_knockout_stale(league):
    event = league.start(levels=LEVELS)
    number = event.read()["next_number"]

    body(operate(event, "next", level=1))

    assert refusal(operate(event, "next", level=1)) == (409, "out_of_date")
    assert (clock(event)[1], event.read()["next_number"]) == (2, number)


def test_the_clock_keeps_its_place_through_an_edit_and_stops_at_the_finish(league, wait):
    event, _ = seated(league, 2, levels=LEVELS)
    body(operate(event, "start"))
    wait(1000)
    body(change(event, levels=[LEVELS[0] | {"seconds": 60}, LEVELS[2]]))
    assert refusal(change(event, levels=[])) == (409, "in_use")
    body(event.finish(tie=True))
    wait(100)

    assert clock(event) == ("stopped", 2, False, 20, 500)


def test_entries_close_with_their_level_and_the_director_may_overrule_that(league, wait):
    event, _ = seated(league, 3, levels=LEVELS, entries_close_after=1)
    body(operate(event, "start"))
    wait(600)

    assert refusal(event.send("check_in", "Late")) == (422, "entries_closed")
    assert "Late" not in str(body(league.api.get(f"{league.club_url}/players")))
    assert "Late" in at(event.step("check_in", "Late", overrule=True)["seating"], 1)


def test_a_second_draw_changes_nothing_unless_it_is_asked_for(league):
    event, seating = seated(league, 12)
    url = f"{event.url}/seating"

    assert body(league.api.post(url, {})) == seating
    again = body(league.api.post(url, {"again": True, "seats_per_table": 4}))
    assert [len(table["seats"]) for table in again["tables"]] == [4, 4, 4]


def test_a_knockout_says_which_move_is_due_until_somebody_makes_it(league):
    event, seating = seated(league, 18)

    due = event.step("out", " ".join(at(seating, 2)[:2]))["seating"]["due"]
    taken = event.send("move", at(seating, 1)[0], to_table=2, seat=9)
    after = event.step("move", at(seating, 1)[0], to_table=2, seat=1)["seating"]

    assert due == [
        {"from_table": 1, "to_table": 2, "player": None, "player_id": None, "seat": None}
    ]
    assert refusal(taken) == (422, "seat_taken")
    assert at(seating, 2)[8] in taken.json()["detail"]
    assert (after["due"], at(after, 2)[0]) == ([], at(seating, 1)[0])


def test_undo_takes_back_a_knockout_with_the_table_that_it_broke(league):
    event, seating = seated(league, 19)

    latest = event.step("out", at(seating, 1)[0])["seating"]["latest"]
    undone = event.step("undo")["seating"]

    assert (latest["cause"], latest["broken_tables"]) == ("broken_table", [3])
    assert sorted(move["player"] for move in latest["moves"]) == sorted(at(seating, 3))
    assert undone == seating


def test_the_director_breaks_another_table_and_swaps_two_players(league):
    event, seating = seated(league, 19)
    event.step("out", at(seating, 1)[0], keep_tables=True)

    broken = event.step("break_table", table=1)["seating"]
    swapped = event.step("swap", f"{at(broken, 2)[0]} {at(broken, 3)[0]}")["seating"]

    assert [table["number"] for table in broken["tables"]] == [2, 3]
    assert at(swapped, 2)[0] == at(broken, 3)[0]
    assert refusal(event.send("break_table", table=2)) == (422, "no_room")


def test_two_who_go_out_in_one_hand_may_have_different_knockers(league):
    event, _ = seated(league, 4)

    by_a_smaller_stack = event.send("out", "P0 P1", by_each=["P1", "P3"], stacks=[20, 10])
    knockouts = event.step("out", "P0 P1", by_each=["P2", "P3"])["knockouts"]

    assert refusal(by_a_smaller_stack) == (422, "impossible_knockout")
    assert [(each["player"], each["by"]) for each in knockouts] == [("P0", "P2"), ("P1", "P3")]


def test_prizes_follow_rebuys_add_ons_bounties_and_a_split(league):
    prizes = {"percentages": [50, 30, 20], "unit": 5, "bounty": 5}
    event, _ = seated(league, 4, buy_in=20, prizes=prizes, add_on={"chips": 500, "price": 10})
    event.step("rebuy", "P0")
    event.step("add_on", "P0 P1")
    event.step("out", "P0", by="P1")
    event.step("out", "P1", by="P2")

    assert refusal(event.send("split", "P2 P3", amounts=[41, 40])) == (422, "split_too_large")
    event.step("split", "P2 P3", amounts=[35, 35])
    assert refusal(change(event, buy_in=10)) == (409, "split_agreed")
    event.step("out", "P2", by="P3")
    paid = body(event.finish())["prizes"]

    assert (paid["paid_in"], paid["places"], paid["bounties"]) == (120, [50, 30, 20], 20)
    assert [(w["player"], w["place"], w["prize"], w["bounties"]) for w in paid["winnings"]] == [
        ("P3", 1, 45, 10),
        ("P2", 2, 35, 5),
        ("P1", 3, 20, 5),
    ]
