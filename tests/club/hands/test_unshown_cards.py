"""A card that was not shown is given away by no finding, and by no link that outlives it."""

import re

import pytest
from django.test import Client

from club.common.caller import Caller
from club.hands.models import Hand, ImportLink
from club.hands.services.imports import undo_import
from club.hands.services.sharing import share_hand
from tests.club.hands.histories import showdown, steal
from tests.club.hands.store import upload
from tests.support.cast import api_as, pages_as


def holding(card):
    """Ann mucks this card and an ace, on a board of 2c 7d 9h Jc 3d."""
    text = showdown(1, paid="Cy", dealt="Bob [8c 2d]")
    text = text.replace("Ann: shows [As Ah]", "Ann: mucks hand")
    return f"{text.rstrip()}\nSeat 1: Ann mucked [As {card}]\n"


def test_only_the_uploader_is_told_which_mucked_card_repeats_the_board(manager, member):
    report = f"/imports/{upload(member, holding('Jc')).public_id}"

    def message(reader):
        return api_as(reader).get(f"/api/v1{report}/report").json()["results"][0]["message"]

    assert message(member) == "Jc appears twice in this hand."
    assert message(manager) == "A card appears twice in this hand."
    assert "Jc appears" not in pages_as(manager).get(report).text


def test_others_read_the_same_whichever_card_is_repeated(manager, member, run_tasks):
    def all_that_is_read(card):
        done = upload(member, holding(card))
        hand = f"/hands/{Hand.objects.get().public_id}"
        paths = [f"/imports/{done.public_id}/report", hand, f"{hand}/replay?cards=all"]
        for to in ("phh", "ohh", "pokerstars"):
            paths += [f"{hand}/export?as={to}", f"{hand}/export/omissions?as={to}"]
        answers = [api_as(manager).get(f"/api/v1{path}").getvalue().decode() for path in paths]
        undo_import(upload=done, caller=Caller(user=member.user))
        run_tasks()
        return [re.sub(r"[0-9a-f-]{36}", "", answer) for answer in answers]

    turn = all_that_is_read("Jc")

    assert "A card appears twice" in turn[2]
    assert all_that_is_read("3d") == all_that_is_read("Ks") == turn


@pytest.fixture
def link(manager, member):
    """A link with the member's cards, to a hand that the manager has uploaded too."""
    upload(manager, steal(1, dealt="Bob [7c 2d]"))
    upload(member, steal(1))
    return share_hand(caller=Caller(user=member.user), hand=Hand.objects.get(), with_cards=True)


def shows_cards(link):
    return '"As"' in Client().get(link.get_absolute_url()).text


def test_undoing_an_import_takes_its_cards_out_of_links(link, member, run_tasks):
    assert shows_cards(link)

    undo_import(upload=member.imports.get(), caller=Caller(user=member.user))
    run_tasks()

    link.refresh_from_db()
    assert (shows_cards(link), link.with_cards) == (False, False)


def test_a_link_keeps_cards_that_another_of_its_makers_imports_holds(link, member, run_tasks):
    undo_import(upload=upload(member, steal(1)), caller=Caller(user=member.user))
    run_tasks()

    assert shows_cards(link)


def test_a_link_shows_no_card_that_its_maker_has_ceased_to_know(link, member):
    ImportLink.objects.filter(upload__member=member).delete()

    assert not shows_cards(link)
