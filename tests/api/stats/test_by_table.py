"""Statistics narrowed to one table."""

from datetime import date
from uuid import uuid4

import pytest
from django.db import connection

from club.hands.models import Hand
from club.stats.services.all_ins import adjust_some
from tests.api.tables.tables import Table, answer
from tests.club.hands.store import store
from tests.club.stats.games import (
    BAD_BEAT,
    CBET,
    OMAHA_SHOWDOWN,
    SHORT,
    SHOWDOWN,
    STEAL,
    WALK,
    hand,
    omaha,
)
from tests.support.cast import pages_as

CLUB = "/api/v1/clubs/riverside/stats"
PARTS = ("", "/graph", "/starting-hands", "/opponents", "/pots")
FILTERS = (
    {"since": date(2025, 3, 1), "position": "button"},
    {"kind": "tournament"},
    {"variant": "omaha"},
    {"stakes": 10, "table_size": "short"},
)


def move(hands, table):
    Hand.objects.filter(pk__in=[each.pk for each in hands]).update(table_id=table.id)


@pytest.fixture
def table(club, manager, manager_api):
    """Its hands are stored and then moved to it, which gives them several nights and games."""
    table = Table(manager_api, ())
    hands = store(
        manager,
        hand(STEAL, on="2025-02-28"),
        hand(SHOWDOWN),
        hand(CBET, blinds=(5, 15)),
        hand(BAD_BEAT, stacks=SHORT),
        hand(WALK, tournament=True),
        omaha(OMAHA_SHOWDOWN),
        hand("p2 f", stacks=(500, 500), on="2025-03-20"),
    )
    move(hands, table)
    while adjust_some(club_id=club.pk):
        pass
    return table


@pytest.fixture
def routes(club, table):
    player = club.players.get(name="p3")
    return [CLUB, *[f"/api/v1/players/{player.pk}/stats{part}" for part in PARTS]]


def test_every_figure_is_that_of_a_club_with_only_this_table(
    table, routes, manager, manager_api, monkeypatch
):
    def figures(**more):
        asked = [(url, {}) for url in routes] + [(url, q) for url in routes[:3] for q in FILTERS]
        found = [manager_api.get(url, query | more) for url, query in asked]
        with monkeypatch.context() as patch:
            patch.setattr("club.stats.selectors.profiles.FEW_HANDS", 0)
            found.append(manager_api.get(routes[2], more))
            patch.setattr("club.stats.selectors.profiles._FEW_MONTHS", 0)
            found.append(manager_api.get(routes[2], more))
        assert {each.status_code for each in found} == {200}
        return [each.text.replace(f"&table={table.id}", "") for each in found]

    alone = figures()
    elsewhere, _ = store(manager, hand(SHOWDOWN), hand(BAD_BEAT, stacks=SHORT, tournament=True))
    move([elsewhere], Table(manager_api, ()))

    assert figures(table=table.id) == alone
    assert manager_api.get(CLUB).text != alone[0]


def test_a_played_table_shows_its_results_and_only_the_cards_that_the_caller_may_see(
    club, manager_api, member_api, run_tasks
):
    table = Table(manager_api, (500, 500), mode="recorded")
    table.deal(button=1)
    answer(member_api.put(f"{table.hand_url}/cards", {"seat": 1, "cards": ["As", "Ks"]}))
    table.fold_round()
    run_tasks()
    grid = f"/api/v1/players/{club.players.get(name='Ann').pk}/stats/starting-hands"

    def rows(api, url):
        return answer(api.get(url, {"table": table.id}))["results"]

    assert [(row["player"], row["bb_per_100"]) for row in rows(member_api, CLUB)] == [
        ("Bob", 50),
        ("Ann", -50),
    ]
    assert [cell["cards"] for cell in rows(member_api, grid) if cell["hands"]] == ["AKs"]
    assert [cell["cards"] for cell in rows(manager_api, grid) if cell["hands"]] == []


def test_another_clubs_table_is_refused_like_an_unknown_one(routes, manager_api, outsider_api):
    abroad = Table(outsider_api, (), slug="hilltop")

    for url in routes:
        foreign, unknown = (
            answer(manager_api.get(url, {"table": pk}), 400) for pk in (abroad.id, uuid4())
        )
        assert foreign == unknown
        assert "table: The club has no such table." in foreign.values()
    assert answer(manager_api.get(CLUB, {"table": "7"}), 400)["field"] == "table"


def test_the_pages_name_the_table_in_a_chip_and_keep_it_in_their_links(club, table, manager):
    pages, stats = pages_as(manager), "/c/riverside/stats"
    assert f'href="{stats}?table={table.id}"' in pages.get(f"/tables/{table.id}").text

    for url in (stats, f"{stats}/{club.players.get(name='p3').pk}"):
        page = pages.get(url, {"table": table.id, "kind": "cash"})
        assert ("Table", "Kitchen", "kind=cash") in page.context["search"].chips
        assert f'type="hidden" name="table" value="{table.id}"' in page.text
        assert f"table={table.id}" in page.context["query"]
        refused = pages.get(url, {"table": uuid4()})
        assert (refused.status_code, "The club has no such table." in refused.text) == (400, True)


def test_seats_are_reached_only_through_the_index_of_a_tables_hands(table, routes, manager_api):
    asked = []

    def record(execute, sql, params, many, context):
        if '"hands_handplayer"."net"' in sql and '"table_id" =' in sql:
            asked.append((sql, params))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(record):
        for url in routes:
            answer(manager_api.get(url, {"table": table.id, "since": "2025-01-01"}))

    assert len(asked) > len(routes)
    # PostgreSQL plans by the sizes of its tables, which are tiny here.
    for sql, params in asked if connection.vendor == "sqlite" else ():
        with connection.cursor() as cursor:
            plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall())
        assert "hand_by_table" in plan
        assert not any(step in plan for step in ("SCAN", "hand_by_time", "handplayer_player_id"))
