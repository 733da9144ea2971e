"""Who gets into a dealt tournament, and what it does when it cannot go on."""

import pytest

from club.common.caller import Caller
from club.leagues.tasks import sweep_dealt_events
from club.tables.models import Entrant, Table
from club.tables.services.tokens import revoke_entry_token
from poker.cards.deck import DECK, parse_cards
from tests.api.leagues.league import League, body, refusal
from tests.api.tables import tables
from tests.support.cast import api_as

GAME = {
    "play": "dealt",
    "stack": 1000,
    "levels": [{"small_blind": 5, "big_blind": 10, "seconds": 600}] * 2,
}


@pytest.fixture
def league(manager_api):
    return League(manager_api)


def enter(event, names):
    url = f"{event.url}/entries"
    return [body(event.api.post(url, {"player": name}), 201)["token"] for name in names.split()]


@pytest.fixture
def play_until_one_is_out(run_tasks, monkeypatch):
    """Return a function that starts three players, and gives the client of the one who loses."""
    top = parse_cards("AsKsQsAhKhQh2c3d7c8h4c2d5cJd")
    deck = (*top, *(card for card in DECK if card not in top))
    monkeypatch.setattr("club.tables.services.deals.shuffled", lambda: deck)

    def play(event):
        players = [api_as(token) for token in enter(event, "Ann Bob Cyd")]
        body(event.api.post(f"{event.url}/clock", {"action": "start"}))
        sweep_dealt_events(False)
        table = tables.Table.existing(event.api, Table.objects.get().pk)
        table.follow_latest_hand()
        table.play("raise 1000, call, fold")
        run_tasks()
        return next(each for each in players if body(each.get(f"{event.url}/seat"))["place_so_far"])

    return play


def test_once_somebody_is_out_only_the_director_lets_anyone_in(
    league, member_api, play_until_one_is_out
):
    event = league.start(**GAME)
    play_until_one_is_out(event)

    assert refusal(member_api.post(f"{event.url}/entries", {})) == (422, "entries_closed")
    assert enter(event, "Dan")


@pytest.mark.parametrize("most", [0, 1])
def test_a_re_entry_is_offered_only_while_one_is_left(league, play_until_one_is_out, most):
    event = league.start(**GAME, entries_close_after=1, max_re_entries=most)

    loser = play_until_one_is_out(event)

    assert body(loser.get(f"{event.url}/seat"))["may_re_enter"] == bool(most)
    assert (loser.post(f"{event.url}/entries", {}).status_code == 201) == bool(most)


def test_only_the_director_opens_a_planned_tournament_and_it_keeps_its_answers(league, member_api):
    event = league.start(**GAME, planned=True, starts_at="2090-03-01T19:30")
    event.api.post(f"{event.url}/answers", {"player": "Ann", "coming": True})

    assert refusal(member_api.post(f"{event.url}/entries", {})) == (403, "forbidden")
    enter(event, "Bob")

    assert event.column("place").keys() == {"Ann", "Bob"}


def test_a_guest_gets_their_entry_back_once_its_lost_token_is_revoked(league, manager):
    event = league.start(**GAME)
    link = body(event.api.post(f"{event.url}/open-link"))["token"]

    def let_in():
        token = body(api_as().post(f"/api/v1/play/{link}", {"name": "Gail"}), 201)["token"]
        asked = body(event.api.get(f"{event.url}/seat-requests"))["results"][-1]
        event.api.post(f"/api/v1/seat-requests/{asked['id']}", {"approve": True})
        return api_as(token).get(f"{event.url}/seat").status_code

    assert (let_in(), let_in()) == (200, 401), "a namesake cannot take the seat"
    revoke_entry_token(caller=Caller(user=manager.user), entrant=Entrant.objects.get())

    assert let_in() == 200
    assert event.read()["entries"] == 1


def test_a_tournament_that_cannot_go_on_is_paused_until_a_table_is_resumed(
    league, run_tasks, monkeypatch
):
    event, tries = league.start(**GAME, deal_delay=0), []
    enter(event, "Ann Bob")
    body(event.api.post(f"{event.url}/clock", {"action": "start"}))
    with monkeypatch.context() as broken:
        broken.setattr("club.leagues.services.conducting._balance", lambda *_: tries.append(1) / 0)
        sweep_dealt_events(False)
        sweep_dealt_events(False)
    table = Table.objects.get()
    assert (table.is_paused, table.failure, tries) == (True, "TypeError", [1])

    tables.Table.existing(event.api, table.pk).change(is_paused=False)
    sweep_dealt_events(False)

    assert table.hands.count() == 1


def test_a_lone_tables_tournament_cannot_be_made_twice(league):
    other = league.start(date="2026-03-11").read()["night"]
    table = tables.Table(league.api, kind="tournament", season=league.id)

    assert refusal(league.api.patch(table.url, {"night": other})) == (409, "table_in_use")
