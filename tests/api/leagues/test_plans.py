"""Planning a night, answering it with or without an account, and its calendar."""

from datetime import UTC, datetime

import icalendar
import pytest
from django.test import Client

from club.common.caller import Caller
from club.leagues.services import answers
from club.members.services.clubs import update_club
from club.members.services.merges import merge_players
from tests.api.leagues.league import Event, League, body, refusal
from tests.club.leagues.pages import page_of
from tests.support.cast import pages_as
from tests.support.forms import forms_in

START = "2090-03-14T19:30"
LEVELS = [{"small_blind": 5, "big_blind": 10, "seconds": 600}]


@pytest.fixture
def league(manager_api):
    return League(manager_api)


@pytest.fixture
def planned(league):
    league.api.post(f"{league.club_url}/players", {"names": ["Eva Novak", "Jan Berg", "Ida Roth"]})
    return plan(league, max_players=2, place="The Ferry Inn", note="Bring; a chair,\nplease")


@pytest.fixture
def link(league):
    return body(league.api.post(f"{league.club_url}/plans-link"))


def plan(league, **details):
    return league.start(**{"planned": True, "starts_at": START} | details)


def change(event, **changes):
    return event.api.patch(f"{event.url}/plan", changes)


def answer(event, player, coming=True):
    return lists(event.api.post(f"{event.url}/answers", {"player": player, "coming": coming}))


def lists(response):
    return [" ".join(each["player"] for each in listed) for listed in body(response).values()]


def listed(league, **query):
    return body(league.api.get(f"{league.club_url}/events", query))["results"][::-1]


def test_weeks_keep_their_local_time_and_copy_a_set_up(league, manager, club):
    update_club(Caller(user=manager.user), club=club, time_zone="Europe/Prague")
    last = league.start(levels=LEVELS, stack=625, buy_in=20, prizes={"bounty": 5})

    first = plan(league, weeks=3, setup_of=last.id, buy_in=20)

    weeks = listed(league, status="planned")
    assert [each["starts_at"][5:16] for each in weeks] == [
        "03-14T18:30",
        "03-21T18:30",
        "03-28T17:30",
    ]
    assert len({each["series"] for each in weeks}) == 1
    assert first.read()["setup"] == last.read()["setup"]
    assert league.standings() == []


def test_a_series_moves_or_is_cancelled_from_one_week_on(league):
    plan(league, weeks=4, place="Here")
    _, second, third, _ = (Event(league.api, each["id"]) for each in listed(league))
    body(change(third, note="Its own"))

    body(change(second, starts_at="2090-03-28T20:00", place="There", note="", later_weeks=True))
    assert [(each["starts_at"][5:16], each["place"], each["note"]) for each in listed(league)] == [
        ("03-14T19:30", "Here", ""),
        ("03-28T20:00", "There", ""),
        ("04-04T20:00", "There", "Its own"),
        ("04-11T20:00", "There", ""),
    ]
    body(change(third, cancelled=True, later_weeks=True))
    assert len(listed(league)) == len(listed(league, status="cancelled")) == 2
    assert refusal(third.send("check_in", "Eva")) == (409, "not_running")
    assert body(change(third, cancelled=False))["status"] == "planned"


def test_weeks_beyond_their_season_count_in_none(manager_api):
    league = League(manager_api, ends_on="2090-03-20")

    plan(league, weeks=2)

    assert [each["season"] for each in listed(league)] == [league.id, None]
    body(league.api.post(f"{league.url}/close"))
    assert [each["season"] for each in listed(league)] == [None, None]


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"planned": True}, "starts_at"),
        ({"planned": True, "starts_at": "2020-01-01T19:30"}, "starts_at"),
        ({"planned": True, "starts_at": START, "results": [{"player": "Eva"}]}, "results"),
        ({"planned": True, "starts_at": "2099-12-24T19:30", "weeks": 3}, "date"),
        ({"place": "Here"}, "place"),
    ],
)
def test_a_bad_plan_names_its_field_and_stores_nothing(league, details, field):
    assert league.api.post(f"{league.club_url}/events", details).json()["field"] == field
    assert listed(league) == []


def test_the_waiting_list_moves_up_and_a_second_yes_keeps_its_place(planned):
    for name in ("Eva Novak", "Jan Berg", "Ida Roth"):
        answer(planned, name)

    assert answer(planned, "Eva Novak") == ["Eva Novak Jan Berg", "Ida Roth", ""]
    assert answer(planned, "Eva Novak", False) == ["Jan Berg Ida Roth", "", "Eva Novak"]
    assert answer(planned, "Eva Novak") == ["Jan Berg Ida Roth", "Eva Novak", ""]


def test_merged_players_have_one_answer(planned, club, manager):
    answer(planned, "Eva Novak")
    answer(planned, "Jan Berg")
    eva, jan = (club.players.get(name=name) for name in ("Eva Novak", "Jan Berg"))

    merge_players(Caller(user=manager.user), player=jan, into=eva)

    assert lists(planned.api.get(f"{planned.url}/answers")) == ["Eva Novak", "", ""]
    assert answer(planned, "Eva Novak", False) == ["", "", "Eva Novak"]


