"""Making limited tokens, and what each limit allows."""

from datetime import timedelta

import pytest
from django.utils import timezone

from club.members.services.clubs import add_member
from tests.api.document.world import CLUB, V1
from tests.api.tables.tables import Table, answer, refusal
from tests.club.hands import histories
from tests.club.hands.store import upload
from tests.support.cast import api_as, pages_as

LATER = "2090-01-01T00:00:00Z"
LIMITS = ("scope", "cards", "club", "expires_at")


def made(api, **limits):
    return api_as(answer(api.post(f"{V1}/tokens", {"name": "Bot", **limits}), 201)["token"])


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ({}, ["write", True, None, None]),
        ({"scope": "read"}, ["read", False, None, None]),
        ({"scope": "read", "cards": True, "club": None}, ["read", True, None, None]),
        ({"club": "riverside", "expires_at": LATER}, ["write", True, "riverside", LATER]),
    ],
)
def test_a_token_is_told_its_limits(member_api, asked, given):
    own = answer(made(member_api, **asked).get(f"{V1}/me"))["token"]

    assert [own[name] for name in LIMITS] == given
    assert answer(member_api.get(f"{V1}/tokens"))["results"][-1] == own


@pytest.mark.parametrize(
    "asked",
    [
        {"club": "hilltop"},
        {"club": ""},
        {"scope": "all"},
        {"cards": False},
        {"expires_at": "2020-01-01T00:00:00Z"},
    ],
)
def test_a_limit_that_cannot_hold_is_refused(member_api, outsider, asked):
    refused = answer(member_api.post(f"{V1}/tokens", {"name": "Bot", **asked}), 400)

    assert [refused["field"]] == list(asked)


def test_an_expired_token_says_so_and_its_use_is_not_noted(member):
    api = api_as(member, expires_at=timezone.now())

    assert refusal(api.get(CLUB)) == (401, "token_expired")
    assert member.user.tokens.get().last_used_at is None


@pytest.mark.parametrize("limit", [{"club": "riverside"}, {"expires_at": LATER}])
def test_a_limited_token_runs_its_club_but_lets_nobody_in(manager, member, manager_api, limit):
    link = answer(manager_api.post(f"{CLUB}/join-link"))["token"]
    newcomer = {"username": "Nina", "name": "Nina", "password": "a long enough one"}
    asked = answer(api_as().post(f"{V1}/join-links/{link}/accounts", newcomer), 201)["request"]
    api = made(manager_api, **limit)

    table = Table(api)
    assert table.deal()["status"] == "playing"
    refused = [
        api.post(f"{table.url}/seats/1/token"),
        api.post(f"{V1}/tokens", {"name": "Wider"}),
        api.get(f"{V1}/tokens"),
        api.get(f"{V1}/me/data"),
        api.patch(f"{V1}/me", {"name": "Marion"}),
        api.post(f"{V1}/clubs", {"name": "New"}),
        api.post(f"{CLUB}/invites", {}),
        api.get(f"{CLUB}/join-link"),
        api.post(f"{CLUB}/join-link"),
        api.post(f"{V1}/join-requests/{asked['id']}/approve", {}),
        api.post(f"{V1}/members/{manager.pk}/reset-link"),
        api.patch(f"{V1}/members/{member.pk}", {"role": "manager"}),
    ]
    assert [refusal(each) for each in refused] == [(403, "limited_token")] * len(refused)
    assert api.delete(f"{CLUB}/join-link").status_code == 204


def test_a_managers_read_token_cannot_preview_anonymising_another_player(manager, manager_api):
    preview = f"{V1}/players/{manager.club.players.create(name='Eva').pk}/anonymise"

    assert manager_api.get(preview).status_code == 200
    assert made(manager_api, scope="read").get(preview).status_code == 403


def test_a_clubs_token_lists_that_club_alone(member, outsider):
    add_member(club=outsider.club, user=member.user)
    api = api_as(member, club=member.club)

    assert [each["slug"] for each in answer(api.get(f"{V1}/me"))["clubs"]] == ["riverside"]
    assert [each["slug"] for each in answer(api.get(f"{V1}/clubs"))["results"]] == ["riverside"]


@pytest.mark.parametrize("cards", [True, False])
def test_a_read_token_finds_and_counts_unshown_cards_only_if_asked_for(member, member_api, cards):
    own = upload(member, histories.steal(1, dealt="Ann [Th 6h]"))
    ann = member.club.players.get(name="Ann")
    api = made(member_api, scope="read", cards=cards)

    found = answer(api.get(f"{CLUB}/hands?cards=T6s"))["results"]
    grid = answer(api.get(f"{V1}/players/{ann.pk}/stats/starting-hands"))["results"]
    original = api.get(f"{V1}/imports/{own.public_id}/files/0")

    assert len(found) == sum(cell["hands"] for cell in grid) == cards
    assert original.status_code == (200 if cards else 403)


def test_the_account_page_makes_a_limited_token_and_says_what_it_may(member):
    pages = pages_as(member)
    form = {"name": "Notifier", "access": "read", "club": "riverside", "days": 30}

    page = pages.post("/account", form).text

    token = member.user.tokens.get()
    assert (token.scope, token.cards, token.club) == ("read", False, member.club)
    assert timedelta(29) < token.expires_at - timezone.now() < timedelta(30)
    assert "Only reads, without your cards, in Riverside, until" in page
    member.user.tokens.update(expires_at=timezone.now())
    assert "Expired" in pages.get("/account").text
