import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from club.hands.models import Failure, Hand, Import
from club.hands.services.failures import note_full_disk
from tests.club.hands.histories import SUMMARY, ledger, showdown, steal, steals
from tests.club.hands.store import cards_seen, nets, upload
from tests.poker.formats.phh.test_reader import LOCAL_TIME
from tests.poker.formats.pokernow import logs
from tests.support.cast import api_as, pages_as
from tests.support.queries import recorded_queries

pytestmark = pytest.mark.once

IMPORTS = "/c/riverside/imports"
HTMX = {"HX-Request": "true"}


def test_an_upload_shows_its_progress_and_then_its_report(member, run_tasks):
    pages = pages_as(member)
    file = SimpleUploadedFile("friday.txt", steal(1).encode())

    report = pages.post(IMPORTS, {"file": file, "text": steal(2)})["Location"]
    assert "Waiting for a worker" in pages.get(report, headers=HTMX).text
    run_tasks()

    assert pages.get(report, headers=HTMX)["HX-Refresh"] == "true"
    assert "The engine settled 2 hands" in pages.get(report).text
    assert "friday.txt and 1 more" in pages.get(IMPORTS).text


def test_the_report_says_where_an_undated_hand_went(member):
    undated = re.sub(r" - \d{4}/.*", "", steal(1), count=1)

    report = upload(member, undated + steal(2)).get_absolute_url()

    assert "1 hand has no date that can be read" in pages_as(member).get(report).text


def test_the_report_says_that_a_local_time_was_taken_as_utc(member):
    report = upload(member, LOCAL_TIME).get_absolute_url()

    assert "1 hand has a time but no known time zone" in pages_as(member).get(report).text


def test_the_report_quotes_an_unreadable_line_once(member):
    report = upload(member, steal(1).replace("Bob: folds", "Bob: dances")).get_absolute_url()

    assert pages_as(member).get(report).text.count("Bob: dances") == 1


def test_an_empty_upload_is_refused_on_the_form(member):
    assert "Send a file" in pages_as(member).post(IMPORTS, {"text": ""}).text


def test_a_manager_picks_a_side_from_the_report(manager, member, club):
    report = upload(member, showdown(1, paid="Cy")).get_absolute_url()
    pick = f"/hands/{Hand.objects.get().public_id}/pick"
    assert pick in pages_as(manager).get(report).text
    assert pick not in pages_as(member).get(report).text
    assert pages_as(member).post(pick, {"pick": "source"}).status_code == 403

    assert pages_as(manager).post(pick, {"pick": "source", "next": report})["Location"] == report
    assert nets(club)["Cy"] == 15
    away = pages_as(manager).post(pick, {"pick": "", "next": "//example.org"})
    assert away["Location"] == Hand.objects.get().get_absolute_url()


def test_the_report_asks_whose_cards_these_are(member, manager, club, run_tasks):
    done = upload(member, logs.log(*logs.hand("Your hand is A♠, K♦", *logs.STEAL)))
    report = done.get_absolute_url()
    assert "but not your seat" in pages_as(member).get(report).text
    assert "Your cards" not in pages_as(manager).get(report).text

    pages_as(member).post(f"{report}/exporter", {"player": club.players.get(name="Bob").pk})
    run_tasks()

    assert cards_seen(Hand.objects.get(), member) == {"Bob": "AsKd"}


def test_an_import_is_read_again_and_undone_from_its_report(manager, run_tasks):
    pages, report = pages_as(manager), upload(manager, steal(1)).get_absolute_url()

    for verb in ("reread", "undo"):
        assert pages.post(f"{report}/{verb}", follow=True).status_code == 200
        run_tasks()

    assert "Mara undid this import" in pages.get(report).text
    assert (Import.objects.get().reading, Hand.objects.count()) == (2, 0)


def test_failures_are_shown_to_managers(manager, member, club):
    failure = Failure.objects.create(club=club, upload=upload(member, steal(1)), attempts=3)

    for path in ("/c/riverside", IMPORTS):
        assert "Work that failed" in pages_as(manager).get(path).text
        assert "Work that failed" not in pages_as(member).get(path).text
    pages_as(manager).post(f"/failures/{failure.pk}/retry")
    assert not Failure.objects.exists()


