from datetime import timedelta

import pytest

from club.hands.models import Night
from tests.club.hands.histories import SUMMARY, ledger, showdown, steal
from tests.club.hands.store import upload
from tests.poker.formats.pokernow import logs

GAME = logs.log(*logs.hand(*logs.STEAL), *logs.hand(*logs.STEAL, number=2))


def the_night(api):
    (listed,) = api.get("/api/v1/clubs/riverside/nights").json()["results"]
    return api.get(f"/api/v1/nights/{listed['id']}").json()


def test_a_night_adds_up_each_currency_apart(manager, member_api):
    dollars = steal(3).replace("(5/10)", "($5/$10 USD)").replace(" (Play Money)", "")
    upload(manager, steal(1) + showdown(2) + showdown(4, paid="Cy") + dollars)

    night = the_night(member_api)

    assert (night["date"], night["hands"], night["sites"]) == ("2026-03-06", 4, ["PokerStars"])
    assert {
        game["currency"]: [(each["player"], each["hands"], each["net"]) for each in game["totals"]]
        for game in night["games"]
    } == {
        "play money": [("Ann", 2, 30), ("Bob", 2, -10), ("Cy", 2, -20)],
        "USD": [("Ann", 1, 15), ("Bob", 1, -5), ("Cy", 1, -10)],
    }


def test_a_pokernow_game_is_one_night_however_late_it_ends(manager, monkeypatch):
    monkeypatch.setattr(logs, "OPENING", logs.OPENING.replace(hour=5, minute=59, second=55))

    upload(manager, logs.log(*logs.hand(*logs.STEAL), *logs.hand(*logs.STEAL, number=2)))

    assert (str(Night.objects.get()), Night.objects.get().hands.count()) == ("2026-03-05", 2)


def test_a_ledger_is_checked_once_its_log_is_here(manager, member_api):
    upload(manager, ledger(Ann=30, Bob=-10, Cy=-20))
    assert [each["agrees"] for each in the_night(member_api)["ledgers"]] == [None]

    upload(manager, GAME, ledger(Ann=30, Bob=-10, Cy=-20))

    (check,) = the_night(member_api)["ledgers"]
    assert (check["agrees"], check["hands"]) == (True, 2)


def test_a_ledger_that_differs_shows_both_totals(manager, member_api):
    upload(manager, GAME, ledger(Ann=31, Bob=-11, Cy=-20))

    (check,) = the_night(member_api)["ledgers"]

    assert check["agrees"] is False
    assert check["balances"][0] == {"name": "Ann", "stated": 31, "played": 30}


def test_a_ledger_without_times_goes_with_the_log_of_its_upload(manager, member_api):
    undated = ledger(Ann=30, Bob=-10, Cy=-20).replace(logs.OPENING.isoformat(), "00:00.1")

    upload(manager, undated, GAME)

    assert [each["agrees"] for each in the_night(member_api)["ledgers"]] == [True]


def test_each_ledger_meets_only_its_own_games_hands(manager, member_api, monkeypatch):
    files = [GAME, ledger(Ann=30, Bob=-10, Cy=-20), steal(1)]
    monkeypatch.setattr(logs, "OPENING", logs.OPENING + timedelta(hours=1))
    files += [logs.log(*logs.hand(*logs.STEAL, number=3)), ledger(Ann=15, Bob=-5, Cy=-10)]
    strangers = logs.log(*logs.hand(*logs.STEAL, number=4), names={"Ann": "Al", "Bob": "Bo"})
    upload(manager, *files, strangers.replace("id-Ann", "id-Al").replace("id-Bob", "id-Bo"))

    checks = the_night(member_api)["ledgers"]

    assert [(each["hands"], each["agrees"]) for each in checks] == [(2, True), (1, True)]


@pytest.mark.parametrize("number", ["058", "066"])
def test_real_ledgers_agree_with_their_logs(manager, member_api, corpus, number):
    upload(manager, *corpus.glob(f"pokernow/l*/l*-{number}-*"))

    (check,) = the_night(member_api)["ledgers"]

    assert check["agrees"] is True
    assert len(check["balances"]) > 4


def test_a_tournament_summary_becomes_the_nights_result(manager, manager_api):
    assert upload(manager, SUMMARY, SUMMARY).counts == {"documents": 2}
    night = the_night(manager_api)

    (summary,) = night["summaries"]
    assert summary["finishes"][0] == {"name": "Cy", "place": 1, "prize": 27}
    offers = f"/api/v1/nights/{night['id']}/offers"
    (offer,) = manager_api.get(offers).json()["results"]
    event = manager_api.post(offers, {"key": offer["key"]}).json()
    assert [each["player"] for each in event["results"]] == ["Cy", "Ann", "Bob"]
