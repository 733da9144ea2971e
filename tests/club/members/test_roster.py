"""Pasted names, aliases, and suggestions for the names that imports bring."""

import pytest

from club.common.errors import Conflict, Invalid
from club.members.selectors.suggestions import with_suggestions
from club.members.services.players import SiteName, player_named, resolve_players
from club.members.services.roster import (
    add_alias,
    add_players,
    names_in,
    remove_alias,
    rename_player,
)
from tests.club.hands.store import store
from tests.poker.play import record

CLUB = ["Eva Novák", "Jan Dvořák", "Tom", "Petra", "Michael Smith", "李明"]


def imported(club, *name):
    return resolve_players(club=club, names=[SiteName(*name)])[SiteName(*name)]


def suggested(as_manager, club, player):
    ((_, suggestions),) = with_suggestions(as_manager, club, [player])
    return [each.name for each in suggestions]


@pytest.mark.parametrize(
    "pasted",
    [
        "Eva Novák\nJan\n50 Cent",
        "\ufeffEva  Novák\r\n\r\n Jan \r\n50\u00a0Cent\r\n",
        "1. Eva Novák\n2) Jan\n3. 50 Cent",
        "- Eva Nova\u0301k\n• \u200eJan\n* 50 Cent",
        "Eva\tNovák\t\nJan\t\t\n50\tCent",
        "Eva Novák, Jan, 50 Cent,",
        "Eva Novák; Jan; 50 Cent",
        "Eva Novák,\nJan,\n50 Cent\nJAN",
    ],
)
def test_a_list_reads_the_same_however_it_was_copied(club, pasted, as_manager):
    added = add_players(as_manager, club=club, names=names_in(pasted))

    assert [player.name for player in added.new] == ["Eva Novák", "Jan", "50 Cent"]


def test_a_comma_within_one_of_several_lines_is_part_of_the_name():
    assert names_in("Novák, Eva\nDvořák, Jan") == ["Novák, Eva", "Dvořák, Jan"]


def test_a_list_pasted_again_adds_only_what_is_new(club, as_manager):
    add_players(as_manager, club=club, names=["Eva"])
    imported(club, "PokerStars", "Tom")

    new, known = add_players(as_manager, club=club, names=["eva", "Jan", "Tom"])

    assert ([each.name for each in new], [each.name for each in known]) == (["Jan"], ["Eva", "Tom"])
    assert not club.players.unmatched().exists()


@pytest.mark.parametrize("names", [[], ["Eva", "x" * 101], [f"p{n}" for n in range(501)]])
def test_a_bad_list_adds_nobody(club, names, as_manager):
    with pytest.raises(Invalid):
        add_players(as_manager, club=club, names=names)

    assert not club.players.exists()


def test_a_player_has_many_aliases(club, as_manager):
    eva = player_named(club=club, name="Eva")
    add_alias(as_manager, player=eva, site="poker stars", name="riverqueen")
    add_alias(as_manager, player=eva, site="pokernow", name="E", site_id="x1")
    add_alias(as_manager, player=eva, site="PokerNow", name="E", site_id="x2")

    assert imported(club, "PokerStars", "riverqueen") == eva
    assert (
        imported(club, "PokerNow", "renamed", "x1") == imported(club, "PokerNow", "E", "x2") == eva
    )
    assert imported(club, "GGPoker", "riverqueen") != eva


def test_an_alias_given_without_its_id_takes_the_first_id_only(club, as_manager):
    eva = player_named(club=club, name="Eva")
    add_alias(as_manager, player=eva, site="PokerNow", name="queen")

    assert imported(club, "PokerNow", "queen", "x1") == eva
    assert imported(club, "PokerNow", "queen", "x2") != eva


def test_an_alias_belongs_to_one_player_until_it_is_removed(club, as_manager):
    eva, jan = add_players(as_manager, club=club, names=["Eva", "Jan"]).new
    alias = add_alias(as_manager, player=eva, site="PokerStars", name="shark")

    with pytest.raises(Conflict, match="shark on PokerStars is Eva already"):
        add_alias(as_manager, player=jan, site="PokerStars", name="shark")

    remove_alias(as_manager, alias=alias)
    add_alias(as_manager, player=jan, site="PokerStars", name="shark")
    assert imported(club, "PokerStars", "shark") == jan


def test_a_renamed_player_is_still_found_and_takes_nobodys_name(club, as_manager):
    shark = imported(club, "PokerStars", "shark")
    player_named(club=club, name="Jan")

    with pytest.raises(Conflict):
        rename_player(as_manager, player=shark, name="jan")
    rename_player(as_manager, player=shark, name="Eva")

    assert imported(club, "PokerStars", "shark").name == "Eva"
    assert not club.players.unmatched().exists()


@pytest.mark.parametrize(
    ("name", "suggestions"),
    [
        ("eva_novak99", ["Eva Novák"]),
        ("EvaN", ["Eva Novák"]),
        ("jdvorak", ["Jan Dvořák"]),
        ("bigtom", ["Tom"]),
        ("Pettra", ["Petra"]),
        ("MICHAEL", ["Michael Smith"]),
        ("李明88", ["李明"]),
        ("riverrat", []),
        ("12345", []),
    ],
)
def test_an_unmatched_name_is_offered_those_it_looks_like(club, name, suggestions, as_manager):
    add_players(as_manager, club=club, names=CLUB)

    assert suggested(as_manager, club, imported(club, "PokerStars", name)) == suggestions


def test_a_name_on_one_site_suggests_its_player_on_another(club, as_manager):
    add_alias(
        as_manager, player=player_named(club=club, name="Eva"), site="GGPoker", name="riverrat"
    )

    assert suggested(as_manager, club, imported(club, "PokerStars", "RiverRat7")) == ["Eva"]


def test_an_opponent_is_never_suggested(club, manager, as_manager):
    player_named(club=club, name="p9")
    store(manager, record("p3 f, p1 f"))

    assert suggested(as_manager, club, club.players.get(name="p1")) == ["p9"]
