"""The league's forms, sent as a browser sends them."""

import re
from html import unescape

import pytest

from tests.api.leagues.league import League, body, sheet_file
from tests.club.leagues.pages import LEAGUE, change, confirm, correcting, page_of, preview, said

pytestmark = pytest.mark.once


@pytest.mark.parametrize("part", ["order", "figures", "details"])
def test_a_correction_form_left_as_it_is_changes_nothing(league, pages, part):
    results = [
        {"player": "Eva", "place": 1, "knockouts": 2, "entries": 2},
        {"player": "= Jan", "place": 2, "rebuys": 1},
        {"player": "Ida", "place": 2},
        {"player": "50. Cent", "place": 9},
    ]
    event = league.start(results=results, players=20, entries=25, buy_in=20, multiplier=2)

    assert "This would change nothing." in preview(pages, correcting(event, part)).text


def test_each_correction_reaches_the_standings_and_the_log_undoes_it(league, pages):
    event = league.night("2026-03-04", "Eva Jan")

    change(pages, correcting(event, "order"), results="Jan\nIda\nEva")
    change(pages, correcting(event, "details"), multiplier="2")
    assert league.points() == {"Jan": 6, "Ida": 4, "Eva": 2}
    change(pages, correcting(event, "remove"))
    assert league.points() == {}

    for correction in pages.get(f"{LEAGUE}/log").context["corrections"].items:
        url = f"{LEAGUE}/log/{correction.pk}/undo"
        confirm(pages, url, pages.post(url))
    assert league.points() == {"Eva": 2, "Jan": 1}


def test_a_cash_games_figures_add_and_take_out_players(league, pages):
    results = [{"player": name, "buy_in": 100, "cash_out": 100} for name in ("Eva", "Jan")]
    event = league.start(kind="cash", results=results)
    jan = event.column("player_id")["Jan"]
    emptied = {f"buy_in_{jan}": "", f"cash_out_{jan}": ""}

    change(pages, correcting(event, "figures"), added="Ida", buy_in_added="35", **emptied)

    assert event.column("net") == {"Eva": 0, "Ida": -35}
    assert event.read()["gap"] == -35


def test_confirming_twice_does_not_swap_back(league, pages):
    url = correcting(league.night("2026-03-04", "Eva Jan"), "swap")
    shown = preview(pages, url, first=1, second=2)

    confirm(pages, url, shown)

    assert "you confirmed it already" in confirm(pages, url, shown).text
    assert league.points() == {"Jan": 2, "Eva": 1}


def test_confirming_an_adjustment_twice_gives_it_once(league, pages):
    eva = league.night("2026-03-04", "Eva Jan").column("player_id")["Eva"]
    url = f"{LEAGUE}/seasons/{league.id}/adjustments"
    shown = preview(pages, url, player=eva, points="-1.5")

    confirm(pages, url, shown)
    confirm(pages, url, shown)

    assert league.points() == {"Jan": 1, "Eva": 0.5}


@pytest.mark.parametrize(
    "rules",
    [
        {"formula": "square_root", "best_of": 3, "tie_breaks": ["nights", "wins"]},
        {"place_points": [1500, 20, -5], "knockout_points": 2, "starts_on": "2026-01-01"},
        {"formula": "100 / place", "qualifiers": 2, "min_nights": 4},
        {"ranking": "big_blinds"},
    ],
)
def test_renaming_a_season_keeps_its_rules(manager_api, pages, rules):
    league = League(manager_api, **rules)
    before = body(manager_api.get(league.url))

    change(pages, f"{LEAGUE}/seasons/{league.id}/settings", name="Summer")

    assert body(manager_api.get(league.url)) == before | {"name": "Summer"}


def test_a_seasons_page_starts_an_event_in_that_season(league, pages, manager_api):
    League(manager_api, name="Summer")
    page = pages.get(f"{LEAGUE}/seasons/{league.id}").text
    (address,) = re.findall(r'href="([^"]+)">New tournament', page)

    assert f'value="{league.id}" selected' in pages.get(unescape(address)).text


def test_each_tap_says_what_it_did(league, pages):
    event = league.start()
    event.step("check_in", "Eva Jan Ida")
    eva = event.column("player_id")["Eva"]

    def tap(**button):
        return pages.post(page_of(event, "steps"), button, follow=True)

    assert said(tap(rebuy=eva)) == ["Eva bought more chips."]
    assert "2 rebuys" in tap(rebuy=eva).text
    assert said(tap(undo="")) == ["Taken back: Eva bought more chips."]
    assert said(tap(withdraw=eva)) == ["Eva taken off the list."]


def test_each_button_of_a_season_says_what_it_did(league, pages, club):
    club.players.create(name="Eva")
    adjustment = body(league.adjust("Eva", 1), 201)["id"]
    actions = ("share", "unshare", "close", "reopen", "delete")
    addresses = [f"seasons/{league.id}/settings/{action}" for action in actions]

    for address in (f"adjustments/{adjustment}", *addresses):
        assert said(pages.post(f"{LEAGUE}/{address}", follow=True)), address


def test_a_sheet_that_differs_from_its_preview_is_previewed_again(league, pages):
    def send(winner, shown=None):
        button = re.search(r'name="apply" value="(\w+)"', shown.text) if shown else None
        fields = {"file": sheet_file(f"date,player,place\n2026-03-04,{winner},1")}
        url = f"{LEAGUE}/seasons/{league.id}/import"
        return pages.post(url, fields | ({"apply": button[1]} if button else {}))

    again = send("Jan", shown=send("Eva"))
    assert "the sheet was saved again" in again.text
    assert league.points() == {}

    send("Jan", shown=again)
    assert league.points() == {"Jan": 1}

    pages.get(LEAGUE)
    send("Jan", shown=send("Jan"))
    assert "nothing was changed" in said(pages.get(LEAGUE))[0]
