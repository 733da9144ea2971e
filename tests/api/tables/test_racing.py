"""Requests that reach a running server at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from harness.bot_tables import BotTable

RACERS = 6


@pytest.fixture(scope="module")
def room(server):
    club = server.new_club()
    with club.api:
        yield club


@pytest.fixture
def table(room):
    table = BotTable(room.site.url, room.token, room.slug, seats=3)
    yield table
    table.client.close()


def race(room, path, bodies, **headers):
    start = Barrier(len(bodies))

    def send(body):
        with room.site.api(room.token) as api:
            start.wait()
            return api.post(path, json=body, headers=headers)

    with ThreadPoolExecutor(len(bodies)) as pool:
        return list(pool.map(send, bodies))


def statuses(answers):
    return sorted(each.status_code for each in answers)


def deal(room, table):
    return f"/hands/{room.api.post(f'{table.path}/hands', json={'button': 1}).json()['id']}"


def test_of_different_actions_for_one_turn_one_is_taken_and_the_rest_are_stale(room, table):
    hand = deal(room, table)
    for number in (1, 2, 3):
        totals = [50 * number**2 + 5 * racer for racer in range(RACERS)]
        raises = [{"number": number, "seat": number, "type": "raise", "to": to} for to in totals]

        answers = race(room, f"{hand}/actions", raises)

        assert statuses(answers) == [201] + [409] * (RACERS - 1)
        [taken] = [to for to, each in zip(totals, answers, strict=True) if each.status_code == 201]
        actions = room.api.get(hand).json()["actions"]
        assert (len(actions), actions[-1]["to"]) == (number, taken)


def test_twins_of_a_hands_last_action_pay_the_pot_once(room, table):
    hand = deal(room, table)
    for seat in (1, 2):
        fold = {"number": seat, "seat": seat, "type": "fold"}

        answers = race(room, f"{hand}/actions", [fold] * RACERS)

        assert statuses(answers) == [200] * (RACERS - 1) + [201]
    assert table.stacks() == {1: 625, 2: 620, 3: 630}


def test_one_deal_and_one_sitting_win_their_race(room, table):
    sitters = [{"seat": 4, "player": f"Racer {racer}"} for racer in range(RACERS)]

    for path, bodies in (("seats", sitters), ("hands", [{}] * RACERS)):
        assert statuses(race(room, f"{table.path}/{path}", bodies)) == [201] + [409] * (RACERS - 1)


def test_twins_with_one_idempotency_key_buy_once(room, table):
    key = {"Idempotency-Key": table.id}

    answers = race(room, f"{table.path}/seats/1/rebuys", [{"amount": 100}] * RACERS, **key)

    assert (statuses(answers), table.stacks()[1]) == ([201] * RACERS, 725)
