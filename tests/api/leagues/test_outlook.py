"""What a running tournament means for its season, on the API and its display, and the final."""

import re

import pytest
from django.test import Client

from club.common.caller import Caller
from club.members.services.clubs import update_club
from tests.api.leagues.league import League, body, refusal
from tests.club.leagues.pages import page_of
from tests.support.cast import pages_as


@pytest.fixture
def league(manager_api):
    league = League(manager_api, place_points=[10, 6, 3, 1], qualifiers=2, ends_on="2026-03-11")
    league.night("2026-03-04", "Ann Bob Cyril Di")
    return league


@pytest.fixture
def last_night(league):
    event = league.start(date="2026-03-11")
    event.step("check_in", "Ann Bob Cyril Di")
    event.step("out", "Bob", by="Cyril")
    return event


def test_the_outlook_gives_the_places_points_and_only_certain_needs(last_night):
    outlook = body(last_night.api.get(f"{last_night.url}/outlook"))

    assert outlook["is_last_game"]
    assert [(each["place"], each["points"]) for each in outlook["places"]] == [
        (3, 3),
        (2, 6),
        (1, 10),
    ]
    assert {
        row["player"]: (row["is_certain"], row["needs_place"]) for row in outlook["standings"]
    } == {
        "Ann": (True, None),
        "Cyril": (False, 1),
        "Di": (False, 1),
        "Bob": (False, None),
    }


def test_a_display_follows_the_names_setting_and_says_qualifies_only_in_the_last_game(
    last_night, league, manager
):
    url, visitor = body(league.api.post(f"{last_night.url}/display"))["url"], Client()
    page = visitor.get(url)
    assert "A win qualifies" in page.text
    assert "event: page" not in visitor.get(f"{url}/updates?seen={page.context['seen']}").text

    update_club(Caller(user=manager.user), club=manager.club, names_on_links="initials")
    league.start(date="2026-03-11", name="Turbo")
    news = visitor.get(f"{url}/updates?seen={page.context['seen']}").text

    assert "A win ends tonight above the qualifying line" in news
    assert ("<b>C.</b>" in news, "Cyril" in news) == (True, False)
    league.api.delete(f"{last_night.url}/display")
    assert {visitor.get(each).status_code for each in (url, f"{url}/updates")} == {404}


@pytest.mark.parametrize(("by_points", "stacks"), [(False, []), (True, [780, 470])])
def test_the_final_starts_with_the_qualifiers(league, by_points, stacks):
    final = body(league.api.post(f"{league.url}/final", {"stacks_by_points": by_points}), 201)

    assert [each["player"] for each in final["results"]] == ["Ann", "Bob"]
    assert (final["season"], final["setup"]["stack"]) == (None, 625)
    assert sorted(final["starting_stacks"].values(), reverse=True) == stacks
    assert refusal(league.api.post(f"{league.url}/final", {})) == (409, "event_exists")


def test_two_out_in_one_hand_can_have_different_knockers(league, manager):
    event = league.start(date="2026-03-11")
    event.step("check_in", "Ann Bob Cyril Di")
    ids = event.column("player_id")
    url = page_of(event, f"out?player={ids['Ann']}&player={ids['Bob']}")

    pages_as(manager).post(url, {"by_0": ids["Cyril"], "by_1": ids["Di"]})

    assert {each["player"]: each["by"] for each in event.read()["knockouts"]} == {
        "Ann": "Cyril",
        "Bob": "Di",
    }


def test_a_rebuy_that_the_structure_forbids_takes_a_second_tap(league, manager):
    event, pages = league.start(date="2026-03-11", max_rebuys=0), pages_as(manager)
    ann = event.step("check_in", "Ann Bob")["results"][0]["player_id"]

    assert "allows no rebuys" in pages.post(page_of(event, "steps"), {"rebuy": ann}).text
    assert event.column("rebuys")["Ann"] == 0
    pages.post(page_of(event, "steps"), {"rebuy": ann, "overrule": ""})
    assert event.column("rebuys")["Ann"] == 1


def test_corrected_knockouts_are_not_explained_by_the_old_names(last_night, league):
    body(last_night.finish(tie=True))
    order = [
        {"player": name, "knockouts": 2 * (name == "Cyril")}
        for name in ("Ann", "Cyril", "Di", "Bob")
    ]
    assert league.total("Cyril")["results"][0]["knockouts"]

    body(last_night.correct(results=order), 201)

    assert league.total("Cyril")["results"][0]["knockouts"] == []


@pytest.mark.parametrize(
    ("names", "shown"),
    [("Ann Bob Cyril Di", "Ann, Bob, Cyril, Di"), ("A B C D E F G", "7 players share first place")],
)
def test_a_display_leaves_out_none_of_those_who_tie_for_first(league, names, shown):
    event = league.start(date="2026-03-11")
    event.step("check_in", names)
    url = body(league.api.post(f"{event.url}/display"))["url"]
    body(event.finish(tie=True))

    assert f'shared">{shown}</p>' in Client().get(url).text


def test_a_finished_display_has_the_standings_under_the_links_names(last_night, league, manager):
    update_club(Caller(user=manager.user), club=manager.club, names_on_links="initials")
    url = body(league.api.post(f"{last_night.url}/display"))["url"]
    last_night.step("out", "Ann")
    last_night.step("out", "Di")
    body(last_night.finish())

    page = Client().get(url).text

    slide = page.partition("after this night")[2]
    rows = re.findall(r'"grow">(.+?)<.*?"num">(\d+)<', slide)
    assert rows == [("A.", "13"), ("C.", "13"), ("B.", "7"), ("D.", "7")]
    assert "You are 1st in the season with 13." in page
    assert "Cyril" not in page


def test_a_finished_game_lists_only_the_knockouts_that_say_who_made_them(last_night, manager):
    last_night.step("out", "Ann")
    body(last_night.finish(tie=True))

    page = pages_as(manager).get(page_of(last_night)).text

    listed = page.partition("<h2>Knockouts</h2>")[2].partition("</ol>")[0]
    assert re.findall(r'"grow">(\w+)', listed) == ["Bob"]


def test_a_display_follows_a_new_name(last_night, league):
    url, ids = (
        body(league.api.post(f"{last_night.url}/display"))["url"],
        last_night.column("player_id"),
    )
    assert "Cyril" in Client().get(url).text

    body(league.api.patch(f"/api/v1/players/{ids['Cyril']}", {"name": "Cy"}))

    assert "Cyril" not in Client().get(url).text
