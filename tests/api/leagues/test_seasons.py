from decimal import Decimal

import pytest

from club.common.caller import Caller
from club.members.services.merges import merge_players, undo_merge
from tests.api.leagues.league import League, body, refusal

SEASONS = "/api/v1/clubs/riverside/seasons"
SQUARE_ROOT = "10*sqrt(players)/sqrt(place)*(1+log10(buy_in+0.25))"


def test_the_fixed_routes_as_written(manager_api):
    made = manager_api.post(SEASONS, {"name": "Spring", "formula": "10 / place", "best_of": 2})
    url = f"/api/v1/seasons/{body(made, 201)['id']}"
    league = League(manager_api, formula="10 / place + knockouts")
    sheet = "date,player,place,event,knockouts,buy_in,entries\n" + "".join(
        f"2026-03-04,{name},{place},Main,{knockouts},20,3\n"
        for name, place, knockouts in [("Ida", 3, 0), ("Eva", 1, 2), ("Jan", 2, 0)]
    )

    assert league.send(sheet).status_code == 201

    page = body(manager_api.get(f"{league.url}/standings"))
    assert page["next"] is None
    assert [(row["rank"], row["player"], row["points"]) for row in page["results"]] == [
        (1, "Eva", 12),
        (2, "Jan", 5),
        (3, "Ida", Decimal("3.33")),
    ]
    assert len({row["player_id"] for row in page["results"]}) == 3
    assert body(manager_api.get(f"{url}/standings")) == {"next": None, "results": []}


