"""Managers see every link to the club's data in one list, and revoke any of them."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Forbidden
from club.common.links import KINDS
from club.hands.models import Hand, Night, ShareLink
from club.leagues.models import Season
from club.members.models import Link
from club.members.selectors.club_links import links_of
from club.members.services.clubs import update_club
from club.members.services.links import issue_reset_link
from tests.api.leagues.league import League
from tests.api.tables.tables import Table, answer
from tests.club.hands.histories import steal
from tests.club.hands.store import upload
from tests.support.cast import api_as, pages_as

V1 = "/api/v1"
PAGE = "/c/riverside/links"
LIST = f"{V1}/clubs/riverside/links"


def share(member, **choices):
    if not Hand.objects.exists():
        upload(member, steal(1))
    url = f"{V1}/hands/{Hand.objects.get().public_id}/links"
    return answer(api_as(member).post(url, choices), 201)["url"]


def listed(api, query=""):
    return answer(api.get(f"{LIST}?{query}"))["results"]


@pytest.fixture
def table(scorekeeper_api):
    return Table(scorekeeper_api, stacks=[None])


@pytest.fixture
def secrets(manager_api, member, table):
    """One link of every kind: a seat's token, and the addresses of the rest."""
    made = {
        "invitation": f"{V1}/clubs/riverside/invites",
        "password_reset": f"{V1}/members/{member.pk}/reset-link",
        "join": f"{V1}/clubs/riverside/join-link",
        "standings": f"{League(manager_api, name='Spring').url}/link",
        "plans": f"{V1}/clubs/riverside/plans-link",
        "display": f"{League(manager_api, name='Summer').start(name='Turbo').url}/display",
        "night": f"{V1}/nights/{Night.objects.get().pk}/link",
        "play": f"{table.url}/open-link",
    }
    urls = {kind: manager_api.post(url, {}).json()["url"] for kind, url in made.items()}
    return urls | {"hand": share(member, with_cards=True), "seat": table.tokens[1]}


def working(secrets, table):
    def opens(kind, secret):
        return api_as(secret).get(table.url) if kind == "seat" else Client().get(secret)

    return {kind for kind, secret in secrets.items() if opens(kind, secret).status_code == 200}


def test_each_link_says_what_it_opens_who_made_it_and_when(secrets, manager_api, manager):
    links = listed(manager_api)

    assert secrets.keys() == KINDS.keys()
    assert [(each["kind"], each["made_by"], each["shows_cards"]) for each in links] == [
        ("invitation", "Mara", False),
        ("password_reset", "Mara", True),
        ("join", "Mara", False),
        ("standings", "Mara", False),
        ("plans", "Mara", False),
        ("display", "Mara", False),
        ("night", "Mara", False),
        ("hand", "Mel", True),
        ("play", "Mara", False),
        ("seat", "Sam", True),
    ]
    page = pages_as(manager).get(PAGE).text
    subjects = (
        "as a member",
        "Mel",
        "to join",
        "Spring",
        "planned nights",
        "Turbo",
        "The night of ",
        "Hand 1 ",
        "to play at Kitchen",
        "Ann at Kitchen",
    )
    for link, subject in zip(links, subjects, strict=True):
        assert subject in link["opens"]
        assert link["opens"] in page
        assert timezone.now() - datetime.fromisoformat(link["created_at"]) < timedelta(minutes=1)
        assert pages_as(manager).get(link["subject_url"]).status_code == 200


def test_the_list_holds_no_address_and_no_token(secrets, manager_api, manager):
    shown = manager_api.get(LIST).text + pages_as(manager).get(PAGE).text

    assert [each for each in secrets.values() if each.rpartition("/")[2] in shown] == []


def test_revoking_ends_that_link_and_no_other(secrets, table, manager_api):
    left = set(secrets)
    for link in listed(manager_api):
        assert working(secrets, table) == left

        assert manager_api.delete(f"{LIST}/{link['id']}").status_code == 204

        left.remove(link["kind"])
        assert manager_api.delete(f"{LIST}/{link['id']}").status_code == 404
    assert (working(secrets, table), listed(manager_api)) == (set(), [])


def test_the_page_asks_first_and_says_what_was_done(secrets, table, manager):
    client = pages_as(manager)
    assert f'href="{PAGE}"' in client.get("/c/riverside").text
    asking = re.findall(r'action="([^"]+)" data-confirm="Revoke', client.get(PAGE).text)

    for url in asking:
        assert "The link is revoked: " in client.post(url, follow=True).text

    assert working(secrets, table) == set()
    assert "<h2 id=" not in client.get(PAGE).text, "a kind with no link has no card"
    assert "There is no such link" in client.post(asking[0]).text


