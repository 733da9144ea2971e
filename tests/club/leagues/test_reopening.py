"""What becomes of corrections when an event runs on, and undoing them afterwards."""

import pytest

from tests.api.leagues.league import League, body, refusal
from tests.club.leagues.pages import LEAGUE, confirm, correcting, preview

SWAPPED = {"Eva": 1, "Ida": 2, "Jan": 3}


@pytest.fixture
def event(league):
    event = league.start(buy_in=10)
    event.step("check_in", "Eva Jan Ida")
    event.step("out", "Ida", by="Eva")
    return event


@pytest.fixture
def swap(event):
    event.step("out", "Jan", by="Eva")
    event.finish()
    return body(event.correct(swap=[2, 3], reason="Wrong way round"), 201)


def dropped(league):
    log = body(league.api.get(f"{league.club_url}/corrections"))["results"]
    return [entry["reason"] for entry in log if entry["dropped_from"]]


def test_the_preview_and_the_log_say_which_corrections_a_reopening_drops(
    league, event, swap, pages
):
    event.correct(multiplier=2, buy_in=20, reason="The final")

    shown = preview(pages, correcting(event, "reopen"))
    assert "this correction goes:</b> “Wrong way round”." in shown.text

    reopening = body(event.correct(status="running"), 201)
    assert (reopening["dropped"], dropped(league)) == ([swap["correction"]], ["Wrong way round"])
    log = pages.get(f"{LEAGUE}/log").text
    assert (log.count(">Dropped<"), log.count(">Undo<")) == (1, 2)


def test_undoing_a_reopening_brings_the_corrections_back(league, event, swap):
    reopening = body(event.correct(status="running", reason="One more hand"), 201)
    event.finish()
    assert "changed again by “One more hand”" in league.undo(swap).json()["detail"]

    body(league.undo(reopening))
    assert (event.column("place"), dropped(league)) == (SWAPPED, [])
    body(league.undo(swap))
    assert event.column("place") == {"Eva": 1, "Jan": 2, "Ida": 3}


def test_steps_since_a_reopening_are_lost_only_knowingly(league, event, swap, pages):
    knockouts = event.read()["knockouts"]
    reopening = body(event.correct(status="running"), 201)
    event.step("undo")
    event.step("out", "Eva", by="Jan")
    event.finish()
    assert refusal(league.undo(reopening)) == (409, "changed_since")

    shown = pages.post(url := f"{LEAGUE}/log/{reopening['correction']}/undo")
    assert "All that was entered since goes too:" in shown.text
    confirm(pages, url, shown)

    assert (event.column("place"), event.read()["knockouts"]) == (SWAPPED, knockouts)


@pytest.mark.parametrize("finished", [False, True])
def test_a_change_of_details_is_undone_although_play_went_on(league, event, finished):
    made = body(event.correct(multiplier=2, buy_in=20, date="2026-03-05"), 201)
    event.step("out", "Eva", by="Jan")
    if finished:
        event.finish()

    body(league.undo(made))

    now = event.read()
    assert (now["multiplier"], now["date"]) == (1, "2026-03-04")
    assert set(event.column("buy_in").values()) == {10}
    assert event.column("place") == {"Jan": 1, "Eva": 2, "Ida": 3}
    assert league.points() == ({"Jan": 3, "Eva": 2, "Ida": 1} if finished else {})


def test_details_and_results_are_undone_in_either_order(league, event, swap):
    stakes = body(event.correct(buy_in=20), 201)

    body(league.undo(swap))
    assert (event.column("place")["Jan"], event.column("buy_in")["Jan"]) == (2, 20)
    body(league.undo(stakes))
    assert (event.column("place")["Jan"], event.column("buy_in")["Jan"]) == (2, 10)


@pytest.mark.parametrize(
    ("before", "after", "code"),
    [
        ({"ranking": "net"}, {"ranking": "points"}, "cash_season"),
        ({"ends_on": "2026-03-01"}, {"ends_on": None}, "outside_season"),
    ],
)
def test_rules_are_not_put_back_over_an_event_that_they_forbid(manager_api, before, after, code):
    league = League(manager_api, **before)
    made = body(manager_api.patch(league.url, after))
    body(league.send("date,player,place\n2026-03-04,Eva,1"), 201)

    assert refusal(league.undo(made)) == (422, code)
