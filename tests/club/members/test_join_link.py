"""One link lets people ask to join and claim their names, and a manager answers them."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone

from club.common.errors import Conflict
from club.members.models import JoinRequest, User
from club.members.services import join_links
from club.members.services.clubs import ensure_manager
from club.members.tasks import forget_strangers
from harness.processes import PASSWORD
from tests.api.tables.tables import answer
from tests.club.hands.histories import steal
from tests.club.hands.store import upload
from tests.support.cast import api_as, pages_as
from tests.support.forms import forms_in

V1 = "/api/v1"
CLUB = f"{V1}/clubs/riverside"
MEMBERS = "/c/riverside/people/members"


class Door:
    """Riverside's join link, with two guests to claim and Mara to answer."""

    def __init__(self, api):
        self.api = api
        added = answer(api.post(f"{CLUB}/players", {"names": ["Eva Nová", "Jan Král"]}), 201)
        self.eva, self.jan = (each["id"] for each in added["new"])
        token = answer(api.post(f"{CLUB}/join-link"))["token"]
        self.page, self.url = f"/j/{token}", f"{V1}/join-links/{token}"

    def sign_up(self, username, address="127.0.0.1", **claim):
        body = {"username": username, "password": PASSWORD, **claim}
        return api_as().post(f"{self.url}/accounts", body, REMOTE_ADDR=address)

    def newcomer(self, username, **claim):
        """Return the new account's client, and the id of its request."""
        made = answer(self.sign_up(username, **claim), 201)
        return api_as(made["token"]), made["request"]["id"]

    def ask(self, api, **claim):
        return api.post(f"{self.url}/requests", claim)

    def approve(self, request_id, **correction):
        return self.api.post(f"{V1}/join-requests/{request_id}/approve", correction)

    def waiting(self):
        return answer(self.api.get(f"{CLUB}/join-requests"))["results"]

    def offered(self):
        return [each["name"] for each in answer(api_as().get(f"{self.url}/players"))["results"]]


@pytest.fixture
def door(manager_api):
    return Door(manager_api)


def words(response):
    return BeautifulSoup(response.text, "html.parser").get_text(" ", strip=True)


def press(client, page, route):
    """Send the page's first form to this route, and return the page that follows."""
    form = next(each for each in forms_in(client.get(page), page) if each.route == route)
    return client.post(form.url, form.data, follow=True)


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_visitor_claims_a_name_waits_and_is_let_in(door, manager, club):
    phone, mara = Client(), pages_as(manager)
    assert f'href="{door.page}/{door.eva}">Eva Nová<' in phone.get(door.page).text

    account = {"username": "evie", "password": PASSWORD}
    waiting = phone.post(f"{door.page}/{door.eva}", account, follow=True)

    assert "Waiting for a manager You have asked to join as Eva Nová" in words(waiting)
    assert "Riverside Waiting for a manager" in words(phone.get("/"))
    assert [phone.get(url).status_code for url in ("/c/riverside", CLUB)] == [404, 404]
    assert "1 request to join is waiting" in words(mara.get("/c/riverside"))

    done = press(mara, MEMBERS, "members:approve_request")

    assert "evie is a member, and plays as Eva Nová." in words(done)
    assert phone.get("/").url == "/c/riverside"
    assert "play as Eva Nová" in words(phone.get(door.page))
    assert "waiting" not in words(mara.get("/c/riverside"))
    assert door.offered() == ["Jan Král"]


def test_an_account_gives_a_new_name_and_withdraws(door, outsider):
    otto = pages_as(outsider)

    otto.post(f"{door.page}/new", {"name": " Otto  B. "})

    assert [(each["account"], each["name"]) for each in door.waiting()] == [("Otto", "Otto B.")]
    assert "Riverside Waiting" in words(otto.get("/"))
    assert "Tap your name" in words(press(otto, door.page, "members:withdraw_request"))
    assert (door.waiting(), otto.get("/").url) == ([], "/c/hilltop")