def test_only_the_clubs_managers_list_and_revoke(
    member, secrets, table, manager, scorekeeper, outsider
):
    link_id = listed(api_as(manager))[-1]["id"]

    for who, status in ((scorekeeper, 403), (outsider, 404)):
        api, pages = api_as(who), pages_as(who)
        answers = [api.get(LIST), api.delete(f"{LIST}/{link_id}")]
        answers += [pages.get(PAGE), pages.post(f"{PAGE}/{link_id}/revoke")]
        assert {each.status_code for each in answers} == {status}
    own = f"{V1}/clubs/hilltop/links"
    assert answer(api_as(outsider).get(own))["results"] == []
    assert api_as(outsider).delete(f"{own}/{link_id}").status_code == 404
    for kind, (link,) in links_of(Caller(user=manager.user), manager.club):
        # A scorekeeper makes the links of a night, and so may end them.
        who = member if kind.key in ("plans", "display", "night", "play") else scorekeeper
        with pytest.raises(Forbidden):
            link.revoke(caller=Caller(user=who.user))
    assert working(secrets, table) == set(secrets)


def test_an_old_list_cannot_revoke_a_link_that_was_made_since(secrets, table, manager_api):
    old = [each for each in listed(manager_api) if each["kind"] in ("standings", "seat")]
    season = f"{V1}/seasons/{Season.objects.get(name='Spring').pk}/link"
    manager_api.delete(season)
    secrets["standings"] = answer(manager_api.post(season))["url"]
    secrets["seat"] = table.api.post(f"{table.url}/seats/1/token").json()["token"]

    assert [manager_api.delete(f"{LIST}/{each['id']}").status_code for each in old] == [404, 404]
    assert working(secrets, table) == set(secrets)
    assert listed(manager_api, "kind=seat")[0]["created_at"] > old[1]["created_at"]


def test_a_guest_keeps_the_seat_and_can_be_given_a_new_token(table, manager_api):
    before = answer(manager_api.get(table.url))["seats"]

    manager_api.delete(f"{LIST}/{listed(manager_api)[0]['id']}")

    assert answer(manager_api.get(table.url))["seats"] == before
    token = table.api.post(f"{table.url}/seats/1/token").json()["token"]
    assert working({"seat": token}, table) == {"seat"}


def test_a_guest_who_left_is_listed_since_the_token_still_reads_hands(table, manager_api):
    table.api.delete(f"{table.url}/seats/1")

    assert [each["opens"] for each in listed(manager_api)] == ["The past hands of Ann at Kitchen"]


def test_what_is_dead_or_not_the_clubs_to_end_is_left_out(manager_api, member, scorekeeper):
    share(member)
    member.removed_at = timezone.now()
    member.save()
    manager_api.post(f"{V1}/clubs/riverside/invites", {})
    Link.objects.update(expires_at=timezone.now())
    issue_reset_link(user=scorekeeper.user)
    answer(manager_api.post(f"{Table(manager_api, stacks=[]).url}/seats", {"seat": 1}), 201)

    assert listed(manager_api) == []


def test_a_standings_link_of_unknown_origin_is_listed(manager, manager_api):
    League(manager_api)
    Season.objects.update(link_token="old")

    assert [(each["made_by"], each["created_at"]) for each in listed(manager_api)] == [(None, None)]
    assert "was not recorded" in pages_as(manager).get(PAGE).text


def test_times_are_the_clubs_own(manager):
    update_club(Caller(user=manager.user), club=manager.club, time_zone="Europe/Prague")
    share(manager)
    ShareLink.objects.update(made_at=datetime(2026, 3, 4, 23, 30, tzinfo=UTC))

    assert "Made by Mara on 5 Mar 2026, 00:30" in pages_as(manager).get(PAGE).text


def test_a_long_list_is_cut_short_and_opens_by_kind(manager, manager_api):
    for _ in range(11):
        share(manager)
    client = pages_as(manager)

    short, whole = client.get(PAGE).text, client.get(f"{PAGE}?kind=hand").text

    assert (short.count(">Revoke<"), whole.count(">Revoke<")) == (10, 11)
    assert 'href="?kind=hand">All 11' in short
    assert client.post(re.search(r'action="(/c/[^"]+)"', whole)[1]).url == f"{PAGE}?kind=hand"


def test_an_unknown_kind_is_refused_with_the_known_ones(manager_api):
    problem = answer(manager_api.get(f"{LIST}?kind=table"), 400)

    assert (problem["field"], "invitation" in problem["detail"]) == ("kind", True)
