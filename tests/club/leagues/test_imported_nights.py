"""Imported nights that count in their season by themselves."""

import pytest

from club.hands.models import ImportStatus
from club.leagues.selectors.imported_nights import due_seasons
from club.leagues.tasks import sweep_imported_nights
from tests.api.leagues.league import Event, League, body
from tests.api.leagues.test_following import BOARD, played, summary
from tests.club.hands.store import store, upload
from tests.club.stats.games import STEAL, hand
from tests.support.cast import api_as, pages_as

CLUB = "/api/v1/clubs/riverside"


@pytest.fixture
def sweep(run_tasks):
    def run():
        sweep_imported_nights(starting=False)
        run_tasks()

    return run


def counting(api, since="2025-03-01", **settings):
    league = League(api, **settings)
    body(api.put(f"{league.url}/imported-nights", {"counts_imports_from": since}))
    return league


def know(api, *names):
    assert api.post(f"{CLUB}/players", {"names": names}).status_code < 300


def test_a_summary_counts_once_its_last_name_is_matched(manager, manager_api, sweep):
    league = counting(manager_api)
    know(manager_api, "Eva", "Jan", "Ida")
    upload(manager, summary("Eva", "Jan", "ida77"))
    sweep()
    night = manager.club.nights.get()
    assert league.points() == {}
    assert (
        "It will count in Spring by itself" in pages_as(manager).get(night.get_absolute_url()).text
    )

    stranger, ida = manager.club.players.unmatched().get(), manager.club.players.get(name="Ida")
    body(manager_api.post(f"{CLUB}/merges", {"player_id": stranger.pk, "into_id": ida.pk}), 201)
    sweep()

    assert league.points() == {"Eva": 3, "Jan": 2, "Ida": 1}
    assert not due_seasons().exists()


def test_cash_hands_count_in_the_cash_season_from_its_first_night(manager, manager_api, sweep):
    points, cash = counting(manager_api), League(manager_api, name="Ladder", ranking="net")
    store(manager, hand(STEAL, on="2025-02-28"), hand(STEAL), hand(STEAL, on="2025-03-21"))
    know(manager_api, "p1", "p2", "p3")
    sweep()
    assert manager.club.events.count() == 0

    page = f"/c/riverside/league/seasons/{cash.id}/imported-nights"
    pages_as(manager).post(page, {"day": "2025-03-14"})
    sweep()

    assert (cash.points(), points.points()) == ({"p3": 30, "p1": -10, "p2": -20}, {})


def test_a_season_that_gives_points_for_cash_games_takes_them(manager, manager_api, sweep):
    league = counting(manager_api)
    results = [{"player": f"p{n}", "buy_in": 10, "cash_out": 20 - 5 * n} for n in (1, 2, 3)]
    league.start(kind="cash", date="2025-03-07", results=results)
    store(manager, hand(STEAL))

    sweep()

    assert league.points() == {"p1": 5, "p3": 4, "p2": 3}


def test_a_tournament_waits_for_its_winner_and_for_imports_under_way(manager, manager_api, sweep):
    league = counting(manager_api)
    know(manager_api, "p1", "p2", "p3")
    store(manager, played(STEAL, tournament_id="7"))
    sweep()
    assert manager.club.events.count() == 0

    all_in = "p3 cbr 500, p1 cc, p2 cc, p1 sm KsKh, p2 sm QsQh, p3 sm AsAh"
    store(manager, played(all_in, BOARD, tournament_id="7", stacks=(400, 300, 500)))
    manager.club.imports.update(status=ImportStatus.RUNNING)
    assert not due_seasons().exists()
    manager.club.imports.update(status=ImportStatus.DONE)
    sweep()

    assert league.points() == {"p3": 3, "p1": 2, "p2": 1}


def test_a_lone_player_among_anonymous_ones_has_not_won(manager, manager_api, sweep):
    counting(manager_api)
    know(manager_api, "p1")
    record = played(STEAL, tournament_id="7")
    record.source.anonymous, record.source.hero = True, 1
    store(manager, record)
    assert manager.club.players.count() == 1

    sweep()

    assert manager.club.events.count() == 0


@pytest.mark.parametrize(("ranking", "expected"), [("points", {}), ("net", {"p1": -5})])
def test_a_lone_cash_player_has_a_net_but_no_points(manager, manager_api, sweep, ranking, expected):
    league = counting(manager_api, ranking=ranking)
    know(manager_api, "p1")
    results = [{"player": "Eva", "buy_in": 10, "cash_out": 10}]
    league.start(kind="cash", date="2025-03-07", results=results)
    record = hand(STEAL)
    record.source.anonymous, record.source.hero = True, 1
    store(manager, record)

    sweep()

    assert {name: got for name, got in league.points().items() if name != "Eva"} == expected


def test_an_event_that_was_removed_does_not_come_back(manager, manager_api, sweep):
    counting(manager_api), counting(manager_api, name="Ladder", ranking="net")
    know(manager_api, "Eva", "Jan", "p1", "p2", "p3")
    upload(manager, summary("Eva", "Jan"))
    store(manager, hand(STEAL))
    sweep()
    for event in manager.club.events.all():
        body(Event(manager_api, event.pk).correct(status="removed"), 201)

    know(manager_api, "Uma")
    sweep()

    assert [event.status for event in manager.club.events.all()] == ["removed"] * 2


@pytest.mark.parametrize("reason", ["typed in", "two seasons", "stopped", "too large"])
def test_what_is_in_doubt_stays_on_offer(manager, manager_api, sweep, reason):
    league = counting(manager_api)
    know(manager_api, "Eva", "Jan")
    if reason == "typed in":
        league.night("2026-03-04", "Eva Jan")
    elif reason == "two seasons":
        counting(manager_api, name="Cup")
    elif reason == "stopped":
        assert manager_api.delete(f"{league.url}/imported-nights").status_code == 204
    strangers = [f"s{n}" for n in range(200)] * (reason == "too large")
    upload(manager, summary("Eva", "Jan", *strangers))

    sweep()

    assert not manager.club.events.exclude(origin="").exists()
    assert manager.club.players.count() == 2


def test_only_a_manager_says_so_and_only_of_an_open_season(manager_api, scorekeeper):
    league = League(manager_api)
    url, since = f"{league.url}/imported-nights", {"counts_imports_from": "2025-03-01"}

    assert api_as(scorekeeper).put(url, since).status_code == 403
    assert body(manager_api.put(url, since))["counts_imports_from"] == "2025-03-01"
    body(manager_api.post(f"{league.url}/close"))
    assert manager_api.put(url, since).json()["code"] == "season_closed"
    assert not due_seasons().exists()