def test_a_manager_makes_copies_and_revokes_the_link(manager, manager_api):
    mara = pages_as(manager)
    assert manager_api.get(f"{CLUB}/join-link").status_code == 404

    made = press(mara, MEMBERS, "members:join_link")

    link = answer(manager_api.post(f"{CLUB}/join-link"))
    assert f'value="{link["url"]}"' in made.text
    assert "The join link as a QR code" in made.text
    assert "is revoked" in words(press(mara, MEMBERS, "members:join_link"))
    assert Client().get(link["url"]).status_code == 404
    again = answer(manager_api.post(f"{CLUB}/join-link"))
    stale = mara.post("/c/riverside/people/join-link", {"revoke": link["id"]})
    assert (stale.status_code, Client().get(again["url"]).status_code) == (404, 200)


def test_only_managers_see_the_link_and_answer(door, scorekeeper, outsider):
    asker, asked = door.newcomer("evie", player_id=door.eva)

    for api, status in ((api_as(scorekeeper), 403), (api_as(outsider), 404), (asker, 404)):
        answers = [send(f"{CLUB}/join-link") for send in (api.get, api.post, api.delete)]
        answers += [send(f"{CLUB}/join-requests") for send in (api.get, api.delete)]
        answers += [api.post(f"{V1}/join-requests/{asked}/{to}") for to in ("approve", "decline")]
        assert {each.status_code for each in answers} == {status}
    assert door.api.delete(f"{V1}/me/join-requests/{asked}").status_code == 404
    sam = pages_as(scorekeeper)
    shown = sam.get(MEMBERS).text + sam.get("/c/riverside").text
    assert [each for each in (door.page, "evie", "to join") if each in shown] == []


def test_only_unclaimed_players_whom_the_club_knows_are_offered(door, manager, member):
    upload(manager, steal(1))
    added = answer(door.api.post(f"{CLUB}/players", {"names": ["Gone", "Twin", "Mine"]}), 201)
    gone, twin, mine = (each["id"] for each in added["new"])
    answer(door.api.post(f"{V1}/players/{gone}/anonymise", {"name": "Gone"}))
    answer(door.api.post(f"{CLUB}/merges", {"player_id": twin, "into_id": door.eva}), 201)
    answer(door.api.patch(f"{V1}/players/{mine}", {"member_id": member.pk}))

    assert door.offered() == ["Eva Nová", "Jan Král"]
    for hidden in (gone, twin, mine, manager.club.players.get(name="Ann").pk, member.pk):
        assert refusal(door.sign_up("evie", player_id=hidden)) == (409, "not_offered")
        assert Client().get(f"{door.page}/{hidden}").url == door.page
    assert not User.objects.filter(username="evie").exists()


def test_no_page_search_or_refusal_gives_more_of_a_name_than_the_manager_chose(door):
    door.api.patch(CLUB, {"names_on_links": "initials"})
    phone, claim = Client(), f"{door.page}/{door.eva}"

    pages = [phone.get(door.page), phone.get(claim)]
    pages += [phone.post(claim, {"username": "evie", "password": PASSWORD}, follow=True)]

    assert door.offered() == ["E. N.", "J. K."]
    assert all("E. N." in each.text and "Nová" not in each.text for each in pages)
    assert "Nová" not in phone.get(f"{V1}/me/join-requests").text
    assert "Nobody has that name" in Client().get(f"{door.page}?name=nova").text
    assert "J. K." not in Client().get(f"{door.page}?name=e.").text
    assert door.sign_up("guesser", name="Eva Nová").status_code == 201


def test_of_two_who_claim_one_name_the_second_needs_another(door, manager):
    _, first = door.newcomer("evie", player_id=door.eva)
    _, second = door.newcomer("other", player_id=door.eva)
    mara, page = pages_as(manager), f"/c/riverside/people/requests/{second}"
    assert [(each["rivals"], each["is_plain"]) for each in door.waiting()] == [(1, False)] * 2

    assert answer(door.approve(first))["player_id"] == door.eva

    assert refusal(door.approve(second)) == (409, "claimed")
    assert "Eva Nová belongs to the account evie" in words(mara.get(page))
    assert "no longer free" in mara.post(page, {"player": door.eva}).text
    assert "Choose a player, or" in mara.post(page, {}).text
    assert not manager.club.members.filter(user__username="other").exists()
    assert "plays as Eva B." in words(mara.post(page, {"name": "Eva B."}, follow=True))


