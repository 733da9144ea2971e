"""Dealt tournaments, played through the API with a seeded deck and a clock that only tests move."""

import subprocess
import sys
from contextlib import ExitStack
from datetime import timedelta
from random import Random
from uuid import UUID

import pytest
from django.db import connection
from django.utils import timezone

from club.leagues import tasks
from club.leagues.models import Event
from club.leagues.selectors.tables import places_of_table
from club.leagues.services import conducting, steps
from club.tables.models import LiveHand, Sitting, Table
from club.tables.services import deals
from club.tables.services.clocks import time_out_overdue
from harness.example_bots import BOT
from harness.tournaments.bots import STACK, Style, choose, event_settings
from harness.tournaments.checks import faults_of
from harness.tournaments.records import read_record, record_on_server
from poker.cards.deck import DECK
from tests.api.leagues.league import body, refusal
from tests.burncard.db.commit_hooks import drop_commit_hooks
from tests.support.cast import api_as

FOLD, SHOVE = Style(all_in=0, call=0), Style(all_in=1, call=1)


def level(big_blind, seconds=600):
    return {"small_blind": big_blind // 2, "big_blind": big_blind, "seconds": seconds}


def rows(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall()


class Tournament:
    """A started tournament whose players are P1, P2 and so on."""

    def __init__(self, league, run_tasks, players, seats=9, **settings):
        self.api, self.run_tasks, self.chance = league.api, run_tasks, Random(1)
        self.event = league.start(**event_settings(seats=seats, levels=[level(50)]) | settings)
        self.url, self.tokens = self.event.url, {}
        for number in range(1, players + 1):
            self.enter(f"P{number}")
        self.clock("start")

    def post(self, path, status=200, **fields):
        answer = body(self.api.post(f"{self.url}/{path}", fields), status)
        self.run_tasks()
        return answer

    def enter(self, name):
        self.tokens[name] = api_as(self.post("entries", 201, player=name)["token"])

    def clock(self, action):
        self.post("clock", action=action)

    def seat(self, name):
        return body(self.tokens[name].get(f"{self.url}/seat"))

    def hands(self):
        """Return the hands in play, by their tables' numbers."""
        playing = LiveHand.objects.filter(hand__status="playing").order_by("table__link__number")
        ids = playing.values_list("table__link__number", "hand__public_id")
        return {number: body(self.api.get(f"/api/v1/hands/{pk}")) for number, pk in ids}

    def act(self, hand, style):
        name = to_act(hand)
        action = {"number": hand["next_number"], "seat": hand["to_act"]}
        action |= choose(hand["legal"], style, self.chance)
        return body(self.tokens[name].post(f"/api/v1/hands/{hand['id']}/actions", action), 201)

    def play(self, hand, style, *, only=None):
        """Play a hand out. With `only`, all but that many players fold."""
        while hand["status"] == "playing":
            folded = sum(action["type"] == "fold" for action in hand["actions"])
            hand = self.act(hand, FOLD if only and len(hand["seats"]) - folded > only else style)
        self.run_tasks()
        return body(self.api.get(f"/api/v1/hands/{hand['id']}"))

    def play_out(self, style=SHOVE, **options):
        while hands := self.hands():
            for hand in hands.values():
                self.play(hand, style, **options)

    def record(self):
        return read_record(self.event.id, lambda path: body(self.api.get(f"/api/v1{path}")), rows)


def to_act(hand):
    return next(seat["player"] for seat in hand["seats"] if seat["seat"] == hand["to_act"])


def names(hand):
    return {seat["player"] for seat in hand["seats"]}


def losers(hand):
    return [seat["player"] for seat in hand["seats"] if not seat["stack"]]


@pytest.fixture
def seeded(monkeypatch):
    chance = Random(3)
    monkeypatch.setattr(deals, "shuffled", lambda: tuple(chance.sample(DECK, len(DECK))))
    for name in ("sample", "choice", "randrange"):
        monkeypatch.setattr(steps.LOT, name, getattr(chance, name))


@pytest.fixture
def start(league, run_tasks, seeded):
    return lambda players, **settings: Tournament(league, run_tasks, players, **settings)


@pytest.fixture
def wait(monkeypatch, run_tasks):
    """Stop the time, and return a function that moves it on and does what is then due."""
    now = [timezone.now()]

    def tick():
        now[0] += timedelta(microseconds=1)
        return now[0]

    def wait(seconds):
        now[0] += timedelta(seconds=seconds)
        time_out_overdue(by=now[0])
        tasks.sweep_dealt_events(False)
        run_tasks()

    monkeypatch.setattr(timezone, "now", tick)
    return wait


def test_three_tables_play_down_to_the_standings_with_each_knockout_linked(start):
    game = start(12, seats=4)

    game.play(game.hands()[1], SHOVE, only=3)
    game.play_out(only=2)

    record = game.record()
    assert faults_of(record, {name: game.seat(name)["place"] for name in game.tokens}) == []
    assert record.moves
    assert len(record.event["knockouts"]) == 11
    assert not Table.objects.filter(is_closed=False).exists()

    # The same checks find a stack, a place and a move that are not as they should be.
    record.hands[-1].json["seats"][0]["starting_stack"] += 1
    second, last = record.event["results"][1], record.event["results"][-1]
    second["place"], last["place"] = last["place"], second["place"]
    next(step for step in record.log if step["type"] == "move")["seats"][0][2] += 1
    found = " ".join(faults_of(record))
    assert "began hand" in found
    assert "not placed lower" in found
    assert "never moved" in found


def test_a_new_level_applies_from_the_next_hand(wait, start):  # R38
    game = start(2, levels=[level(50, 60), level(100)])

    wait(61)

    assert game.play(game.hands()[1], FOLD)["big_blind"] == 50
    assert game.hands()[1]["big_blind"] == 100


def test_a_break_starts_when_the_hand_ends_and_play_resumes_by_itself(wait, start):  # R38
    game = start(2, levels=[level(50, 60), {"break": True, "seconds": 60}, level(100)])
    wait(61)

    game.play(game.hands()[1], FOLD)
    wait(58)
    assert not game.hands()

    wait(2)
    assert game.hands()[1]["big_blind"] == 100


def test_a_pause_lets_the_hand_end_and_deals_no_other_until_it_is_over(wait, start):
    game = start(2)

    game.clock("pause")
    game.play(game.hands()[1], FOLD)
    wait(600)
    assert not game.hands()

    game.clock("resume")
    assert game.hands()


def test_a_late_entry_opens_a_table_and_players_move_to_it_with_their_tokens(start):  # R36, R28
    game = start(4, seats=4)
    first = game.hands()[1]

    game.enter("Late")
    game.play(first, FOLD)

    hands = game.hands()
    (moved,) = names(hands[2]) - {"Late"}
    seat = game.seat(moved)
    assert seat["table"] == hands[2]["table"] != first["table"]
    stream = game.tokens[moved].get(f"{game.url}/seat/events").content.decode()
    assert "event: seat" in stream
    assert seat["table"] in stream
    assert sum(seat["starting_stack"] for h in hands.values() for seat in h["seats"]) == 5 * STACK
    assert game.play(hands[2], FOLD)["audit"] == "ok"


def test_nobody_is_moved_to_a_table_that_has_yet_to_be_opened(start):
    game = start(4, seats=4, deal_delay=5)
    game.play(game.hands()[1], FOLD)

    # The entry arrives just after the conductor has looked for tables to open.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(conducting, "_open_tables", lambda event: None)
        game.enter("Late")
    conducting.conduct(UUID(game.event.id))

    seated = Sitting.objects.seated()
    assert sum(sitting.stack for sitting in seated) == 5 * STACK * 100
    assert len({sitting.table_id for sitting in seated}) == 2


def test_a_token_re_enters_until_entries_close_and_its_place_is_final_only_then(wait, start):
    game = start(4, levels=[level(50, 60), level(100)], entries_close_after=1, deal_delay=5)
    (loser,) = losers(game.play(game.hands()[1], SHOVE, only=2))
    seat = game.seat(loser)
    assert (seat["place"], seat["place_so_far"], seat["may_re_enter"]) == (None, 4, True)

    body(game.tokens[loser].post(f"{game.url}/entries", {}), 201)
    game.run_tasks()
    assert Sitting.objects.seated().get(player__name=loser).stack == STACK * 100
    assert game.event.column("entries")[loser] == 2

    wait(61)
    loser, *_ = losers(game.play(game.hands()[1], SHOVE, only=2))
    assert game.seat(loser)["place"] == 4
    assert refusal(game.tokens[loser].post(f"{game.url}/entries", {}))[1] == "entries_closed"
    assert refusal(game.api.post(f"{game.url}/entries", {"player": "Late"}))[1] == "entries_closed"


def test_hand_for_hand_a_table_waits_and_losers_are_placed_by_their_stacks(start):  # R39
    game = start(5, seats=4)
    one, two = game.hands().values()

    game.play(one, FOLD)
    assert list(game.hands()) == [2]
    game.play(two, FOLD)

    one, two = sorted(game.hands().values(), key=lambda hand: -len(hand["seats"]))
    first = game.play(one, SHOVE)
    assert [game.seat(name)["place"] for name in losers(first)] == [None] * len(losers(first))
    second = game.play(two, SHOVE)

    out = [seat for hand in (first, second) for seat in hand["seats"] if not seat["stack"]]
    places = {seat["player"]: game.seat(seat["player"])["place"] for seat in out}
    best = 5 - len(out) + 1
    assert places == {
        seat["player"]: best + sum(each["starting_stack"] > seat["starting_stack"] for each in out)
        for seat in out
    }
    assert min(places[name] for name in losers(first)) <= places[losers(second)[0]]
    game.play_out()
    assert faults_of(game.record()) == []


def test_a_pause_during_hand_for_hand_leaves_the_sweep_nothing_to_do(start):
    game = start(5, seats=4)

    game.clock("pause")
    game.play_out(FOLD)
    assert not Event.objects.get().needs_conducting

    game.clock("resume")
    game.play(game.hands()[1], FOLD)
    assert list(game.hands()) == [2]


def test_abandoning_with_a_result_places_those_still_in_by_their_chips(start, league):
    game = start(3)
    stacks = {seat["player"]: seat["stack"] for seat in game.play(game.hands()[1], FOLD)["seats"]}
    game.act(game.hands()[1], SHOVE)

    assert game.post("abandon", with_result=True)["status"] == "finished"

    order = sorted(stacks, key=stacks.get, reverse=True)
    assert [game.seat(name)["place"] for name in order] == [1, 2, 3]
    assert [row["player"] for row in league.standings()] == order
    assert not game.hands()
    assert Table.objects.get().is_closed


def test_abandoning_without_a_result_counts_for_nothing(start, league):
    game = start(3)

    assert game.post("abandon", with_result=False)["status"] == "removed"

    assert league.standings() == []
    assert (game.seat("P1")["table"], game.seat("P1")["place"]) == (None, None)
    assert not game.hands()
    assert Table.objects.get().is_closed


def test_an_absent_entrant_is_blinded_away_and_waited_for_only_twice(wait, start):
    game, waits = start(2, levels=[level(400)], action_clock=30), 0

    while hand := game.hands().get(1):
        if to_act(hand) == "P2":
            waits += 1
            wait(31)
        else:
            game.act(hand, SHOVE)
            game.run_tasks()

    assert waits == 2
    assert game.event.column("place") == {"P1": 1, "P2": 2}


def test_the_sweep_makes_up_for_lost_tasks_and_running_twice_changes_nothing(start):
    game = start(6, seats=4)
    one, two = game.hands().values()
    for hand in (one, two):
        while hand["status"] == "playing":
            hand = game.act(hand, SHOVE)
    drop_commit_hooks()

    def state():
        return game.hands(), game.event.read(), list(Sitting.objects.order_by("pk").values())

    tasks.sweep_dealt_events(False)
    once = state()
    Event.objects.update(needs_conducting=True)
    tasks.conduct(game.event.id)
    for table in Table.objects.all():
        tasks.deal(str(table.pk))

    assert len(once[0]) == 1
    assert state() == once
    assert sum(seat["starting_stack"] for seat in once[0][1]["seats"]) == 6 * STACK


def test_a_table_that_was_never_linked_gives_places_from_its_hands(manager_api, seeded, run_tasks):
    settings = {"name": "Alone", "mode": "dealt", "kind": "tournament", "stack": STACK}
    table = body(manager_api.post("/api/v1/clubs/riverside/tables", settings), 201)
    url, stacks = f"/api/v1/tables/{table['id']}", {1: 300, 2: 500, 3: 4000}
    tokens = {}
    for seat, stack in stacks.items():
        sat = manager_api.post(f"{url}/seats", {"seat": seat, "player": f"P{seat}", "stack": stack})
        tokens[seat] = api_as(body(sat, 201)["token"])

    order = []
    while len(order) < 2:
        hand = body(manager_api.post(f"{url}/hands", {}), 201)
        while hand["status"] == "playing":
            action = {"number": hand["next_number"], "seat": hand["to_act"]}
            action |= choose(hand["legal"], SHOVE, Random())
            sent = tokens[hand["to_act"]].post(f"/api/v1/hands/{hand['id']}/actions", action)
            hand = body(sent, 201)
        run_tasks()
        hand = body(manager_api.get(f"/api/v1/hands/{hand['id']}"))
        out = [seat for seat in hand["seats"] if not seat["stack"]]
        order += sorted(out, key=lambda seat: seat["starting_stack"])

    stored = Table.objects.get()
    places = places_of_table(stored)
    assert stored.event_id is None
    assert [places[UUID(seat["player_id"])] for seat in order] == [3, 2]


@pytest.mark.once
def test_the_example_bot_plays_a_tournament_of_two_tables(live_club):
    def post(path, fields):
        return live_club.api.post(path, json=fields).raise_for_status().json()

    season = post(f"/clubs/{live_club.slug}/seasons", {"name": "Bots"})
    settings = event_settings(seats=3, season=season["id"], levels=[level(1000)])
    event_id = post(f"/clubs/{live_club.slug}/events", settings)["id"]
    path, bots = f"/events/{event_id}", {}
    with ExitStack() as stack:
        for name in ("Ann", "Ben", "Cat", "Dan"):
            token = post(f"{path}/entries", {"player": name})["token"]
            command = [sys.executable, BOT, f"{live_club.site.url}/api/v1{path}", token]
            bots[name] = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(bots[name].kill)
        post(f"{path}/clock", {"action": "start"})
        told = {name: int(bot.communicate(timeout=120)[0].split()[1]) for name, bot in bots.items()}

    record = record_on_server(live_club, event_id)
    assert faults_of(record, told) == []
    assert {hand.table for hand in record.hands} == {1, 2}
