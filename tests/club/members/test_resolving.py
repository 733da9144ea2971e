from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from club.common.errors import Invalid
from club.members.services.players import (
    SiteName,
    player_named,
    player_of,
    players_named,
    resolve_players,
)


def resolve(club, *name):
    return resolve_players(club=club, names=[SiteName(*name)])[SiteName(*name)]


def test_a_new_site_name_becomes_an_unmatched_player_once(club):
    eva = resolve(club, "pokerstars", "Eva")

    assert (eva.name, eva.is_unmatched) == ("Eva", True)
    assert resolve(club, "pokerstars", "Eva") == eva


def test_a_site_name_goes_to_the_player_of_that_name(club):
    assert player_named(club=club, name="Eva") == resolve(club, "pokerstars", "Eva")


def test_a_site_id_outlives_a_change_of_name(club):
    assert resolve(club, "pokernow", "Eva", "x1") == resolve(club, "pokernow", "Evie", "x1")


def test_two_ids_with_one_name_are_two_players(club):
    names = [SiteName("pokernow", "Mike", "x1"), SiteName("pokernow", "Mike", "x2")]

    assert len(set(resolve_players(club=club, names=names).values())) == 2


@pytest.mark.parametrize("name", ["a\x00b", "\ud800", "x" * 500, " "])
def test_an_odd_name_is_kept_from_a_file_and_refused_when_typed(club, name):
    assert resolve(club, "phh", name) == resolve(club, "phh", name)
    with pytest.raises(Invalid):
        player_named(club=club, name=name)


def test_typed_names_ignore_case_and_spacing(club):
    players = players_named(club=club, names=["Eva  Novak", " eva novak"])

    assert {player.name for player in players.values()} == {"Eva Novak"}
    assert player_named(club=club, name="EVA NOVAK") == club.players.get()


def test_clubs_do_not_share_players(club, outsider):
    assert resolve(club, "phh", "Eva") != resolve(outsider.club, "phh", "Eva")


def test_a_member_gets_the_free_player_of_their_name(club, member):
    assert player_named(club=club, name="Mel") == player_of(member=member)


def test_imports_at_once_create_each_player_once(transactional_db, club):
    names = [SiteName("pokerstars", f"p{number}") for number in range(20)]

    def work(_):
        try:
            return resolve_players(club=club, names=names)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(work, range(6)))

    assert all(answer == answers[0] for answer in answers)
    assert club.players.count() == 20