def test_a_typed_name_takes_no_player_until_the_manager_says_so(door, manager):
    _, asked = door.newcomer("Eva Nová", name="eva nová")

    problem = answer(door.approve(asked), 409)

    assert (problem["code"], problem["player_id"]) == ("taken", door.eva)
    assert door.waiting()[0]["namesake"]["id"] == door.eva
    assert door.approve(asked, player_id=door.eva, name="Both").status_code == 400
    page = f"/c/riverside/people/requests/{asked}"
    assert "plays as Eva Nová" in words(press(pages_as(manager), page, "members:approve_request"))


def test_a_claim_follows_a_merge(door):
    _, asked = door.newcomer("evie", player_id=door.eva)

    answer(door.api.post(f"{CLUB}/merges", {"player_id": door.eva, "into_id": door.jan}), 201)

    assert door.waiting()[0]["player"]["id"] == answer(door.approve(asked))["player_id"] == door.jan


def test_a_deleted_or_anonymised_player_leaves_the_request_without_a_name(door, manager):
    claims = [{"player_id": door.jan}, {"player_id": door.eva}, {"name": "EVA NOVÁ"}]
    asked = [door.newcomer(f"asker{at}", **claim)[1] for at, claim in enumerate(claims)]

    door.api.delete(f"{V1}/players/{door.jan}")
    answer(door.api.post(f"{V1}/players/{door.eva}/anonymise", {"name": "Eva Nová"}))

    assert [(each["player"], each["name"]) for each in door.waiting()] == [(None, "")] * 3
    assert {refusal(door.approve(each)) for each in asked} == {(409, "player_gone")}
    assert "deleted or anonymised" in pages_as(manager).get(MEMBERS).text
    assert answer(door.approve(asked[0], name="Jan"))["role"] == "member"


def test_a_member_claims_a_name_and_keeps_their_role(door, scorekeeper_api):
    asked = answer(door.ask(scorekeeper_api, player_id=door.jan), 201)

    member = answer(door.approve(asked["id"]))

    assert (member["role"], member["player_id"]) == ("scorekeeper", door.jan)
    assert refusal(door.ask(scorekeeper_api, player_id=door.eva)) == (409, "has_player")


def test_a_removed_member_returns_to_their_own_player_without_their_role(door, scorekeeper):
    sam, api = pages_as(scorekeeper), api_as(scorekeeper)
    answer(door.api.patch(f"{V1}/players/{door.jan}", {"member_id": scorekeeper.pk}))
    door.api.delete(f"{V1}/members/{scorekeeper.pk}")
    assert "You played here as Jan Král" in words(sam.get(door.page))
    assert refusal(door.ask(api, player_id=door.eva)) == (409, "has_player")

    sam.post(f"{door.page}/{door.jan}")

    (asked,) = door.waiting()
    assert asked["removed_at"]
    assert api.get(CLUB).status_code == 404
    back = answer(door.approve(asked["id"]))
    assert (back["id"], back["role"], back["player_id"]) == (
        str(scorekeeper.pk),
        "member",
        door.jan,
    )


def test_a_request_ends_when_its_maker_is_removed_or_invited(door, member, member_api):
    answer(door.ask(member_api, player_id=door.jan), 201)
    evie, _ = door.newcomer("evie", player_id=door.eva)

    door.api.delete(f"{V1}/members/{member.pk}")
    invitation = answer(door.api.post(f"{CLUB}/invites", {"player_id": door.eva}), 201)
    answer(evie.post(f"{V1}/me/clubs", {"url": invitation["url"]}), 201)

    assert door.waiting() == []


def test_requests_outlive_the_link(door):
    evie, asked = door.newcomer("evie", player_id=door.eva)

    assert door.api.delete(f"{CLUB}/join-link").status_code == 204

    late = [evie.get(door.url), door.ask(evie, name="Eve"), door.sign_up("late", name="Late")]
    assert {each.status_code for each in late} == {404}
    assert [door.approve(asked).status_code for _ in range(2)] == [200, 404]


def test_asking_twice_is_one_request_and_a_changed_one_cannot_be_approved_unseen(door):
    evie, asked = door.newcomer("evie", player_id=door.eva)

    assert answer(door.ask(evie, player_id=door.eva), 201)["id"] == asked
    changed = answer(door.ask(evie, player_id=door.jan), 201)["id"]

    assert [each["id"] for each in door.waiting()] == [changed]
    assert door.approve(asked).status_code == 404


