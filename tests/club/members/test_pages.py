"""The pages for a club and its people, without a browser."""

import pytest
from django.test import Client

from club.common.caller import Caller
from club.common.roles import Role
from club.members.models import Link, User
from club.members.services.accounts import create_token, create_user
from club.members.services.clubs import add_member, update_club
from club.members.services.links import invite
from club.members.services.merges import merge_players
from club.members.services.players import SiteName, player_named, player_of, resolve_players
from club.members.services.roster import add_alias
from club.members.urls import urlpatterns
from harness.processes import PASSWORD
from tests.club.hands.store import store
from tests.poker.play import record
from tests.support.cast import api_as, pages_as

pytestmark = pytest.mark.once

PEOPLE = "/c/riverside/people"
SETTINGS = {
    "name": "Riverside",
    "time_zone": "Europe/Prague",
    "day_ends_at": 4,
    "currency": "beans",
    "chip_set": "dark blue: 10\r\nwhite 0.50\r\n\r\nplaque = 1,000",
    "is_public": "on",
}


def grow(manager, name):
    """One more of everything that these pages list. Returns the ids."""
    as_manager = Caller(user=manager.user)
    club = manager.club
    member = add_member(club=club, user=create_user(username=f"{name} member"))
    own = player_of(member=member)
    guest, twin = (player_named(club=club, name=f"{name} {kind}") for kind in ("guest", "twin"))
    resolve_players(club=club, names=[SiteName("PokerStars", f"{name}99")])
    create_token(user=manager.user, name=name)
    return {
        "member_id": member.pk,
        "player_id": guest.pk,
        "alias_id": add_alias(as_manager, player=own, site="GGPoker", name=name).pk,
        "merge_id": merge_players(as_manager, player=twin, into=own).pk,
        "invite_id": invite(as_manager, club=manager.club, player=guest)[0].pk,
    }


def test_the_front_page_lists_what_the_viewer_may_see(member, outsider, client):
    assert pages_as(member).get("/").url == "/c/riverside"
    assert "Hilltop" not in pages_as(member).get("/?all").text
    update_club(Caller(user=outsider.user), club=outsider.club, is_public=True)

    front = client.get("/").text
    assert ("Hilltop" in front, "Riverside" in front) == (True, False)


def test_a_new_club_gets_an_address_of_its_own(member):
    pages = pages_as(member)

    assert pages.post("/clubs/new", {"name": "Riverside"}).url == "/c/riverside-2"
    assert pages.post("/clubs/new", {"name": "♠♠"}).url == "/c/club"
    assert pages.get("/c/riverside-2/settings").status_code == 200


def test_settings_are_saved_and_shown_again(club, manager, client):
    pages = pages_as(manager)

    assert pages.post("/c/riverside/settings", SETTINGS).status_code == 302

    club.refresh_from_db()
    assert (club.time_zone, club.day_ends_at, club.currency) == ("Europe/Prague", 4, "beans")
    assert "white 0.50\ndark blue 10\nplaque 1000" in pages.get("/c/riverside/settings").text
    assert client.get("/c/riverside").status_code == 200


@pytest.mark.parametrize("chips", ["red", "5", "red 0", "red 5\nRED 10", "red 0.001", "red -5"])
def test_a_bad_chip_set_changes_nothing(club, manager, chips):
    response = pages_as(manager).post("/c/riverside/settings", SETTINGS | {"chip_set": chips})

    assert list(response.context["form"].errors) == ["chip_set"]
    club.refresh_from_db()
    assert not club.is_public


def test_settings_sent_without_the_choice_of_names_keep_it(club, manager, as_manager):
    update_club(as_manager, club=club, names_on_links="initials")

    pages_as(manager).post("/c/riverside/settings", SETTINGS)

    club.refresh_from_db()
    assert (club.currency, club.names_on_links) == ("beans", "initials")


def test_a_newcomer_claims_their_player_by_link(club, manager, client):
    eva = player_named(club=club, name="Eva")
    url = pages_as(manager).post(f"{PEOPLE}/{eva.pk}/invite").context["url"]

    taken = client.post(url, {"username": "mara", "password": PASSWORD})
    joined = client.post(url, {"username": "Evie", "password": PASSWORD})

    assert "username" in taken.context["form"].errors
    assert joined.url == "/c/riverside"
    eva.refresh_from_db()
    assert (str(eva.member), eva.member.role) == ("Evie", Role.MEMBER)
    assert Client().post(url, {"username": "Eve", "password": PASSWORD}).status_code == 404
    assert not User.objects.filter(username="Eve").exists()


def test_a_member_with_a_player_cannot_claim_a_second(club, manager, member, as_manager):
    player_of(member=member)
    _, path = invite(as_manager, club=manager.club, player=player_named(club=club, name="Eva"))

    assert "plays here as Mel already" in pages_as(member).post(path, follow=True).text
    assert Link.objects.exists()


