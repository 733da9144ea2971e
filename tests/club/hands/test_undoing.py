"""Undoing an import, reading it again, and rebuilding."""

from dataclasses import replace

import pytest

from club.common.caller import Caller
from club.common.errors import Conflict, Forbidden
from club.hands.importing import undoing
from club.hands.models import Block, Hand, HandPlayer, ImportLink
from club.hands.selectors.lookups import nights_of
from club.hands.services.imports import name_exporter, read_again, undo_import
from club.hands.services.picks import pick_side
from club.hands.services.rebuilding import rebuild_club
from poker import formats
from poker.history.record import Unreadable
from tests.club.hands.histories import anonymous, showdown, steal, steals
from tests.club.hands.store import cards_seen, nets, store, upload
from tests.poker.play import record


@pytest.fixture
def undo(run_tasks):
    def undo(done, by):
        undo_import(upload=done, caller=Caller(user=by.user))
        run_tasks()
        done.refresh_from_db()

    return undo


@pytest.fixture
def reread(run_tasks):
    def reread(done):
        read_again(upload=done, caller=Caller(user=done.member.user))
        run_tasks()
        done.refresh_from_db()
        return done.counts

    return reread


def test_undoing_leaves_nothing_behind(manager, member, club, undo, monkeypatch):
    monkeypatch.setattr(undoing, "_BATCH", 2)
    done = upload(member, steals(4) + steal(5, to=15))

    undo(done, manager)

    assert (done.status, done.undone_by) == ("undone", manager)
    assert not any(model.objects.exists() for model in (Hand, HandPlayer, ImportLink, Block))
    assert (nets(club), list(nights_of(club)), done.notes.count()) == ({}, [], 0)
    assert not club.players.filter(name="Ann")
    assert upload(member, steals(4)).counts["new"] == 4


def test_a_hand_that_another_import_holds_stays_without_the_undone_cards(manager, member, undo):
    first = upload(manager, steals(2))
    upload(member, steal(2, dealt="Bob [7c 2d]"))

    undo(first, manager)

    hand = Hand.objects.get()
    assert (hand.number, nets(manager.club)["Ann"]) == ("2", 15)
    assert (cards_seen(hand, manager), cards_seen(hand, member)) == ({}, {"Bob": "7c2d"})


def test_undoing_takes_its_hero_out_of_a_hand_that_stays(manager, member, club, undo):
    upload(manager, anonymous("Ann"))

    undo(upload(member, anonymous("Bob")), member)

    assert nets(club) == {"Mara": 15}


def test_another_member_may_not_undo(member, scorekeeper):
    with pytest.raises(Forbidden):
        undo_import(upload=upload(member, steal(1)), caller=Caller(user=scorekeeper.user))


def test_reading_again_changes_nothing_unless_the_reader_has(manager, club, reread):
    done = upload(manager, steals(2) + showdown(3, paid="Cy"))
    pick_side(hand=Hand.objects.get(number="3"), pick="source", caller=Caller(user=manager.user))
    before = list(club.hands.order_by("pk").values()), nets(club), done.counts

    counts = reread(done)

    assert (list(club.hands.order_by("pk").values()), nets(club), counts) == before
    assert done.notes.count() == 1


def test_an_improved_reader_mends_adds_and_drops_hands(manager, club, reread, monkeypatch):
    read = formats.read

    def poorly(*arguments):
        one, _, three = read(*arguments)
        yield replace(one, claim=replace(one.claim, won={2: 2500}))
        yield Unreadable("Not understood.")
        yield replace(three, source=replace(three.source, hand_id="33"))

    with monkeypatch.context() as patch:
        patch.setattr(formats, "read", poorly)
        done = upload(manager, steals(3))
    mended = Hand.objects.get(audit="mismatch")

    assert reread(done) == {"new": 3, "ok": 3}
    assert sorted(club.hands.values_list("number", flat=True)) == ["1", "2", "3"]
    assert Hand.objects.get(number="1").public_id == mended.public_id
    assert (nets(club)["Ann"], done.notes.count()) == (45, 0)


def test_reading_again_gives_hero_to_the_player_named_since(manager, member, club, reread):
    upload(manager, steal(7))
    done = upload(manager, anonymous("Ann"))
    upload(member, anonymous("Bob"))

    name_exporter(upload=done, caller=Caller(user=manager.user), player=club.players.get(name="Cy"))
    reread(done)

    assert nets(club) == {"Ann": 15, "Bob": -5, "Cy": 5, "Mel": -5}


def test_only_a_finished_import_with_its_original_is_read_again(manager, undo):
    (hand,) = store(manager, record("p3 f, p1 f"))
    undone = upload(manager, steal(1))
    undo(undone, manager)

    for done in (hand.links.get().upload, undone):
        with pytest.raises(Conflict):
            read_again(upload=done, caller=Caller(user=manager.user))


def test_a_rebuild_derives_everything_again_and_keeps_picks(manager, club):
    upload(manager, steal(1) + showdown(2, paid="Cy"))
    pick_side(hand=Hand.objects.get(number="2"), pick="source", caller=Caller(user=manager.user))

    def stored():
        rows = (Hand.objects.order_by("pk"), HandPlayer.objects.order_by("hand", "seat"))
        return [list(each.values()) for each in (*rows, ImportLink.objects.order_by("hand"))]

    before = stored()
    Hand.objects.update(pot=1, audit="", counted=False, holdings="", status="complete")
    HandPlayer.objects.update(net=7, flags=0)
    ImportLink.objects.update(holdings="")

    assert rebuild_club(club=club) == 2
    assert stored() == before
    assert nets(club) == {"Ann": 5, "Bob": -10, "Cy": 5}