def test_bad_input_leaves_no_account_and_no_request(door):
    bad = [{}, {"name": "Eve", "player_id": door.eva}, {"name": "\u200b"}, {"name": "E\x07"}]

    assert {door.sign_up("evie", **claim).status_code for claim in bad} == {400}
    assert answer(door.sign_up("evie", name="Eve", password="short"), 400)["field"] == "password"
    assert refusal(door.sign_up("MARA", name="Eve")) == (409, "taken")
    assert (User.objects.count(), door.waiting()) == (1, [])


def test_a_full_queue_takes_nobody_new_until_it_is_declined(door, monkeypatch):
    monkeypatch.setattr(join_links, "MAX_WAITING", 2)
    (first, _), _ = (door.newcomer(name, name=name) for name in ("one", "two"))

    assert refusal(door.sign_up("three", name="Three")) == (409, "too_many_waiting")
    assert door.ask(first, name="Changed").status_code == 201
    assert door.api.delete(f"{CLUB}/join-requests").status_code == 204
    assert door.sign_up("three", name="Three").status_code == 201


def test_answers_are_limited_by_address_and_by_link(door, monkeypatch, outsider):
    monkeypatch.setattr("club.common.rate_limits.time", type("Still", (), {"time": lambda: 0}))
    monkeypatch.setattr(join_links.FROM_AN_ADDRESS, "most", 1)
    monkeypatch.setattr(join_links.THROUGH_A_LINK, "most", 2)
    addresses = [f"127.0.0.{last}" for last in (1, 1, 2, 3)]

    got = [door.sign_up(f"n{at}", each, name="N").status_code for at, each in enumerate(addresses)]

    assert got == [201, 429, 201, 429]
    page = pages_as(outsider).post(f"{door.page}/new", {"name": "Otto"})
    assert (page.status_code, "Try again" in page.text) == (429, True)
    assert len(door.waiting()) == 2


def test_a_declined_stranger_is_told_and_gains_nothing(door):
    api, asked = door.newcomer("evie", player_id=door.eva)
    phone = Client()
    phone.force_login(User.objects.get(username="evie"))

    assert door.api.post(f"{V1}/join-requests/{asked}/decline").status_code == 204

    assert door.approve(asked).status_code == api.get(CLUB).status_code == 404
    assert "A manager declined your request" in phone.get("/").text
    assert "Open a new club" not in phone.get("/").text + phone.get("/account").text
    for route in ("clubs", "tokens"):
        assert refusal(api.post(f"{V1}/{route}", {"name": "Mine"})) == (403, "not_approved")
    for page in ("/clubs/new", "/account"):
        assert phone.post(page, {"name": "Mine"}).status_code == 403
    with pytest.raises(Conflict, match="through a join link"):
        ensure_manager(slug="riverside", username="Evie")

    answer(door.approve(answer(door.ask(api, name="Evie"), 201)["id"]))

    assert api.post(f"{V1}/clubs", {"name": "Mine"}).status_code == 201


def test_strangers_are_forgotten_a_month_after_they_were_declined(door, outsider_api):
    asked = {name: door.newcomer(name, name=name)[1] for name in ("old", "new", "waits", "in")}
    answer(door.approve(asked["in"]))
    answer(door.ask(outsider_api, name="Otto"), 201)
    now, month = timezone.now(), timedelta(days=30, minutes=1)
    User.objects.update(created_at=now - month)
    JoinRequest.objects.filter(name__in=["old", "Otto"]).update(declined_at=now - month)
    JoinRequest.objects.filter(name="new").update(declined_at=now - timedelta(days=29))

    forget_strangers(starting=False)

    assert {str(each) for each in User.objects.all()} == {"Mara", "Otto", "new", "waits", "in"}
    assert {each.name for each in JoinRequest.objects.all()} == {"new", "waits"}


def test_a_request_is_in_its_makers_own_data(door):
    api, _ = door.newcomer("evie", name="Evie N.")

    with ZipFile(io.BytesIO(b"".join(api.get(f"{V1}/me/data")))) as archive:
        assert archive.namelist() == ["account.json"]
        (asked,) = json.loads(archive.read("account.json"))["join_requests"]

    assert (asked["club_name"], asked["name"]) == ("Riverside", "Evie N.")
