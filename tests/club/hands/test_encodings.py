"""An import's encoding, for files whose encoding is guessed wrongly."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from club.hands.importing import pipeline
from club.hands.models import Hand, Import
from tests.club.hands.histories import steal, steals
from tests.club.hands.store import nets, upload
from tests.poker.formats.pokernow import logs

IMPORTS = "/api/v1/clubs/riverside/imports"
NAME = "Жанна"
RIGHT, WRONG = "koi8-r", "windows-1251"
NETS = {NAME: 15, "Bob": -5, "Cy": -10}
HISTORY = steal(1).replace("Ann", NAME).encode(RIGHT)
LOG = logs.log(*logs.hand(*logs.STEAL), names={"Ann": NAME}).encode(RIGHT)
UNNUMBERED = f"""\
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [500, 500, 500]
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 cbr 30", "p1 f", "p2 f"]
players = ["Bob", "Cy", "{NAME}"]
""".encode(RIGHT)
either_file = pytest.mark.parametrize("content", [HISTORY, LOG], ids=["by name", "by site id"])


@pytest.fixture
def post(manager_api, run_tasks):
    """Posts to one of an import's routes, runs the tasks, and gives the import's JSON."""

    def post(done, route, body=None):
        path = f"/api/v1/imports/{done.public_id}"
        assert manager_api.post(f"{path}/{route}", body).status_code == 202
        run_tasks()
        return manager_api.get(path).json()

    return post


def unmatched(club):
    return {player.name for player in club.players.filter(is_unmatched=True)}


def test_an_upload_is_read_in_the_encoding_that_it_names(manager_api, club, run_tasks):
    body = {"file": SimpleUploadedFile("a.txt", HISTORY), "encoding": "KOI8_R"}

    answer = manager_api.post(IMPORTS, body, format="multipart")
    run_tasks()

    assert (answer.json()["encoding"], nets(club)) == (RIGHT, NETS)


def test_every_part_and_every_quoted_line_is_read_in_it(manager, club, monkeypatch):
    monkeypatch.setattr(pipeline, "BATCH", 100)
    monkeypatch.setattr(pipeline, "_PART_BYTES", 500)
    text = steals(299) + steal(300, to=15)

    done = upload(manager, text.replace("Ann", NAME).encode(RIGHT), encoding=RIGHT)

    assert (done.part_count > 1, done.counts["new"], unmatched(club)) == (True, 300, set(NETS))
    assert done.notes.get().quote == f"{NAME}: raises 5 to 15"


@either_file
def test_reading_again_in_another_encoding_mends_the_names(manager, club, post, content):
    done = upload(manager, content, encoding=WRONG)
    hand = Hand.objects.get()
    assert NAME not in nets(club)

    answer = post(done, "reread", {"encoding": RIGHT})

    assert (answer["encoding"], answer["counts"]["new"]) == (RIGHT, 1)
    assert (nets(club), unmatched(club)) == (NETS, set(NETS))
    assert Hand.objects.get().public_id == hand.public_id


def test_a_hand_whose_key_holds_its_names_is_replaced_and_not_doubled(manager, club, post):
    done = upload(manager, UNNUMBERED, encoding=WRONG)

    post(done, "reread", {"encoding": RIGHT})

    assert (Hand.objects.count(), nets(club), unmatched(club)) == (1, NETS, set(NETS))


@either_file
def test_an_undone_file_comes_in_again_in_another_encoding(manager, club, post, content):
    post(upload(manager, content), "undo")

    assert upload(manager, content, encoding=RIGHT).counts["new"] == 1
    assert (nets(club), unmatched(club)) == (NETS, set(NETS))


@pytest.mark.parametrize(
    "content", [HISTORY, LOG, UNNUMBERED], ids=["by name", "by site id", "unnumbered"]
)
def test_a_file_sent_again_in_the_right_encoding_mends_its_import(manager, club, content):
    first = upload(manager, content, encoding=WRONG)

    again = upload(manager, content, encoding=RIGHT)

    assert (Hand.objects.count(), nets(club), unmatched(club)) == (1, NETS, set(NETS))
    assert (again, again.encoding, again.status) == (first, RIGHT, "done")


def test_only_the_same_members_same_files_with_an_encoding_do_that(manager, member, club):
    first = upload(manager, HISTORY, encoding=RIGHT)

    upload(member, HISTORY, encoding=WRONG)
    upload(manager, HISTORY)
    upload(manager, HISTORY, steal(2), encoding=WRONG)
    upload(manager, HISTORY.replace(b"Bob", b"Rob"), encoding=WRONG)

    first.refresh_from_db()
    assert (Import.objects.count(), first.encoding, first.reading) == (5, RIGHT, 1)


def test_reading_again_keeps_the_encoding_unless_null_is_sent(manager, club, post):
    done = upload(manager, HISTORY, encoding=RIGHT)

    assert (post(done, "reread")["encoding"], nets(club)) == (RIGHT, NETS)
    assert post(done, "reread", {"encoding": None})["encoding"] is None
    assert NAME not in nets(club)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_an_encoding_in_which_nothing_reads_costs_no_hand(manager, club, post, encoding):
    done = upload(manager, HISTORY, encoding=RIGHT)
    hand = Hand.objects.get()

    assert post(done, "reread", {"encoding": encoding})["counts"]["unreadable"] == 1
    assert post(done, "reread", {"encoding": RIGHT})["counts"]["new"] == 1
    assert (Hand.objects.get().public_id, nets(club)) == (hand.public_id, NETS)


def test_an_encoding_that_fits_only_some_files_costs_no_hand(manager, club, post):
    done = upload(manager, HISTORY, steal(2), encoding=RIGHT)

    assert post(done, "reread", {"encoding": "utf-8"})["counts"]["unreadable"] == 1
    assert (Hand.objects.count(), nets(club)[NAME]) == (2, 15)


def test_pasted_text_is_not_garbled_by_the_encoding(manager_api, club, run_tasks):
    body = {"text": HISTORY.decode(RIGHT), "encoding": WRONG}

    manager_api.post(IMPORTS, body, format="multipart")
    run_tasks()

    assert nets(club) == NETS


@pytest.mark.parametrize("encoding", ["klingon", "base64", "windows-1252"])
def test_an_encoding_that_cannot_serve_is_refused(manager_api, encoding):
    answer = manager_api.post(IMPORTS, {"text": NAME, "encoding": encoding}, format="multipart")

    assert (answer.status_code, answer.json()["field"]) == (400, "encoding")
    assert not Import.objects.exists()


def test_the_pages_take_an_encoding(client, manager, club, run_tasks):
    client.force_login(manager.user)
    body = {"file": SimpleUploadedFile("a.txt", HISTORY), "encoding": WRONG}
    report = client.post("/c/riverside/imports", body).url
    run_tasks()
    assert '<option value="cp1251" selected>' in client.get(report).text

    client.post(f"{report}/reread", {"encoding": RIGHT})
    run_tasks()

    assert nets(club) == NETS
    assert f'<option value="{RIGHT}" selected>' in client.get(report).text