def test_no_page_shows_anothers_cards(member, manager):
    done = upload(member, steal(1) + steal(2, dealt="Ann [As Ah Xx]"))
    night = Hand.objects.get().night.get_absolute_url()

    for path in ("/c/riverside/hands", night):
        assert "ace of spades" in pages_as(member).get(path).text
        assert "ace of spades" not in pages_as(manager).get(path).text
    assert "As Ah" in pages_as(member).get(done.get_absolute_url()).text
    assert "As Ah" not in pages_as(manager).get(done.get_absolute_url()).text


def test_pages_are_closed_to_outsiders_and_imports_to_visitors(manager, outsider, club):
    report = upload(manager, steal(1)).get_absolute_url()
    paths = [f"/c/riverside/{each}" for each in ("hands", "hands/export", "nights")]
    paths.append(Hand.objects.get().night.get_absolute_url())
    assert {pages_as(outsider).get(path).status_code for path in (*paths, IMPORTS, report)} == {404}

    club.is_public = True
    club.save()

    assert {Client().get(path).status_code for path in paths} == {200}
    assert {Client().get(path).status_code for path in (IMPORTS, report)} == {302}


def test_a_night_shows_its_ledger_and_summary(manager):
    upload(manager, logs.log(*logs.hand(*logs.STEAL)), ledger(Ann=15, Bob=-5, Cy=-10), SUMMARY)

    page = pages_as(manager).get(Hand.objects.get().night.get_absolute_url()).text

    assert "is the ledger's, to the chip" in page
    assert "PokerStars tournament 31" in page


def test_the_list_follows_a_search_into_replay_and_export(manager):
    upload(manager, steal(1) + showdown(2))
    pages = pages_as(manager)

    found = pages.get("/c/riverside/hands?showdown=true").text
    export = pages.get("/c/riverside/hands/export?showdown=true").text

    assert found.count("?search=showdown%3Dtrue") == 1
    assert "Export 1 hand<" in export
    assert "/api/v1/clubs/riverside/hands/export?showdown=true&amp;as=ohh" in export
    assert "Nothing is left out" in pages.get("/c/riverside/hands/export?as=ohh").text
    assert "not an amount" in pages.get("/c/riverside/hands?min_pot=much").text


@pytest.mark.parametrize("page", ["hands", "nights", "imports", "night", "report"])
def test_more_hands_take_no_more_queries(manager, page):
    pages, counts = pages_as(manager), []
    for day in (2, 3):
        faults = "".join(showdown(day * 100 + each, paid="Cy", day=day) for each in range(day))
        done = upload(manager, steals(day, first=day * 10, day=day) + faults)
        own = {"night": Hand.objects.latest("pk").night, "report": done}.get(page)
        with recorded_queries() as queries:
            answer = pages.get(own.get_absolute_url() if own else f"/c/riverside/{page}")
        assert answer.status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_report_counts_only_its_own_new_names(manager):
    upload(manager, steal(1))
    done = upload(manager, steal(2).replace("Cy", "Di"))

    assert "1 name is new" in pages_as(manager).get(done.get_absolute_url()).text


def test_undoing_first_says_what_will_go(manager, member, scorekeeper):
    done = upload(member, steal(1) + steal(2) + showdown(3, paid="Cy"))
    upload(manager, steal(1, dealt="Bob [7c 2d]"))
    stays, _, disputed = (hand.get_absolute_url() for hand in Hand.objects.order_by("number"))
    pages_as(member).post(f"{stays}/share", {"with_cards": "on"})
    pages_as(manager).post(f"{disputed}/share")
    pages_as(manager).post(f"{disputed}/pick", {"pick": "source"})
    url = f"{done.get_absolute_url()}/undo"

    page = pages_as(manager).get(url).text

    for part in ("2 hands,", "1 share link ", "1 pick ", "1 hand stays", "1 link to", "1 file"):
        assert part in page
    assert (Hand.objects.count(), pages_as(scorekeeper).get(url).status_code) == (3, 403)


def test_an_import_that_waits_for_room_says_so(manager):
    done = upload(manager, steal(1))
    Import.objects.update(status="running")
    note_full_disk(done)

    assert "goes on by itself" in pages_as(manager).get(done.get_absolute_url()).text
    answer = api_as(manager).get(f"/api/v1/imports/{done.public_id}").json()
    assert answer["waiting_for"] == "disk_full"
    assert api_as(manager).get("/api/v1/clubs/riverside/failures").json()["results"] == []
