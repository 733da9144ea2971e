"""What an upload brings into a club."""

import random
import re
from datetime import date

import pytest

from club.common.caller import Caller
from club.hands.importing import originals
from club.hands.importing import pipeline as running
from club.hands.importing import prepare as arrivals
from club.hands.models import Hand
from club.hands.privacy import seen_by
from club.hands.selectors.reports import ordered_notes, summary_of
from club.hands.selectors.sharing import own_cards
from poker.formats import limits
from tests.club.hands.histories import anonymous, showdown, steal, steals, zipped
from tests.club.hands.store import cards_seen, nets, upload
from tests.poker.formats.pokernow import logs
from tests.poker.formats.samples import SAMPLES


def notes(done):
    return [(note.status, note.code) for note in ordered_notes(done)]


def test_a_file_is_settled_and_counted(manager, club):
    done = upload(manager, steal(1) + showdown(2))

    assert (done.status, done.counts) == ("done", {"new": 2, "ok": 2})
    assert set(club.hands.values_list("status", "audit")) == {("settled", "ok")}
    assert nets(club) == {"Ann": 30, "Bob": -10, "Cy": -20}


def test_a_file_sent_twice_adds_nothing(manager, member, club):
    upload(manager, steals(3))

    assert upload(manager, steals(3)).counts == {"duplicate": 3}
    assert upload(member, steals(3), steals(3)).counts == {"duplicate": 6}
    assert nets(club) == {"Ann": 45, "Bob": -15, "Cy": -30}


def test_hands_whose_times_a_spreadsheet_rewrote_are_reported_as_undated(manager):
    log = logs.log(*logs.hand(*logs.STEAL))

    done = upload(manager, re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "3/6/26 19:00", log))

    assert done.counts == {"new": 1, "ok": 1, "undated": 1}
    assert summary_of(done) == "1 new, 1 filed under the upload's night, as undated."


def test_two_clubs_may_hold_the_same_hand(manager, outsider):
    upload(manager, steal(1))

    assert upload(outsider, steal(1)).counts == {"new": 1, "ok": 1}


def test_files_archives_and_formats_mix_in_one_upload(manager, club):
    log = logs.log(*logs.hand(*logs.STEAL))
    archive = zipped(one=steal(2), inner=zipped(two=log))

    done = upload(manager, steal(1).encode("utf-16"), archive)

    assert done.counts == {"new": 3, "ok": 3}
    names = list(done.files.order_by("number").values_list("name", flat=True))
    assert names == ["file-0.txt", "file-1.txt/one", "file-1.txt/inner/two"]


def test_no_bad_hand_stops_a_file(manager, club):
    garbled = steal(2).replace("(500 in chips)", "(5o0 in chips)")
    cut_off = steal(3).partition("Bob: folds")[0] + "\n\n"
    text = steal(1) + garbled + cut_off + steal(4, to=15) + showdown(5, paid="Cy") + steal(6)

    done = upload(manager, text)

    assert done.counts == {
        "new": 4, "ok": 2, "illegal": 1, "mismatch": 1, "incomplete": 1, "unreadable": 1
    }  # fmt: skip
    assert [note.index for note in ordered_notes(done)] == [1, 2, 3, 4]
    assert nets(club)["Ann"] == 45  # the illegal hand counts, and the mismatch waits for a pick


def test_a_fault_of_our_own_in_one_hand_stops_no_other(manager, monkeypatch):
    audit = arrivals.audit
    monkeypatch.setattr(
        arrivals, "audit", lambda hand: 1 / 0 if hand.source.hand_id == "2" else audit(hand)
    )

    done = upload(manager, steals(3))

    assert (done.status, done.counts["new"]) == ("done", 2)
    assert notes(done) == [("unreadable", "internal_error")]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "no_hands"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "unknown_format"),
        (b"PK\x03\x04 cut off", "damaged"),
        (zipped(a=zipped(b=zipped(c=zipped(d="deep")))), "too_large"),
        (steal(9).replace("Den", "x" * limits.MAX_LINE_LENGTH * 2), "too_large"),
    ],
    ids=["empty", "picture", "damaged", "nested", "long line"],
)
def test_a_bad_file_is_named_and_the_others_come_in(manager, content, code):
    done = upload(manager, content, steal(1))

    assert (done.status, done.counts["new"]) == ("done", 1)
    assert notes(done) == [("unreadable", code)]


def test_a_file_from_another_site_is_named_as_such(manager):
    done = upload(manager, "Stage #26: Holdem No Limit $10\nSeat 1 - Ann ($500 in chips)\n" * 3)

    (note,) = ordered_notes(done)
    assert "a file of Absolute Poker" in note.message
    assert "PokerNow" in note.message


