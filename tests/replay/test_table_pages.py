import re

import pytest
from django.test import Client

from tests.api.tables.tables import Table, answer
from tests.support.cast import api_as, pages_as


@pytest.fixture
def table(manager_api):
    return Table(manager_api, [500, 500], mode="recorded")


def token_on(page, table):
    return re.search(rf"/seat#{table.id}/([\w-]+)", page.text)[1]


@pytest.mark.parametrize("page", ["live", "keeper", "join"])
def test_a_tables_pages_are_closed_to_outsiders(table, scorekeeper, outsider, page):
    url = f"/tables/{table.id}/{page}"

    assert pages_as(scorekeeper).get(url).status_code == 200
    assert pages_as(outsider).get(url).status_code == 404
    assert Client().get(url).url == f"/login?next={url}"


def test_only_a_scorekeeper_keeps_the_score_and_only_of_real_cards(table, member, manager):
    dealt = Table(table.api)

    assert pages_as(member).get(f"/tables/{table.id}/keeper").status_code == 403
    assert pages_as(manager).get(f"/tables/{dealt.id}/keeper").url == f"/tables/{dealt.id}/live"


def test_a_member_sits_down_personally_in_a_free_seat(table, member):
    pages, url = pages_as(member), f"/tables/{table.id}/join"

    assert "That seat is not free." in pages.post(url, {"seat": 1}).text
    assert pages.post(url, {"seat": 3, "player": "Someone"}).url == f"/tables/{table.id}/live"
    assert (table.seats[3]["player"], table.seats[3]["is_personal"]) == ("Mel", True)


def test_a_host_gets_a_guests_link_and_can_replace_it(table, scorekeeper, manager):
    pages, url = pages_as(scorekeeper), f"/tables/{table.id}/join"
    page = pages.post(url, {"seat": 4, "player": "Noor"})
    guest = api_as(token_on(page, table))

    assert 'src="data:image/svg+xml' in page.text
    assert answer(guest.get(f"{table.url}/view"))["seat"] == 4
    assert pages_as(manager).post(f"{url}/4").status_code == 403

    renewed = api_as(token_on(pages.post(f"{url}/4"), table))
    assert guest.get(f"{table.url}/view").status_code == 401
    assert answer(renewed.get(f"{table.url}/view"))["seat"] == 4


def test_a_manager_makes_a_new_link_for_a_guest_whose_host_has_gone(table, scorekeeper, manager):
    pages, url = pages_as(manager), f"/tables/{table.id}/join"
    pages_as(scorekeeper).post(url, {"seat": 4, "player": "Noor"})
    assert f"{url}/4" not in pages.get(url).text

    table.api.delete(f"/api/v1/members/{scorekeeper.pk}")

    assert "Their link has ended" in pages.get(url).text
    guest = api_as(token_on(pages.post(f"{url}/4"), table))
    assert answer(guest.get(f"{table.url}/view"))["seat"] == 4
