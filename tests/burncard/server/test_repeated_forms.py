"""When a form may act again, and who sees its answer. tests/test_repeats.py walks every form."""

import re
from copy import deepcopy

import pytest
from django.db import OperationalError
from django.test import Client

from api import kept_answers
from api.models import KeptAnswer
from club.members.models import Club
from club.members.services import clubs
from harness.processes import PASSWORD
from tests.support.cast import pages_as
from tests.support.twins import twice_at_once

MEMBERS = "/c/riverside/people/members"
INVITE = {"role": "member", "form_key": "a"}
NEW_CLUB = {"name": "Hilltop", "time_zone": "UTC", "form_key": "a"}


def link_in(response):
    return re.search(r"/join/([\w-]+)", response.text)[1]


def test_reloading_an_invitation_shows_the_same_link_which_is_stored_sealed(manager):
    pages = pages_as(manager)

    first, again = (link_in(pages.post(MEMBERS, INVITE)) for _ in range(2))

    assert first == again
    assert Client().get(f"/join/{first}").status_code == 200
    assert first.encode() not in bytes(KeptAnswer.objects.get().sealed_body)


@pytest.mark.parametrize("change", [{"form_key": "b"}, {"role": "manager"}])
def test_a_new_drawing_or_other_content_acts_again(manager, change):
    pages = pages_as(manager)

    assert link_in(pages.post(MEMBERS, INVITE)) != link_in(pages.post(MEMBERS, INVITE | change))


def test_whoever_uses_the_browser_after_a_logout_does_not_get_the_answer(manager):
    pages = pages_as(manager)
    pages.post(MEMBERS, INVITE)
    pages.post("/logout")

    assert pages.post(MEMBERS, INVITE).url.startswith("/login")


def test_the_repeat_of_a_login_is_logged_in_too(manager):
    form = {"username": "Mara", "password": PASSWORD, "form_key": "a"}
    lost, again = Client(), Client()

    lost.post("/login", form)
    again.post("/login", form)

    assert again.session.session_key == lost.session.session_key
    assert again.get("/account").status_code == 200


def test_a_form_that_wrote_nothing_keeps_nothing(db):
    assert Client().post("/login", {"form_key": "a"}).status_code == 200
    assert not KeptAnswer.objects.exists()


def test_a_form_that_failed_can_be_sent_again(manager, monkeypatch):
    def fail(**_):
        raise OperationalError

    pages = pages_as(manager)
    with monkeypatch.context() as patch:
        patch.setattr(clubs, "create_club", fail)
        assert pages.post("/clubs/new", NEW_CLUB).status_code == 503

    assert pages.post("/clubs/new", NEW_CLUB).url == "/c/hilltop"


def test_a_repeat_of_a_form_whose_server_died_claims_nothing(manager, monkeypatch):
    monkeypatch.setattr(kept_answers, "WAIT_SECONDS", 0.01)
    pages = pages_as(manager)
    pages.post("/clubs/new", NEW_CLUB)
    KeptAnswer.objects.update(status=0, sealed_body=b"")

    again = pages.post("/clubs/new", NEW_CLUB)

    assert (again.status_code, Club.objects.count()) == (409, 2)
    assert "Look whether it took effect" in again.text


def test_two_at_once_make_one_club_on_either_database(transactional_db, manager):
    cookies = pages_as(manager).cookies

    def send():
        pages = Client()
        pages.cookies = deepcopy(cookies)
        return pages.post("/clubs/new", NEW_CLUB)

    answers, writers = twice_at_once(send)

    assert ([each["Location"] for each in answers], writers) == (["/c/hilltop"] * 2, 1)