def test_names_that_a_database_refuses_fail_no_import(manager):
    text = steal(1).replace("Bob", "B\x00b" + "o" * 300).replace("Den", "D\x00n" * 50)

    assert upload(manager, text).status == "done"


def test_garbled_files_never_fail_an_import(manager):
    chance = random.Random(5)
    texts = [steal(1) + showdown(2), logs.log(*logs.hand("Your hand is A♠, 2♦", *logs.STEAL))]
    junk = ["9" * 30, "0", "-1", "\x00", "é", "1000000000000", "Seat 0", "\n"]
    files = []
    for number in range(300):
        text = chance.choice(texts).replace("Hand #", f"Hand #{number}")
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(junk) + text[at + chance.randint(0, 3) :]
        files.append(text)

    done = upload(manager, *files)

    assert done.status == "done"
    assert not done.notes.filter(code="internal_error")
    assert done.counts["new"] > 100


def test_a_long_file_is_cut_into_parts_and_kept_whole(manager, club, monkeypatch):
    monkeypatch.setattr(running, "BATCH", 100)
    monkeypatch.setattr(running, "_PART_BYTES", 40_000)
    monkeypatch.setattr(originals, "BLOCK_SIZE", 50_000)
    text = steals(1200) + steal(1201, to=15)

    done = upload(manager, "x", text)

    assert done.part_count == done.parts_done > 1
    assert club.hands.count() == done.counts["new"] == 1201
    note = done.notes.get(status="illegal")
    assert (note.index, note.quote) == (1200, "Ann: raises 5 to 15")
    assert text.splitlines()[note.line - 1] == note.quote
    kept = originals.Originals(done.pk).open(done.files.get(number=1))
    assert kept.read() == text.encode()


def test_a_hand_belongs_to_the_night_of_the_clubs_zone(manager, club):
    club.time_zone = "Asia/Tokyo"  # 20:00 UTC is five in the morning there
    club.save()

    upload(manager, steal(1), steal(2).replace(" 20:", " 21:"))

    assert list(club.hands.order_by("number").values_list("night__date", flat=True)) == [
        date(2026, 3, 6),
        date(2026, 3, 7),
    ]


def test_another_game_adds_its_net_to_the_night(manager, club):
    pineapple = logs.hand(*logs.STEAL, game="(No Limit Pineapple)")

    done = upload(manager, logs.log(*pineapple))

    assert (done.counts, notes(done)) == ({"new": 1, "unsupported": 1}, [])
    assert nets(club)["Ann"] == 15


def test_hero_is_the_uploaders_player_and_hashes_are_nobody(manager, club):
    upload(manager, anonymous("Ann"))

    assert nets(club) == {"Mara": 15}
    assert [each.name for each in Hand.objects.get().lineup] == ["Mara", "b2b2b2b2", "c3c3c3c3"]


def test_ignitions_positions_are_nobody_and_its_cards_are_the_uploaders(manager, member, club):
    text = SAMPLES["ignition"]().replace("Bob (", "Bob [ME] (")
    text = text.replace("Ann : Card", "Bob  [ME] : Card dealt to a spot [7c 2d]\nAnn : Card")
    for name, position in (("Ann", "Dealer"), ("Bob", "Small Blind"), ("Cy", "Big Blind")):
        text = text.replace(name, position)
    players = set(club.players.all())

    upload(manager, text.partition("\n\n")[0])

    hand = Hand.objects.get()
    assert nets(club) == {"Mara": -5}
    assert {player.name for player in set(club.players.all()) - players} <= {"Mara"}
    assert [each.name for each in hand.lineup] == ["Dealer", "Mara", "Big Blind"]
    assert cards_seen(hand, manager) == {"Dealer": "AsAh", "Mara": "7c2d"}
    assert (cards_seen(hand, member), hand.holdings) == ({}, "")
    caller = Caller(user=manager.user)
    assert (seen_by(hand, caller).source.hero, list(own_cards(caller, hand))) == (4, [4])


def test_each_site_has_its_own_ids(manager):
    texts = [SAMPLES[site]().partition("\n\n")[0] for site in ("888poker", "ipoker", "wpn")]
    at_other_times = [text.replace("19:00", f"19:0{at}") for at, text in enumerate(texts)]

    assert upload(manager, *at_other_times).counts == {"new": 3, "ok": 3, "unzoned": 2}
    assert upload(manager, *at_other_times).counts == {"duplicate": 3}


def test_a_second_members_export_names_their_own_seat(manager, member, club):
    upload(manager, anonymous("Ann"))

    assert upload(member, anonymous("Bob")).counts == {"duplicate": 1}
    assert nets(club) == {"Mara": 15, "Mel": -5}
    assert cards_seen(Hand.objects.get(), member) == {"Mel": "7c2d"}
