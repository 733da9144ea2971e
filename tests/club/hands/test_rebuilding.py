"""A rebuild computes outside the write lock, and totals stay exact whatever happens meanwhile."""

import pytest
from django.db import transaction

from club.common.caller import Caller
from club.hands.models import Hand, HandPlayer
from club.hands.services import rebuilding
from club.hands.services.imports import undo_import
from club.hands.services.live import void_hand
from club.stats.models import Total
from club.stats.services import totals
from tests.club.hands.histories import steals
from tests.club.hands.store import nets, upload


def once_after(monkeypatch, module, name, meanwhile):
    """Let something else happen just after the first call of a function."""
    usual, waiting = getattr(module, name), [meanwhile]

    def interrupted(*args):
        result = usual(*args)
        if waiting:
            waiting.pop()()
        return result

    monkeypatch.setattr(module, name, interrupted)


def count_as_an_older_release_did(club):
    HandPlayer.objects.update(net=100)
    totals.recount_club(club_id=club.pk)


def test_hands_are_settled_and_counted_with_no_lock_and_right_ones_are_not_written(
    transactional_db, club, manager, monkeypatch
):
    upload(manager, steals(3))
    audit, in_transaction = rebuilding.audit, []
    monkeypatch.setattr(
        rebuilding,
        "audit",
        lambda hand: in_transaction.append(not transaction.get_autocommit()) or audit(hand),
    )
    for module in (rebuilding, totals):
        monkeypatch.setattr(module, "lock_results", lambda _: pytest.fail("It took the lock."))

    assert rebuilding.rebuild_club(club=club) == 3
    assert in_transaction == [False] * 3


def test_the_totals_follow_each_batch(club, manager, monkeypatch):
    upload(manager, steals(3))
    count_as_an_older_release_did(club)
    monkeypatch.setattr(rebuilding, "_BATCH", 1)
    seen = []

    rebuilding.rebuild_club(club=club, advance=lambda _: seen.append(nets(club)["Ann"]))

    assert seen == [15 + 1 + 1, 15 + 15 + 1, 15 + 15 + 15]


def test_hands_that_go_while_they_are_derived_stay_gone(club, manager, run_tasks, monkeypatch):
    undone = upload(manager, steals(2))
    upload(manager, steals(3, first=10))
    count_as_an_older_release_did(club)

    def undo_and_void():
        undo_import(caller=Caller(user=manager.user), upload=undone)
        run_tasks()
        void_hand(hand=Hand.objects.earliest("pk"))

    once_after(monkeypatch, rebuilding, "_derive_batch", undo_and_void)
    rebuilding.rebuild_club(club=club)

    assert sorted(club.hands.values_list("status", flat=True)) == ["settled", "settled", "void"]
    assert nets(club)["Ann"] == 2 * 15


@pytest.mark.parametrize("meanwhile", ["import", "recount", "void"])
def test_lost_totals_are_mended_once_whatever_is_written_meanwhile(
    club, manager, monkeypatch, meanwhile
):
    upload(manager, steals(1))
    Total.objects.all().delete()
    other_writer, hands = {
        "import": (lambda: upload(manager, steals(2, first=10)), 3),
        "recount": (lambda: totals.recount_club(club_id=club.pk), 1),
        "void": (lambda: void_hand(hand=Hand.objects.get()), 0),
    }[meanwhile]

    once_after(monkeypatch, totals, "_errors_of_nights", other_writer)
    totals.recount_club(club_id=club.pk)

    assert nets(club).get("Ann", 0) == hands * 15
