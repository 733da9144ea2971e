"""Renaming accounts, names that XML forbids, and players who share a name."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from club.members.models import Player
from club.members.services.players import (
    SiteName,
    claim_player,
    player_named,
    player_of,
    resolve_players,
)
from harness.processes import PASSWORD
from tests.api.tables.tables import answer, refusal
from tests.support.cast import pages_as

MENDING = import_module("club.members.migrations.0003_mend_names_and_links")


def test_an_account_is_renamed_and_stays_logged_in(member, client):
    pages = pages_as(member)

    assert "is taken" in pages.post("/account/name", {"name": "MARA"}).text
    assert "log in as Lem" in pages.post("/account/name", {"name": " Lem "}, follow=True).text

    assert client.post("/login", {"username": "Mel", "password": PASSWORD}).status_code == 200
    assert client.post("/login", {"username": "lem", "password": PASSWORD}).status_code == 302


def test_the_api_renames_an_account(member_api):
    taken = member_api.patch("/api/v1/me", {"name": "mara", "managers_may_reset": False})
    assert refusal(taken) == (409, "taken")

    me = answer(member_api.patch("/api/v1/me", {"name": "MEL"}))

    assert (me["name"], me["managers_may_reset"]) == ("MEL", True)


def test_taking_a_guests_name_does_not_take_their_record(club, member, member_api):
    eva = player_named(club=club, name="Eva")

    answer(member_api.patch("/api/v1/me", {"name": "Eva"}))

    assert player_of(member=club.members.get(pk=member.pk)) != eva


@pytest.mark.parametrize("character", ["\ufffe", "\uffff"])
def test_what_xml_forbids_is_refused_when_typed_and_mended_in_a_file(club, manager_api, character):
    typed = manager_api.post("/api/v1/clubs/riverside/players", {"names": [f"Eva{character}"]})
    (read,) = resolve_players(club=club, names=[SiteName("PokerStars", f"Eva{character}")]).values()

    assert f"U+{ord(character):X}" in answer(typed, 400)["detail"]
    assert read.name == "Eva\ufffd"


def test_a_stored_name_that_xml_forbids_is_mended_and_imports_still_find_it(club):
    player = club.players.create(name="Eva\uffff")
    for name in ("Eva\uffff", "Eva\ufffe"):
        club.aliases.create(player=player, site="PokerStars", name=name)

    MENDING.mend_names(apps, None)

    (found,) = resolve_players(club=club, names=[SiteName("PokerStars", "Eva\uffff")]).values()
    assert (found, found.name) == (player, "Eva\ufffd")


def test_a_member_who_was_left_on_a_merged_player_is_moved_to_the_survivor(club, member):
    into = club.players.create(name="Melanie")
    club.players.create(name="Mel", member=member, merged_into=into)

    MENDING.follow_merges(apps, None)

    assert Player.objects.get(member=member) == into


def test_namesakes_are_told_apart_wherever_people_are_listed_or_chosen(club, manager, member):
    own, _, other = (club.players.create(name=name) for name in ("Tom", "Tom", "Eva"))
    club.players.create(name="tom99", is_unmatched=True)
    claim_player(member=member, player=own)
    pages = pages_as(manager)

    for path in ("people", f"people/{other.pk}", "people/unmatched"):
        hints = set(re.findall(r"Tom \((\w+) ", pages.get(f"/c/riverside/{path}").text))
        assert hints == {"account", "added"}, path
