"""The open link on which guests ask for a seat, through its pages and the API."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from club.common.rate_limits import RateLimit
from club.guests import services, tasks
from club.guests.models import SeatRequest
from tests.api.tables.tables import Table, answer, refusal
from tests.support.cast import api_as, pages_as


@pytest.fixture(autouse=True)
def limit(monkeypatch):
    """A rate limit of the test's own, whose window outlasts it."""
    limit = RateLimit(20, seconds=10**10)
    monkeypatch.setattr(services, "FROM_AN_ADDRESS", limit)
    return limit


@pytest.fixture
def table(manager_api):
    return Table(manager_api, [None], size=2)


@pytest.fixture
def link(table):
    return urlsplit(answer(table.api.post(f"{table.url}/open-link"))["url"]).path


def ask(link, name):
    return api_as().post(f"/api/v1{link}", {"name": name})


def waiting(table):
    return answer(table.api.get(f"{table.url}/seat-requests"))["results"]


def decide(api, request, approve):
    return api.post(f"/api/v1/seat-requests/{request['id']}", {"approve": approve})


def test_a_guests_token_works_once_the_host_lets_them_in_and_is_theirs_alone(table, link):
    guest = api_as(answer(ask(link, "Noor"), 201)["token"])
    assert guest.get(table.url).status_code == 401

    assert decide(table.api, waiting(table)[0], True).status_code == 204

    seat = answer(guest.get("/api/v1/seat"))
    assert (seat["player"], seat["seat"], seat["stack"], waiting(table)) == ("Noor", 2, 625, [])
    assert table.api.post(f"{table.url}/seats/2/token").status_code == 403


def test_the_page_waits_takes_one_request_however_often_it_is_sent_and_leads_to_the_seat(
    table, link, manager
):
    guest, host = Client(), pages_as(manager)
    for name in ("Noor", "Noor again"):
        assert "asked to play as Noor." in guest.post(link, {"name": name}, follow=True).text
    [request] = waiting(table)
    assert "<b>Noor</b> asks to play" in host.get(f"/tables/{table.id}").text

    host.post(f"/seat-requests/{request['id']}", {"approve": ""})

    page, _, token = guest.get(link).url.rpartition("/")
    assert page == f"/seat#{table.id}"
    assert answer(api_as(token).get("/api/v1/seat"))["player"] == "Noor"


def test_a_declined_guest_is_told_and_may_ask_again(table, link):
    guest = Client()
    page = guest.post(link, {"name": "Noor"}).url

    decide(table.api, waiting(table)[0], False)

    assert "has not let you in" in guest.get(page).text
    guest.post(link, {"name": "Noor"})
    assert (len(waiting(table)), list(table.seats)) == (1, [1])


def test_only_a_host_shares_the_table_and_answers(table, link, member_api, outsider_api):
    ask(link, "Noor")
    [request] = waiting(table)

    for api, status in ((member_api, 403), (outsider_api, 404)):
        tries = [
            api.post(f"{table.url}/open-link"),
            api.delete(f"{table.url}/open-link"),
            api.get(f"{table.url}/seat-requests"),
            decide(api, request, True),
        ]
        assert [each.status_code for each in tries] == [status] * 4
    assert answer(table.clients[1].get(f"{table.url}/view"))["requests"] == []


def test_a_request_that_cannot_be_met_goes_on_waiting(table, link):
    for name in ("Ann", "Noor", "Omar"):
        ask(link, name)
    namesake, first, second = waiting(table)
    assert (namesake["is_known"], first["is_known"]) == (True, False)

    assert refusal(decide(table.api, namesake, True)) == (409, "already_seated")
    decide(table.api, first, True)
    assert decide(table.api, first, True).status_code == 404
    assert refusal(decide(table.api, second, True)) == (409, "table_full")
    assert waiting(table) == [namesake, second]


def test_a_revoked_link_leads_nowhere_and_its_guests_keep_their_seats(table, link):
    guest = api_as(answer(ask(link, "Noor"), 201)["token"])
    decide(table.api, waiting(table)[0], True)

    assert table.api.delete(f"{table.url}/open-link").status_code == 204

    assert (ask(link, "Omar").status_code, Client().get(link).status_code) == (404, 404)
    assert guest.get(table.url).status_code == 200
    assert not answer(table.api.post(f"{table.url}/open-link"))["url"].endswith(link)


def test_requests_are_limited(table, link, limit, monkeypatch):
    monkeypatch.setattr(services, "MAX_WAITING", 1)
    limit.most = 2

    assert [ask(link, "Noor").status_code for _ in range(3)] == [201, 409, 429]


def test_a_closed_table_takes_no_requests_and_a_recorded_one_has_no_link(table, link):
    recorded = Table(table.api, [], mode="recorded")
    table.change(is_closed=True)

    assert refusal(ask(link, "Noor")) == (409, "game_over")
    assert refusal(table.api.post(f"{recorded.url}/open-link")) == (409, "not_dealt")


def test_a_request_that_nobody_answered_is_forgotten_within_a_day(table, link):
    ask(link, "Noor")
    SeatRequest.objects.update(asked_at=timezone.now() - timedelta(days=1))
    ask(link, "Omar")

    tasks.forget_old_requests(starting=False)

    assert [request["name"] for request in waiting(table)] == ["Omar"]
