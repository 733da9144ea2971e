"""How a page, and a page's script, is told of a lost login or an outage."""

import errno
from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.db import OperationalError
from django.test import Client

from club.members.services import clubs
from tests.club.hands.histories import steal
from tests.club.hands.store import upload
from tests.support.cast import pages_as

SCRIPT = {"HX-Request": "true"}


@pytest.mark.parametrize("path", ["/c/riverside", "/c/nowhere", f"/tables/{UUID(int=1)}/keeper"])
def test_a_visitor_is_asked_to_log_in_whether_or_not_the_thing_exists(club, path):
    assert Client().get(path).url == f"/login?next={path}"


@pytest.mark.parametrize("path", ["/s/revoked", "/join/used", "/standings/revoked", "/nowhere"])
def test_no_login_is_asked_for_where_it_would_not_help(db, path):
    assert Client().get(path).status_code == 404


@pytest.mark.parametrize("has_csrf_cookie", [True, False])
def test_a_script_is_told_that_the_login_is_gone(club, has_csrf_cookie):
    visitor = Client(enforce_csrf_checks=not has_csrf_cookie)

    answer = visitor.post("/c/riverside/imports", {"text": "x"}, headers=SCRIPT)

    assert (answer.status_code, answer.json()["detail"]) == (401, "You are logged out.")


def test_a_page_that_also_serves_a_fragment_says_so_to_caches(manager):
    report = upload(manager, steal(1)).get_absolute_url()

    assert "HX-Request" in pages_as(manager).get(report)["Vary"]


@pytest.mark.parametrize(
    ("cause", "code"), [("SQLITE_FULL", "disk_full"), ("SQLITE_BUSY", "busy"), ("", "unavailable")]
)
def test_a_write_names_its_outage(manager_api, monkeypatch, cause, code):
    def fail(**_):
        error = Exception()
        error.sqlite_errorname = cause
        raise OperationalError from error

    monkeypatch.setattr(clubs, "create_club", fail)
    answer = manager_api.post("/api/v1/clubs", {"name": "New"})

    assert (answer.status_code, answer.json()["code"]) == (503, code)


def test_an_upload_that_cannot_be_stored_names_the_full_disk(manager, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(MemoryFileUploadHandler, "receive_data_chunk", fail)
    pages = pages_as(manager)
    pages.raise_request_exception = False

    answer = pages.post("/c/riverside/imports", {"file": SimpleUploadedFile("a.txt", b"x")})

    assert answer.status_code == 503
    assert "disk is full" in answer.text
