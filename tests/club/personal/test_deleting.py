"""A player can be deleted only while the club has no record of them."""

import pytest
from django.db.models import RESTRICT

from club.members.models import Player
from club.members.services.players import player_of
from tests.api.leagues.league import League
from tests.api.tables.tables import Table, answer, refusal
from tests.club.hands import histories
from tests.club.hands.store import upload
from tests.support.cast import pages_as


def delete(api, name):
    return api.delete(f"/api/v1/players/{Player.objects.get(name=name).pk}")


def test_a_manager_deletes_a_player_with_their_alias_and_invitation(
    club, manager_api, scorekeeper_api, outsider_api
):
    player = club.players.create(name="1 Jan")
    club.aliases.create(player=player, site="PokerStars", name="jan")
    answer(manager_api.post("/api/v1/clubs/riverside/invites", {"player_id": player.pk}), 201)

    assert delete(outsider_api, "1 Jan").status_code == 404
    assert delete(scorekeeper_api, "1 Jan").status_code == 403
    assert delete(manager_api, "1 Jan").status_code == 204

    assert not any(rows.exists() for rows in (club.players, club.aliases, club.invites))


def test_any_record_keeps_a_player(club, manager, member, manager_api):
    upload(manager, histories.steal(1))
    club.imports.update(hero=club.players.create(name="Exporter"))
    Table(manager_api, [None]).sit(2, player="Seated")
    league = League(manager_api)
    league.start().step("check_in", "Playing")
    answer(league.adjust(str(club.players.create(name="Adjusted").pk), 1), 201)
    twin, into = (club.players.create(name=name).pk for name in ("Twin", "Into"))
    manager_api.post("/api/v1/clubs/riverside/merges", {"player_id": twin, "into_id": into})
    player_of(member=member)

    codes = dict.fromkeys(["Bob", "Exporter", "Seated", "Playing", "Adjusted"], "has_record")
    for name, code in (codes | {"Twin": "merged", "Into": "merged", "Mel": "claimed"}).items():
        assert refusal(delete(manager_api, name)) == (409, code), name


def test_no_kind_of_record_is_overlooked():
    relations = [each for each in Player._meta.get_fields(include_hidden=True) if each.auto_created]
    holding = {each.related_model.__name__ for each in relations if each.on_delete is RESTRICT}

    assert holding == {
        "Player",
        "HandPlayer",
        "Import",
        "Sitting",
        "Entrant",
        "Result",
        "Adjustment",
    }


@pytest.mark.parametrize("way_out", ["withdrawn", "corrected"])
def test_a_mistyped_name_that_left_an_event_goes_and_the_league_still_opens(
    manager, manager_api, way_out
):
    league = League(manager_api)
    if way_out == "withdrawn":
        event = league.start()
        event.step("check_in", "Eva Jan Typo")
        event.step("withdraw", "Typo")
    else:
        event = league.night("2026-03-04", "Typo Eva Jan")
        answer(event.correct(results=[{"player": "Eva"}, {"player": "Jan"}]), 201)

    assert delete(manager_api, "Typo").status_code == 204

    assert set(event.column("place")) == {"Eva", "Jan"}
    assert pages_as(manager).get(manager.club.events.get().get_absolute_url()).status_code == 200


def test_the_page_asks_first_or_says_why_not(club, manager):
    upload(manager, histories.steal(1))
    club.players.create(name="Typo")
    bob, typo = (
        f"/c/riverside/people/{club.players.get(name=name).pk}/delete" for name in ("Bob", "Typo")
    )
    pages = pages_as(manager)

    assert typo in pages.get(typo.removesuffix("/delete")).text
    assert "has played a hand" in pages.get(bob).text
    assert "has played a hand" in pages.post(bob, follow=True).text
    assert "for good" in pages.get(typo).text
    assert "Typo is deleted" in pages.post(typo, follow=True).text
