"""Results that come from tables, hands and a site's summaries."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from club.common.caller import Caller
from club.hands.services.imports import undo_import
from club.hands.services.rebuilding import rebuild_club
from poker.history.record import Source
from tests.api.leagues.league import Event, League, body, refusal
from tests.api.tables.tables import Table
from tests.club.hands.store import store, upload
from tests.poker.play import record
from tests.support.cast import pages_as

EVENING = datetime(2026, 3, 4, 20, tzinfo=UTC)
BOARD = "d db 2c7d9h, d db Jc, d db 3d"
SUMMARY = """\
PokerStars Tournament #4242, No Limit Hold'em
Buy-In: 900/100
{entries} players
Total Prize Pool: 3600
Tournament started 2026/03/04 15:00:00 ET
{places}
"""


def summary(*names, entries=None):
    places = (f"  {at}: {name} (Brno), " for at, name in enumerate(names, 1))
    return SUMMARY.format(entries=entries or len(names), places="\n".join(places))


def played(*actions, tournament_id="", **table):
    source = Source(site="PokerStars", started_at=EVENING, tournament_id=tournament_id)
    return replace(record(*actions, tournament=bool(tournament_id), **table), source=source)


def offers_url(club):
    return f"/api/v1/nights/{club.nights.get().pk}/offers"


def take(league, club):
    (offer,) = body(league.api.get(offers_url(club)))["results"]
    taken = league.api.post(offers_url(club), {"key": offer["key"], "season": league.id})
    return Event(league.api, body(taken, 201)["id"])


@pytest.fixture
def league(manager_api):
    return League(manager_api)


def attached_table(event, stacks):
    night = event.read()["night"]
    return Table(event.api, stacks, mode="recorded", kind="tournament", night=night)


def all_in(table):
    """Ann has the button, and beats both the others."""
    table.deal(button=1)
    table.play("raise 500, call, call")
    taps = [{"type": "board"}] * 3 + [{"type": "win", "seat": 1}]
    body(table.api.post(f"{table.url}/taps", {"sender": "a", "first": 0, "taps": taps}))


def test_an_attached_table_checks_in_and_records_its_eliminations(league):  # R27
    event = league.start()
    table = attached_table(event, [500, 200, 300])
    assert event.column("is_in") == {"Ann": True, "Bob": True, "Cyd": True}

    all_in(table)

    assert event.column("place") == {"Ann": 1, "Cyd": 2, "Bob": 3}
    body(event.finish())
    (night,) = league.total("Ann")["results"]
    assert [(out["player"], out["hand"]) for out in night["knockouts"]] == [
        ("Bob", table.hand["id"]),
        ("Cyd", table.hand["id"]),
    ]


def test_a_voided_hand_takes_its_eliminations_back(league):
    event = league.start()
    table = attached_table(event, [500, 200, 300])
    all_in(table)

    voided = league.api.post(f"{table.hand_url}/void", {"reason": "Six cards on the board"})

    assert voided.status_code < 300
    assert all(event.column("is_in").values())
    assert event.read()["knockouts"] == []


def test_a_table_that_is_not_attached_leaves_the_league_alone(league):
    event = league.start()
    all_in(Table(league.api, [500, 200, 300], mode="recorded", kind="tournament"))
    assert event.read()["results"] == []


def test_a_summary_becomes_the_nights_result_once(manager_api, manager, club):
    league = League(manager_api, formula="players - place + buy_in")
    upload(manager, summary("Eva", "Jan", "Ida"), summary("Eva", "Jan", "Ida"))

    event = take(league, club)

    assert event.read()["date"] == "2026-03-04"
    assert league.points() == {"Eva": 902, "Jan": 901, "Ida": 900}
    assert body(manager_api.get(offers_url(club)))["results"] == []
    again = manager_api.post(offers_url(club), {"key": "PokerStars#4242"})
    assert refusal(again) == (404, "not_found")


def test_a_summary_places_a_player_who_re_entered_once(league, manager, club):
    upload(manager, summary("Eva [2]", "Jan", "Eva", "Ida", entries=3))

    event = take(league, club)

    assert event.column("place") == {"Eva": 1, "Jan": 2, "Ida": 3}
    assert (event.read()["players"], event.read()["entries"]) == (3, 4)


def test_an_open_tournaments_summary_gives_only_the_clubs_players(league, manager, club):
    league.start(season=None).step("check_in", "fish250")
    upload(manager, summary(*(f"fish{number}" for number in range(1, 301))))

    take(league, club)

    assert league.points() == {"fish250": 51}
    assert club.players.count() == 1


def test_a_tournaments_hands_give_places_and_knockouts(league, manager, club):
    cards = "KsKh QsQh AsAh"
    shown = "p1 sm KsKh, p2 sm QsQh, p3 sm AsAh"
    actions = "p3 cbr 500, p1 cc, p2 cc", shown, BOARD
    (hand,) = store(
        manager, played(*actions, stacks=(200, 300, 500), cards=cards, tournament_id="7")
    )

    event = take(league, club)

    assert league.points() == {"p3": 3, "p2": 2, "p1": 1}
    knockouts = event.read()["knockouts"]
    assert {(out["by"], out["hand"]) for out in knockouts} == {("p3", str(hand.public_id))}


def test_a_cash_night_follows_its_hands_until_the_season_closes(
    manager_api, manager, club, run_tasks
):
    league = League(manager_api, ranking="net")
    store(manager, played("p3 cbr 30, p1 f, p2 f"))
    take(league, club)
    assert league.points() == {"p3": 15, "p1": -5, "p2": -10}

    (later,) = store(manager, played("p3 f, p1 f", stacks=(495, 490, 515)))
    assert league.points() == {"p3": 15, "p2": -5, "p1": -10}
    rebuild_club(club=club)
    assert league.points() == {"p3": 15, "p2": -5, "p1": -10}

    undo_import(caller=Caller(user=manager.user), upload=later.links.get().upload)
    run_tasks()
    assert league.points() == {"p3": 15, "p1": -5, "p2": -10}

    manager_api.post(f"{league.url}/close")
    store(manager, played("p3 f, p1 f", stacks=(495, 490, 515)))
    assert league.points() == {"p3": 15, "p1": -5, "p2": -10}
    manager_api.post(f"{league.url}/reopen")
    assert league.points() == {"p3": 15, "p2": -5, "p1": -10}


def test_every_real_summary_with_a_place_becomes_a_result(league, manager, club, corpus):
    files = [path for path in (corpus / "pokerstars").rglob("*") if "summar" in str(path).lower()]
    upload(manager, *(path for path in files if path.is_file() and path.stat().st_size < 30_000))
    placed = [s for s in club.summaries.all() if any(each["place"] for each in s.finishes)]
    placed.sort(key=lambda s: sum(bool(each["place"]) for each in s.finishes))
    fullest = {s.tournament_id: s for s in placed}
    assert len(fullest) >= 10

    for each in list(fullest.values())[-15:]:
        key = f"{each.site}#{each.tournament_id}"
        taken = league.api.post(f"/api/v1/nights/{each.night_id}/offers", {"key": key})
        if len(each.finishes) <= 200:
            event = body(taken, 201)
            best = min((f["place"], f["name"]) for f in each.finishes if f["place"])
            assert (event["results"][0]["place"], event["results"][0]["player"]) == best
            assert event["entries"] == each.entries


def test_a_night_of_a_tournament_table_alone_is_not_listed_as_on_offer(league, club):
    table = Table(league.api, [500, 200, 300], mode="recorded", kind="tournament")
    table.deal(button=1)

    assert body(league.api.get(offers_url(club)))["results"] == []


def test_cash_hands_whose_currency_differs_only_in_case_are_one_result(manager_api, manager, club):
    league = League(manager_api, ranking="net")
    for currency, stacks in (("Chips", (500, 500, 500)), ("chips", (495, 490, 515))):
        hand = played("p3 cbr 30, p1 f, p2 f", stacks=stacks)
        store(manager, replace(hand, source=replace(hand.source, currency=currency)))

    take(league, club)

    assert league.points() == {"p3": 30, "p1": -10, "p2": -20}
    assert body(manager_api.get(offers_url(club)))["results"] == []


def test_a_nights_page_lists_its_cash_nets_once_unless_they_differ(league, club, manager):
    store(manager, played("p3 f", "p1 f"))
    pages, night = pages_as(manager), club.nights.get().get_absolute_url()
    assert "Won and lost" in pages.get(night).text

    take(league, club)
    assert "Won and lost" not in pages.get(night).text

    body(league.api.post(f"{league.url}/close"))
    store(manager, played("p3 cbr 30", "p1 f", "p2 f"))
    assert "Won and lost" in pages.get(night).text
