from decimal import Decimal

import pytest

from club.common.caller import Caller
from club.common.errors import Conflict
from club.members.services.merges import merge_players
from tests.api.leagues.league import League, body, refusal


@pytest.fixture
def league(manager_api):
    return League(manager_api)


def test_a_tournament_with_a_rebuy_a_re_entry_a_late_entry_and_two_out_in_one_hand(manager_api):
    league = League(manager_api, knockout_points=10)
    event = league.start()
    event.step("check_in", "Eva Jan Ida Ota")
    event.step("out", "Ota", by="Eva")
    event.step("check_in", "Ota")
    event.step("rebuy", "Jan")
    event.step("check_in", "Uma")
    event.step("out", "Uma", by="Ota")
    event.step("out", "Jan Ida", by="Eva", stacks=[300, 500])
    assert refusal(event.finish()) == (422, "still_playing")
    event.step("out", "Eva", by="Ota")
    assert league.points() == {}

    done = body(event.finish())

    assert (done["status"], done["players"], done["entries"]) == ("finished", 5, 6)
    assert event.column("place") == {"Ota": 1, "Eva": 2, "Ida": 3, "Jan": 4, "Uma": 5}
    assert event.column("rebuys")["Jan"] == 1
    assert league.points() == {"Eva": 34, "Ota": 25, "Ida": 3, "Jan": 2, "Uma": 1}
    assert event.column("points") == league.points()
    (night,) = league.total("Eva")["results"]
    assert sorted(out["player"] for out in night["knockouts"]) == ["Ida", "Jan", "Ota"]


def test_two_out_with_no_stacks_share_their_places_points(league):  # R27
    event = league.start()
    event.step("check_in", "Eva Jan Ida")
    event.step("out", "Jan Ida", by="Eva")
    event.finish()
    assert league.points() == {"Eva": 3, "Ida": Decimal("1.5"), "Jan": Decimal("1.5")}


def test_those_still_in_may_tie_or_be_given_an_order(league):
    tied, ordered = league.start(), league.start(name="Turbo")
    for event in (tied, ordered):
        event.step("check_in", "Eva Jan Ida")
        event.step("out", "Ida", by="Jan")

    tied.finish(tie=True)
    ordered.finish(results=[{"player": name} for name in ("Jan", "Eva", "Ida")])

    assert tied.column("place") == {"Eva": 1, "Jan": 1, "Ida": 3}
    assert ordered.column("place") == {"Jan": 1, "Eva": 2, "Ida": 3}
    assert ordered.column("knockouts")["Jan"] == 1


def test_a_finishing_order_that_lists_only_some_loses_nobody(league):
    event = league.start()
    event.step("check_in", "Eva Jan Ida Ota Uma")
    event.step("out", "Uma")

    event.finish(results=[{"player": "Jan"}, {"player": "Eva"}])

    assert event.column("place") == {"Jan": 1, "Eva": 2, "Ida": 3, "Ota": 3, "Uma": 5}


def test_a_step_is_undone_and_a_repeated_tap_does_nothing(league):
    event = league.start()
    number = event.step("check_in", "Eva Jan Ida")["next_number"]
    event.step("rebuy", "Ida", number=number)

    assert refusal(event.send("rebuy", "Ida", number=number)) == (409, "out_of_date")
    assert event.column("rebuys")["Ida"] == 1
    event.step("undo")
    assert event.column("rebuys")["Ida"] == 0


@pytest.mark.parametrize(
    ("type", "players", "more", "code"),
    [
        ("check_in", "Uma eva", {}, "already_in"),
        ("out", "Uma", {}, "unknown_player"),
        ("out", "Eva", {"by": "Eva"}, "own_knockout"),
        ("out", "Eva Jan Ida", {}, "nobody_left"),
        ("out", "Eva Jan", {"stacks": [5]}, "stack_missing"),
        ("buy_in", "Eva", {"amount": 5}, "wrong_step"),
        ("out", "", {}, "invalid"),
    ],
)
def test_an_impossible_step_changes_nothing(league, club, type, players, more, code):
    event = league.start()
    before = event.step("check_in", "Eva Jan Ida")

    assert refusal(event.send(type, players, **more))[1] == code
    assert event.read() == before
    assert club.players.count() == 3


def test_a_cash_night_that_is_35_short_records_the_gap_and_closes(manager_api):
    league = League(manager_api, ranking="net")
    event = league.start(kind="cash", buy_in=625)
    event.step("buy_in", "Eva Jan")
    event.step("buy_in", "Jan", amount=100)
    event.step("cash_out", "Eva", chips={"red": 3, "Blue": 5, "green": 2, "black": 9})
    event.step("cash_out", "Jan", amount=300)

    closed = body(event.finish())

    assert (closed["status"], closed["gap"]) == ("finished", -35)
    assert league.points() == {"Eva": 390, "Jan": -425}


def test_chips_are_counted_in_the_clubs_own_set(league, club):
    club.chip_set = [{"colour": "white", "value": 25}]
    club.save()
    event = league.start(kind="cash")

    event.step("buy_in", "Eva", chips={"white": 10})

    assert event.column("buy_in") == {"Eva": Decimal("2.5")}
    assert refusal(event.send("cash_out", "Eva", chips={"red": 1})) == (422, "unknown_chip")


