"""Logging in, the first manager, and a member's own account."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from club.members.models import ApiToken, Club, Link, LoginAttempt
from club.members.services import logins
from club.members.services.links import issue_setup_link
from harness.processes import PASSWORD
from tests.support.cast import api_as, pages_as

FIRST = {"username": "Mara", "password": PASSWORD, "name": "Žižkov Aces"}


def log_in(name="Mara", password=PASSWORD, address="10.0.0.1", url="/login"):
    return Client().post(url, {"username": name, "password": password}, REMOTE_ADDR=address)


def test_the_first_manager_comes_by_a_link_that_works_once(db, client):
    path, spare = issue_setup_link(), issue_setup_link()

    response = client.post(path, FIRST | {"time_zone": "Europe/Prague"})

    assert response.url == "/c/zizkov-aces"
    assert client.get("/c/zizkov-aces/settings").status_code == 200
    assert Club.objects.get().time_zone == "Europe/Prague"
    assert Client().get(path).status_code == 404
    assert Client().post(spare, FIRST | {"username": "Eve"}).status_code == 404
    assert issue_setup_link() is None


@pytest.mark.parametrize("password", ["short", "password123"])
def test_a_weak_password_is_refused_and_keeps_the_link(db, client, password):
    path = issue_setup_link()

    assert "password" in client.post(path, FIRST | {"password": password}).context["form"].errors
    assert client.post(path, FIRST).status_code == 302


def test_a_link_expires(db, client):
    path = issue_setup_link()
    Link.objects.update(expires_at=timezone.now())

    assert client.get(path).status_code == 404


def test_a_name_is_matched_whatever_its_case(club):
    assert log_in(" mARA ").status_code == 302


def test_a_wrong_name_and_a_wrong_password_look_alike(club):
    answers = [log_in("Nobody"), log_in(password="wrong")]

    assert {answer.context["form"].non_field_errors()[0] for answer in answers} == {
        "That name and password do not match."
    }


@pytest.mark.parametrize(
    ("target", "landing"),
    [("/account", "/account"), ("//evil.test", "/"), ("https://evil.test", "/"), ("/\\evil", "/")],
)
def test_a_login_leads_only_to_this_site(club, target, landing):
    assert log_in(url=f"/login?next={target}").url == landing


def test_ten_wrong_passwords_stop_that_address_for_a_while(club):
    assert {log_in(password="wrong").status_code for _ in range(10)} == {200}

    assert log_in().status_code == 429
    assert log_in(address="10.0.0.2").status_code == 302
    LoginAttempt.objects.update(made_at=timezone.now() - timedelta(minutes=15, seconds=1))
    assert log_in().status_code == 302


def test_guessing_is_limited_across_names_and_across_addresses(club, monkeypatch):
    monkeypatch.setattr(logins, "TRIES_FROM_AN_ADDRESS", 3)
    monkeypatch.setattr(logins, "TRIES_AT_A_NAME", 3)

    across_names = [log_in(f"Name {n}").status_code for n in range(4)]
    across_addresses = [log_in(password="x", address=f"10.1.0.{n}").status_code for n in range(4)]

    assert across_names == across_addresses == [200, 200, 200, 429]


def test_a_new_password_logs_out_other_devices(member):
    here, there = pages_as(member), pages_as(member)
    change = {"current": "wrong", "password": "another long one"}

    assert "current" in here.post("/account/password", change).context["form"].errors
    here.post("/account/password", change | {"current": PASSWORD})

    assert (here.get("/account").status_code, there.get("/account").status_code) == (200, 302)
    assert log_in("Mel", "another long one").status_code == 302


def test_a_token_is_shown_once_stored_hashed_and_revocable(member, manager):
    pages = pages_as(member)
    (secret,) = re.findall(r"bc_[\w-]+", pages.post("/account", {"name": "Bot"}).text)
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke"

    assert secret not in pages.get("/account").text
    assert secret[3:] not in str(ApiToken.objects.values().get())
    assert pages_as(manager).post(revoke).status_code == 404
    assert api_as(secret).get("/api/v1/me").json()["name"] == "Mel"
    pages.post(revoke)
    assert api_as(secret).get("/api/v1/me").status_code == 401


def test_logging_out_takes_a_post(member):
    pages = pages_as(member)

    assert pages.get("/logout").status_code == 405
    pages.post("/logout")
    assert pages.get("/account").url == "/login?next=/account"


def test_pages_allow_no_inline_or_foreign_script(db, client):
    policy = client.get("/login")["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