@pytest.mark.parametrize("formula", [SQUARE_ROOT, "square_root", "Square-root"])
@pytest.mark.parametrize(
    ("players", "place", "buy_in", "points"),
    [(150, 3, 20, "163.09"), (900, 25, 0, "23.88"), (250, 10, 10, "100.54")],
)
def test_the_square_root_leaderboard(manager_api, formula, players, place, buy_in, points):
    league = League(manager_api, formula=formula)

    league.send(f"date,player,place,buy_in,entries\n2026-03-04,Eva,{place},{buy_in},{players}")

    assert league.points() == {"Eva": Decimal(points)}


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ({}, [3, 2, 1]),
        ({"formula": "reverse"}, [3, 2, 1]),
        ({"formula": "table"}, [25, 18, 15]),
        ({"place_points": [10, 6]}, [10, 6, 0]),
        ({"formula": "table", "place_points": [10, 6]}, [10, 6, 0]),
        ({"formula": "5 * (place <= 2)", "attendance_points": 1}, [6, 6, 1]),
    ],
)
def test_points_come_from_a_preset_a_table_or_a_formula(manager_api, settings, points):
    league = League(manager_api, **settings)
    league.night("2026-03-04", "Eva Jan Ida")
    assert list(league.points().values()) == points


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("9**9**9", "too large"),
        ("10 / (place - 1)", "divides by zero when place is 1"),
        ("rank * 2", "unknown name 'rank'"),
        ("place.real", "attribute access"),
        ("().__class__", "attribute access"),
        ("(" * 240 + "1" + ")" * 240, "cannot be read"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(manager_api, club, formula, cause):
    answer = manager_api.post(SEASONS, {"name": "Spring", "formula": formula})

    assert refusal(answer) == (400, "bad_formula")
    assert answer.json()["field"] == "formula"
    assert cause in answer.json()["detail"]
    assert not club.seasons.exists()


def test_a_formula_that_fails_on_one_night_refuses_that_night(manager_api, club):
    league = League(manager_api, formula="100 / (players - 2)")

    answer = league.send("date,player,place\n2026-03-04,Eva,1\n2026-03-04,Jan,2")

    assert refusal(answer) == (400, "bad_formula")
    assert "players is 2" in answer.json()["detail"]
    assert not club.players.exists()


def test_the_preview_gives_points_by_place_and_field_size(member_api):
    asked = {"formula": "reverse", "field_sizes": [2, 3]}
    assert body(member_api.post("/api/v1/clubs/riverside/points-preview", asked))["results"] == [
        {"players": 2, "points": [2, 1]},
        {"players": 3, "points": [3, 2, 1]},
    ]


def test_the_tie_break_decides_the_qualifying_cut_and_is_shown(manager_api):  # league: tie
    league = League(manager_api, place_points=[40, 20], qualifiers=2, tie_breaks=["wins"])
    league.night("2026-03-04", "C B")
    league.night("2026-03-11", "A B")
    league.adjust("A", 10)

    rows = league.standings()

    assert [(row["rank"], row["player"], row["points"], row["qualifies"]) for row in rows] == [
        (1, "A", 50, True),
        (2, "C", 40, True),
        (3, "B", 40, False),
    ]
    decision = {"rule": "wins", "value": "1", "rival": "B", "rival_value": "0", "ahead": True}
    assert rows[1]["decided_by"].items() >= decision.items()
    body(manager_api.patch(league.url, {"tie_breaks": ["knockouts"]}))
    assert [row["rank"] for row in league.standings()] == [1, 2, 2]


def test_a_total_opens_to_its_arithmetic_and_what_was_dropped(manager_api):
    league = League(manager_api, best_of=1, attendance_points=1)
    league.night("2026-03-04", "Jan Eva")
    league.night("2026-03-11", "Eva Jan", multiplier=2)
    league.adjust("Eva", Decimal("-0.5"))

    total = league.total("Eva")

    assert total["standing"]["points"] == Decimal("5.5")
    assert [(each["points"], each["counts"]) for each in total["results"]] == [
        (6, True),
        (2, False),
    ]
    assert total["results"][0]["arithmetic"] == [
        "1st: 2-1+1 = 2",
        "Attendance = 1",
        "Multiplier: 3 \u00d7 2 = 6",
    ]
    assert [each["reason"] for each in total["adjustments"]] == ["Dealt all night"]


def test_standings_as_of_a_date_with_movement_form_and_the_race(manager_api):
    league = League(manager_api)
    league.night("2026-03-04", "Eva Jan")
    league.night("2026-03-11", "Jan Ida Ota")

    jan = league.standings()[0]

    assert (jan["player"], jan["movement"], jan["form"], jan["nights"]) == ("Jan", 1, [2, 1], 2)
    assert league.points(as_of="2026-03-10") == {"Eva": 2, "Jan": 1}
    assert league.points(as_of="2026-03-03") == {}
    race = body(manager_api.get(f"{league.url}/race"))
    assert (race["dates"], race["lines"][0]["points"]) == (["2026-03-04", "2026-03-11"], [1, 4])


def test_an_adjustment_is_previewed_listed_and_withdrawn(manager_api):
    league = League(manager_api)
    league.night("2026-03-04", "Eva Jan")

    moves = body(league.adjust("Jan", 5, preview=True))["moves"]
    assert [(move["player"], move["rank_after"]) for move in moves] == [("Jan", 1), ("Eva", 2)]
    assert league.points()["Jan"] == 1

    made = body(league.adjust("Jan", 5), 201)
    assert league.points()["Jan"] == 6
    assert manager_api.delete(f"/api/v1/adjustments/{made['id']}").status_code == 204
    assert league.points()["Jan"] == 1
    (listed,) = body(manager_api.get(f"{league.url}/adjustments"))["results"]
    assert (listed["made_by"], listed["withdrawn_by"]) == ("Mara", "Mara")
    assert refusal(league.adjust("Nobody", 5)) == (404, "unknown_player")


def test_a_merge_and_its_undoing_reach_the_standings(manager_api, manager, club):
    league = League(manager_api)
    league.night("2026-03-04", "Eva Jan")
    league.night("2026-03-11", "Evie Jan")
    players = {player.name: player for player in club.players.all()}

    merge = merge_players(Caller(user=manager.user), player=players["Evie"], into=players["Eva"])
    assert league.points() == {"Eva": 4, "Jan": 2}

    undo_merge(Caller(user=manager.user), merge=merge)
    assert league.points() == {"Eva": 2, "Evie": 2, "Jan": 2}


def test_a_closed_season_is_frozen_until_it_is_reopened(manager_api, manager, club):
    league = League(manager_api)
    event = league.night("2026-03-04", "Eva Jan")
    league.night("2026-03-11", "Evie Jan")
    before = league.standings()
    body(manager_api.post(f"{league.url}/close"))

    merge_players(
        Caller(user=manager.user),
        player=club.players.get(name="Evie"),
        into=club.players.get(name="Eva"),
    )
    refused = [
        league.send("date,player,place\n2026-03-18,Jan,1"),
        league.adjust("Jan", 5),
        event.correct(swap=[1, 2]),
        event.correct(season=None),
        manager_api.patch(league.url, {"formula": "table"}),
        manager_api.post(f"{league.club_url}/events", {"season": league.id}),
    ]

    assert {refusal(answer) for answer in refused} == {(409, "season_closed")}
    assert league.standings() == league.standings(as_of="2027-01-01") == before
    body(manager_api.post(f"{league.url}/reopen"))
    assert league.points() == {"Eva": 4, "Jan": 2}


def test_a_season_is_not_closed_over_a_running_event_nor_deleted_with_events(manager_api):
    league = League(manager_api)
    event = league.start()

    assert refusal(manager_api.post(f"{league.url}/close")) == (409, "still_running")
    assert refusal(manager_api.delete(league.url)) == (409, "season_not_empty")
    body(event.correct(status="removed"), 201)
    assert manager_api.delete(league.url).status_code == 204


def test_a_seasons_dates_keep_other_nights_out(manager_api):
    league = League(manager_api, starts_on="2026-03-01")
    league.night("2026-03-04", "Eva Jan")

    assert refusal(league.send("date,player,place\n2026-02-04,Eva,1")) == (422, "outside_season")
    assert (
        refusal(manager_api.patch(league.url, {"starts_on": "2026-04-01"}))[1] == "outside_season"
    )
    assert refusal(manager_api.patch(league.url, {"ends_on": "2026-01-01"})) == (400, "invalid")


def test_the_public_link_works_until_it_is_turned_off(manager_api, anonymous_api):
    league = League(manager_api)
    league.night("2026-03-04", "Eva Jan")
    link = body(manager_api.post(f"{league.url}/link"))
    public = f"/api/v1/standings/{link['token']}"

    assert body(anonymous_api.get(public))["results"] == league.standings()
    assert b"Eva" in anonymous_api.get(link["url"]).content

    manager_api.delete(f"{league.url}/link")
    manager_api.post(f"{league.url}/link")
    assert anonymous_api.get(public).status_code == 404
    assert anonymous_api.get(link["url"]).status_code == 404


def test_a_formula_that_is_too_slow_for_the_fields_asked_for_is_refused(manager_api):
    formula = "+".join(f"place^.{number}" for number in range(11, 49))
    asked = {"formula": formula, "field_sizes": [1000, 999]}

    answer = manager_api.post("/api/v1/clubs/riverside/points-preview", asked)

    assert answer.status_code == 400
    assert "too slow to work out for 1,999 places" in answer.json()["detail"]