def test_a_cash_season_may_rank_by_big_blinds(manager_api):
    league = League(manager_api, ranking="big_blinds")
    for date, big_blind, won in [("2026-03-04", 10, 100), ("2026-03-11", 1, -20)]:
        stacks = {"Eva": 500 + won, "Jan": 500 - won}
        results = [{"player": p, "buy_in": 500, "cash_out": out} for p, out in stacks.items()]
        league.start(kind="cash", date=date, big_blind=big_blind, results=results)

    assert list(league.points().items()) == [("Jan", 10), ("Eva", -10)]
    events = f"{league.club_url}/events"
    assert refusal(manager_api.post(events, {"season": league.id})) == (422, "cash_season")
    assert (
        manager_api.post(events, {"season": league.id, "kind": "cash"}).json()["field"]
        == "big_blind"
    )


def test_a_correction_is_previewed_logged_and_undone(league, manager_api):
    event = league.night("2026-03-04", "Eva Jan Ida")
    log = f"{league.club_url}/corrections"

    preview = body(event.correct(swap=[2, 3], preview=True))
    assert league.points() == {"Eva": 3, "Jan": 2, "Ida": 1}
    assert body(manager_api.get(log))["results"] == []

    made = body(event.correct(swap=[2, 3]), 201)
    assert (made["moves"], made["summary"]) == (preview["moves"], preview["summary"])
    assert made["summary"] == ["Tournament of 4 Mar 2026:", "Ida 3rd → 2nd", "Jan 2nd → 3rd"]
    assert league.points() == {"Eva": 3, "Ida": 2, "Jan": 1}

    body(league.undo(made))
    assert league.points() == {"Eva": 3, "Jan": 2, "Ida": 1}
    (entry,) = body(manager_api.get(log, {"event": event.id}))["results"]
    assert (entry["reason"], entry["made_by"], entry["undone_by"]) == ("Misheard", "Mara", "Mara")
    assert refusal(league.undo(made)) == (409, "already_undone")


@pytest.mark.parametrize(
    ("change", "points"),
    [
        (
            {"results": [{"player": p} for p in ("Eva", "Uma", "Jan")]},
            {"Eva": 3, "Uma": 2, "Jan": 1},
        ),
        ({"results": [{"player": "Jan"}]}, {"Jan": 1}),
        ({"players": 10}, {"Eva": 10, "Jan": 9}),
        ({"multiplier": Decimal("1.5")}, {"Eva": 3, "Jan": Decimal("1.5")}),
        ({"date": "2026-03-05", "name": "Turbo"}, {"Eva": 2, "Jan": 1}),
        ({"season": None}, {}),
        ({"status": "removed"}, {}),
        ({"status": "running"}, {}),
    ],
)
def test_every_kind_of_correction_can_be_undone(league, change, points):
    event = league.start()
    event.step("check_in", "Eva Jan")
    event.step("out", "Jan", by="Eva")
    before, standings = body(event.finish()), league.standings()

    made = body(event.correct(**change), 201)
    assert league.points() == points

    body(league.undo(made))
    assert event.read() == before | {"next_number": before["next_number"] + 2}
    assert league.standings() == standings


def test_corrections_of_one_event_are_undone_latest_first(league):
    event = league.night("2026-03-04", "Eva Jan Ida")
    first, second = (body(event.correct(swap=swap), 201) for swap in ([1, 2], [2, 3]))

    assert refusal(league.undo(first)) == (409, "changed_since")
    body(league.undo(second))
    body(league.undo(first))
    assert event.column("place") == {"Eva": 1, "Jan": 2, "Ida": 3}


def test_a_change_of_rules_is_a_correction_too(league, manager_api):
    league.night("2026-03-04", "Eva Jan")

    made = body(manager_api.patch(league.url, {"formula": "table", "ends_on": "2026-06-01"}))
    assert league.points() == {"Eva": 25, "Jan": 18}

    body(league.undo(made))
    assert league.points() == {"Eva": 2, "Jan": 1}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"swap": [1, 9]}, "cannot_swap"),
        ({"swap": [1, 1]}, "no_change"),
        ({"swap": [1, 2], "reason": " "}, "invalid"),
        ({"results": [{"player": "Eva"}, {"player": "EVA"}]}, "repeated_player"),
        ({"multiplier": 101}, "invalid"),
        ({"date": "0001-01-01"}, "invalid"),
        ({"date": "2026-03-11"}, "event_exists"),
        ({"players": 1}, "field_too_small"),
    ],
)
def test_a_bad_correction_changes_nothing(league, change, code):
    event = league.night("2026-03-04", "Eva Jan")
    league.night("2026-03-11", "Eva Jan")
    before = event.read()

    assert refusal(event.correct(**change))[1] == code
    assert event.read() == before


def test_two_who_played_in_one_event_cannot_be_merged(league, manager, club):
    league.night("2026-03-04", "Eva Evie")
    eva, evie = club.players.order_by("name")

    with pytest.raises(Conflict, match="Tournament of 4 Mar 2026"):
        merge_players(Caller(user=manager.user), player=evie, into=eva)


@pytest.mark.parametrize(("renamed", "status"), [("Poker Dollars", 201), ("crowns", 422)])
def test_a_currency_is_the_same_in_any_case(manager_api, club, renamed, status):
    league = League(manager_api, ranking="net")
    league.start(kind="cash")
    body(manager_api.patch(league.club_url, {"currency": renamed}))

    night = {"kind": "cash", "season": league.id, "date": "2026-03-11"}
    assert manager_api.post(f"{league.club_url}/events", night).status_code == status