def test_a_removed_member_is_shut_out_and_their_results_stay(
    club, manager, member, manager_api, as_manager
):
    add_alias(as_manager, player=player_of(member=member), site="?", name="p2")
    store(manager, record("p3 f, p1 f"))
    pages, api = pages_as(member), api_as(member)

    pages_as(manager).post(f"{PEOPLE}/members/{member.pk}/remove")

    assert pages.get(PEOPLE).status_code == 404
    assert api.get("/api/v1/clubs/riverside/hands").status_code == 404
    rows = manager_api.get("/api/v1/clubs/riverside/stats").json()["results"]
    assert {row["player"]: row["net"] for row in rows}["Mel"] == 5
    pages.post(invite(as_manager, club=manager.club)[1])
    assert api.get("/api/v1/me").json()["clubs"][0]["player_id"] == str(player_of(member=member).pk)


def test_the_last_manager_can_neither_step_down_nor_leave(manager):
    pages, url = pages_as(manager), f"{PEOPLE}/members/{manager.pk}"

    assert "needs a manager" in pages.post(url, {"role": "member"}).text
    assert "needs a manager" in pages.post(f"{url}/remove", follow=True).text


def test_the_player_page_renames_links_and_gives_aliases(club, manager):
    eva, pages = player_named(club=club, name="Eva"), pages_as(manager)
    url = f"{PEOPLE}/{eva.pk}"

    pages.post(url, {"rename": "", "name": "<b>=1+1"})
    pages.post(url, {"alias": "", "site": "PokerStars", "name": "<i>"})
    pages.post(url, {"claim": "", "member": manager.pk})

    assert player_of(member=manager) == eva
    for shown in (pages.get(url).text, pages.get(PEOPLE).text):
        assert ("&lt;b&gt;=1+1" in shown, "&lt;i&gt;" in shown) == (True, True)
        assert ("<b>" in shown, "<i>" in shown) == (False, False)
    pages.post(f"{url}/release")
    pages.post(f"{PEOPLE}/aliases/{eva.aliases.get().pk}/remove")
    assert club.players.filter(member=None, aliases=None).get() == eva


def test_a_player_is_found_by_any_of_their_names(club, member, as_manager):
    add_alias(
        as_manager, player=player_named(club=club, name="Jan Dvořák"), site="GGPoker", name="shark"
    )
    player_named(club=club, name="Eva")

    for sought in ("DVORAK", "shar"):
        rows = pages_as(member).get(PEOPLE, {"name": sought}).context["page"].items
        assert [(player.name, names) for player, names in rows] == [("Jan Dvořák", ["shark"])]


def test_a_visitor_sees_names_but_no_alias_or_account(club, as_manager, client):
    add_alias(
        as_manager, player=player_named(club=club, name="Eva"), site="PokerStars", name="shark"
    )
    update_club(as_manager, club=club, is_public=True)

    page = client.get(PEOPLE).text

    assert ("Eva" in page, "shark" in page) == (True, False)
    assert client.get(f"{PEOPLE}/members").url.startswith("/login")


def test_only_a_manager_changes_people(manager, member, outsider):
    asked = manager.club.join_requests.create(user=create_user(username="Nina"), name="Nina")
    ids = grow(manager, "Eva") | {"slug": "riverside", "request_id": asked.pk}
    routes = [f"/c/riverside/{each.pattern}" for each in urlpatterns[-1].url_patterns]
    urls = [route.replace("<uuid:", "{").replace(">", "}").format_map(ids) for route in routes]
    form = {"names": "Jan", "role": "manager"}

    for url in [*urls, "/c/riverside/settings"]:
        assert pages_as(member).post(url, form).status_code == 403, url
        assert pages_as(outsider).post(url, form).status_code == 404, url
        # A manager of another club gets no further by naming their own club.
        if url.count("-") == 4:
            elsewhere = url.replace("riverside", "hilltop")
            assert pages_as(outsider).post(elsewhere, form).status_code == 404, url


def test_a_nul_in_a_form_is_refused(manager):
    assert pages_as(manager).post(PEOPLE, {"names": "a\x00"}).status_code == 400


@pytest.mark.parametrize(
    "url",
    [
        *("/?all", "/account", "/c/riverside", PEOPLE),
        *(f"{PEOPLE}/{page}" for page in ("members", "unmatched", "{player_id}")),
        *("/api/v1/me", "/api/v1/tokens", "/api/v1/clubs"),
        *(
            f"/api/v1/clubs/riverside/{route}"
            for route in ("members", "players", "unmatched", "invites", "merges")
        ),
    ],
)
def test_a_list_takes_as_many_queries_however_long(manager, url, django_assert_max_num_queries):
    pages, counts = pages_as(manager), []
    for names in (["Eva"], ["Jan", "Tom", "Ida"]):
        *_, ids = (grow(manager, name) for name in names)
        with django_assert_max_num_queries(100) as queries:
            assert pages.get(url.format_map(ids)).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]
