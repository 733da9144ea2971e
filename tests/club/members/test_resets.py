"""A reset link opens a whole account, so who may make one is narrow, and its use shows."""

import pytest
from django.test import Client

from club.common.caller import Caller
from club.common.errors import Refused
from club.common.roles import Role
from club.members.services.accounts import create_token, create_user
from club.members.services.clubs import add_member, change_role, remove_member
from club.members.services.links import issue_member_reset_link, issue_reset_link
from tests.support.cast import api_as, pages_as

NEW = {"password": "a brand new one"}


def is_reset(member):
    member.user.refresh_from_db()
    return member.user.check_password(NEW["password"])


def test_a_managers_link_sets_the_password_once(manager, member, client):
    page = pages_as(manager).post(f"/c/riverside/people/members/{member.pk}/reset")

    client.post(page.context["url"], NEW)

    assert is_reset(member)
    assert client.get("/account").context["user"] == member.user
    assert Client().get(page.context["url"]).status_code == 404


def test_a_reset_ends_sessions_and_tokens_and_is_seen_by_all(
    as_manager, member, scorekeeper, client
):
    pages, api = pages_as(member), api_as(member)

    client.post(issue_member_reset_link(as_manager, member=member), NEW)

    assert (pages.get("/account").status_code, api.get("/api/v1/me").status_code) == (302, 401)
    assert "A link from Mara set your password" in client.get("/account").text
    assert "by a link from Mara" in pages_as(scorekeeper).get("/c/riverside/people/members").text


def test_a_first_password_keeps_the_token_from_init(db, client):
    user = create_user(username="Ida")
    _, secret = create_token(user=user, name="burncard init")

    assert client.post(issue_reset_link(user=user), NEW).status_code == 302
    assert api_as(secret).get("/api/v1/me").status_code == 200


def test_a_newer_link_replaces_the_older(as_manager, member, client):
    older, newer = (issue_member_reset_link(as_manager, member=member) for _ in range(2))

    assert (client.get(older).status_code, client.get(newer).status_code) == (404, 200)


@pytest.mark.parametrize("has_left", [False, True])
def test_a_manager_cannot_open_an_account_that_reaches_another_club(
    as_manager, member, outsider, client, has_left
):
    elsewhere = add_member(club=outsider.club, user=member.user)
    if has_left:
        remove_member(Caller(user=elsewhere.user), member=elsewhere)

    with pytest.raises(Refused) as refusal:
        issue_member_reset_link(as_manager, member=member)

    assert refusal.value.code == "in_another_club"
    client.post(issue_reset_link(user=member.user), NEW)
    assert is_reset(member)


def test_a_link_kept_in_hand_fails_once_the_member_joins_another_club(
    as_manager, member, outsider, client
):
    path = issue_member_reset_link(as_manager, member=member)
    add_member(club=outsider.club, user=member.user)

    assert "another club" in client.post(path, NEW).text
    assert not is_reset(member)


def test_a_link_dies_with_its_makers_rank(manager, member, scorekeeper, client, as_manager):
    path = issue_member_reset_link(as_manager, member=member)
    change_role(as_manager, member=scorekeeper, role=Role.MANAGER)
    change_role(as_manager, member=manager, role=Role.MEMBER)

    assert client.post(path, NEW).status_code == 404


def test_a_member_can_shut_managers_out(as_manager, manager_api, member, client):
    earlier = issue_member_reset_link(as_manager, member=member)

    pages_as(member).post("/account/resets", {})

    refusal = manager_api.post(f"/api/v1/members/{member.pk}/reset-link")
    assert (refusal.status_code, refusal.json()["code"]) == (422, "reset_turned_off")
    client.post(earlier, NEW)
    assert not is_reset(member)