def test_a_member_answers_only_for_themselves(planned, member_api):
    url = f"{planned.url}/answers"

    assert lists(member_api.post(url, {"coming": True})) == ["Mel", "", ""]
    assert member_api.post(url, {"player": "Jan Berg", "coming": True}).status_code == 403


def test_starting_checks_in_those_who_have_a_place_and_undo_plans_it_again(planned):
    for name in ("Eva Novak", "Jan Berg", "Ida Roth"):
        answer(planned, name)
    body(planned.api.patch(f"{planned.url}/setup", {"levels": LEVELS}))
    assert planned.read()["status"] == "planned"

    assert body(planned.api.post(f"{planned.url}/start"))["status"] == "running"
    assert planned.column("is_in") == {"Eva Novak": True, "Jan Berg": True}
    assert refusal(planned.api.post(f"{planned.url}/answers", {"coming": True})) == (
        409,
        "not_planned",
    )
    assert planned.step("undo")["status"] == "planned"


def test_the_link_shows_names_as_the_manager_chose_and_no_others(
    planned, link, anonymous_api, manager
):
    update_club(Caller(user=manager.user), club=manager.club, names_on_links="first_name")
    stranger = manager.club.players.create(name="site_name", is_unmatched=True)
    url = f"/api/v1/plans/{link['token']}"
    players = {
        each["player"]: each["player_id"] for each in body(anonymous_api.get(url))["players"]
    }

    def send(player):
        return anonymous_api.post(url, {"event": planned.id, "player": player, "coming": True})

    assert list(players) == ["Eva N.", "Ida R.", "Jan B."]
    assert lists(send(players["Eva N."])) == ["Eva N.", "", ""]
    assert send(stranger.pk).status_code == 404
    page = Client().get(link["url"]).text
    assert ("Eva N." in page, "Novak" in page, "site_name" in page) == (True, False, False)


def test_answers_through_the_link_are_limited_and_end_with_it(planned, link, league, monkeypatch):
    monkeypatch.setattr(answers, "FROM_AN_ADDRESS", answers.RateLimit(2, seconds=10**10))
    phone, url = Client(), f"{link['url']}?game={planned.id}"
    eva = str(phone.get(url).context["players"][0].id)

    for coming in ("no", "yes"):
        page = phone.post(url, {"player": eva, "coming": coming}, follow=True)
    assert "You are in" in page.text
    assert "Too many answers" in phone.post(url, {"player": eva, "coming": "no"}).text
    assert lists(league.api.get(f"{planned.url}/answers")) == ["Eva Novak", "", ""]
    league.api.delete(f"{league.club_url}/plans-link")
    assert {phone.get(each).status_code for each in (url, link["calendar_url"])} == {404}


def test_the_link_of_a_night_that_has_started_says_that_it_shows_another(planned, link, league):
    plan(league, starts_at="2090-03-21T19:30")
    url = f"{link['url']}?game={planned.id}"
    assert "takes no more answers" not in Client().get(url).text

    planned.step("check_in", "Eva Jan")

    assert "takes no more answers. This is the next one." in Client().get(url).text


def test_a_second_game_on_a_night_to_come_is_planned_and_named_on_the_link(planned, link, manager):
    pages, url = pages_as(manager), "/c/riverside/league/events/plan?date=2090-03-14"
    assert url in pages.get(page_of(planned)).text
    (form,) = (each for each in forms_in(pages.get(url), url) if "weeks" in each.data)

    assert pages.post(url, form.data | {"name": "Turbo"}).status_code == 302

    assert "14 Mar · Turbo" in Client().get(link["url"]).text


def test_the_link_of_a_club_with_no_players_offers_no_buttons(league, link):
    plan(league)

    page = Client().get(link["url"]).text

    assert ("no names on its list" in page, 'name="coming"' in page) == (True, False)


def test_the_calendar_follows_a_move_and_a_cancellation(planned, link):
    def entry():
        (found,) = icalendar.Calendar.from_ical(Client().get(link["calendar_url"]).content).events
        return found

    before = entry()
    body(change(planned, starts_at="2090-03-15T20:00", cancelled=True))
    after = entry()

    assert (before.start, before["location"]) == (
        datetime(2090, 3, 14, 19, 30, tzinfo=UTC),
        "The Ferry Inn",
    )
    assert before["description"].startswith("Bring; a chair, please\nhttp")
    assert (after["uid"], after["status"], after.start.day) == (before["uid"], "CANCELLED", 15)
    assert after["sequence"] > before["sequence"]


def test_home_leads_with_the_next_night_and_a_club_without_hands_shows_no_empty_tabs(
    planned, league, member
):
    league.night("2026-03-04", "Ann Bob")

    home = pages_as(member).get("/c/riverside").text

    assert home.index("Tuesday 14 March, 19:30") < home.index("won by Ann")
    assert "/c/riverside/stats" not in home


def test_old_addresses_lead_to_the_nights_one_page(league, member):
    event = league.night("2026-03-04", "Ann Bob")
    night, pages = event.read()["night"], pages_as(member)

    for old in (f"league/events/{event.id}", f"league/nights/{night}", f"nights/{night}/recap"):
        assert pages.get(f"/c/riverside/{old}").url.startswith(f"/nights/{night}")
    nights = pages.get(f"/c/riverside/league/seasons/{league.id}/nights", follow=True)
    assert "won by Ann" in nights.text
