"""The league's forms, sent as a browser sends them."""

import pytest

from tests.api.leagues.league import League, body
from tests.support.cast import pages_as

LEAGUE = "/c/riverside/league"


@pytest.fixture
def league(manager_api):
    return League(manager_api)


@pytest.fixture
def pages(manager):
    return pages_as(manager)


def preview(pages, url, **typed):
    """Send a form as it was drawn, but for what is typed."""
    drawn = {field.name: field.value() for field in pages.get(url).context["form"]}
    fields = {name: value for name, value in drawn.items() if value is not None}
    return pages.post(url, fields | {"reason": "Misheard"} | typed)


def confirm(pages, url, shown):
    return pages.post(url, dict(shown.context["again"]) | {"effect": shown.context["effect"]})


def change(pages, url, **typed):
    assert confirm(pages, url, preview(pages, url, **typed)).status_code == 302


def correcting(event, part):
    return f"{LEAGUE}/events/{event.id}/correct/{part}"


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("Eva\r\n\r\n Jan \r\nIda", [1, 2, 3]),
        ("Eva\nJan\n= Ida", [1, 2, 2]),
        ("1st Eva\n2) Jan\n12. Ida", [1, 2, 12]),
        ("1\tEva\n2\tJan\n2\tIda", [1, 2, 2]),
    ],
)
def test_a_finishing_order_as_people_type_or_paste_it(league, pages, typed, places):
    event = league.start()

    pages.post(f"{LEAGUE}/events/{event.id}/order", {"results": typed})

    assert event.column("place") == dict(zip(["Eva", "Jan", "Ida"], places, strict=True))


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
