"""Dealt tables of Omaha and short deck, and the seats that their decks serve."""

from hashlib import sha256
from importlib import import_module

import pytest

from poker.cards.short_deck import SHORT_CARDS
from poker.engine.variants import VARIANTS
from tests.api.tables.tables import Table, answer, by_seat, posts, refusal

pytestmark = pytest.mark.once


def create(api, **settings):
    return api.post("/api/v1/clubs/riverside/tables", {"name": "Den", "mode": "dealt", **settings})


def broken_rule(response):
    problem = answer(response, 422)
    return problem["rule"], problem.get("field")


def test_the_default_size_is_what_the_deck_serves_and_one_more_is_refused(manager_api):  # R31
    for settings, most in [
        ({"variant": "omaha", "run_twice": True}, 9),
        ({"variant": "omaha5"}, 8),
        ({"variant": "omaha6"}, 7),
        ({"variant": "omaha6", "boards": 2}, 6),
        ({"variant": "omaha5-hi-lo", "boards": 2, "run_twice": True}, 7),
        ({"rotation": [{"variant": "holdem", "hands": 9}, {"variant": "omaha6", "hands": 1}]}, 7),
    ]:
        assert answer(create(manager_api, **settings), 201)["size"] == most
        assert broken_rule(create(manager_api, size=most + 1, **settings)) == ("R31", "size")


def test_a_default_size_follows_the_game_unless_a_seat_is_in_the_way(manager_api):
    table = Table(manager_api, {1: None, 8: None})

    assert table.change(variant="omaha5")["size"] == 8
    assert broken_rule(manager_api.patch(table.url, {"variant": "omaha6"})) == ("R31", "size")
    assert table.change(variant="omaha")["size"] == 10


def test_a_chosen_size_refuses_whatever_the_deck_cannot_then_serve(manager_api):
    table = Table(manager_api, [], variant="omaha5", size=8)

    for change in ({"variant": "omaha6"}, {"run_twice": True}, {"boards": 2}, {"size": 9}):
        assert broken_rule(manager_api.patch(table.url, change)) == ("R31", "size")
    assert table.change(variant="omaha6", size=7)["variant"] == "omaha6"


def test_a_second_board_for_one_hand_must_fit_those_dealt_in(manager_api):
    table = Table(manager_api, [None] * 7, variant="omaha6")

    too_many = manager_api.post(f"{table.url}/hands", {"bomb_pot": 10, "boards": 2})
    assert broken_rule(too_many)[0] == "R31"
    table.change_seat(7, is_away=True)
    assert len(table.deal(bomb_pot=10, boards=2)["boards"]) == 2


@pytest.mark.parametrize("name", [name for name in VARIANTS if name != "holdem"])
def test_a_hand_is_dealt_from_a_committed_deck_and_each_card_is_private(
    manager_api, run_tasks, name
):
    variant, table = VARIANTS[name], Table(manager_api, variant=name, boards=2)
    table.deal(button=1)
    own = by_seat(table.read(table.clients[2]), "cards")
    deck = answer(table.clients[2].get(f"{table.hand_url}/deck"))
    holes = 3 * variant.hole_cards

    assert (own[1], own[3]) == (None, None)
    assert len(deck["commitments"]) == len(variant.deck)
    assert [(each["place"], each["card"]) for each in deck["cards"]] == list(
        zip(range(0, holes, 3), own[2], strict=True)
    )

    table.check_down()
    run_tasks()
    hand, opened = table.read(), answer(manager_api.get(f"{table.hand_url}/deck"))["cards"]
    places = {each["card"]: each["place"] for each in opened}
    assert (hand["variant"], hand["audit"], sum(table.stacks.values())) == (name, "ok", 1875)
    assert [[places[card] - holes for card in board] for board in hand["boards"]] == [
        [1, 2, 3, 9, 13],
        [5, 6, 7, 11, 15],
    ]
    for each in opened:
        digest = sha256(f"{each['salt']}:{each['card']}".encode()).hexdigest()
        assert digest == deck["commitments"][each["place"]]


def test_a_full_table_runs_it_twice_with_the_last_card_of_the_deck(manager_api):
    table = Table(manager_api, [100] * 6, variant="omaha6", run_twice=True)
    table.deal(button=1)

    hand = table.play("raise 100" + ", call" * 5 + ", run_twice" * 6)

    opened = answer(manager_api.get(f"{table.hand_url}/deck"))["cards"]
    assert (hand["status"], opened[-1]["place"]) == ("complete", 51)


def test_the_variant_changes_from_the_next_hand(table):  # R35
    changed = table.change(variant="omaha", betting="pot-limit")

    assert changed["game_now"]["title"] == "No-limit Hold'em"
    assert (changed["game_next"]["variant"], changed["game_next"]["after_hands"]) == ("omaha", 0)
    assert len(by_seat(table.check_down(), "cards")[2]) == 2
    assert answer(table.api.get(f"{table.url}/view"))["game_note"] == "Next hand: Pot-limit Omaha."
    assert table.deal()["legal"][-1] == {"type": "raise", "min": 20, "max": 35}
    assert len(by_seat(table.read(table.clients[1]), "cards")[1]) == 4


def test_a_low_is_shown_for_its_half_and_a_hand_that_wins_neither_is_mucked(
    manager_api, stack_deck
):  # R32
    stack_deck("KsKdQcQd Ac2cJhTh Ad4d9s9c", "Kh7s5d3cJs")
    table = Table(manager_api, variant="omaha-hi-lo")
    table.deal(button=1)

    hand = table.check_down()

    assert [(each["seat"], each["type"]) for each in hand["actions"][-3:]] == [
        *((2, "show"), (3, "show"), (1, "muck"))
    ]
    assert table.stacks == {1: 615, 2: 630, 3: 630}


def test_a_winner_shows_some_cards_and_then_the_rest(manager_api, stack_deck, run_tasks):
    stack_deck("KsKdQcQd Ac2cJhTh Ad4d9s9c", "Kh7s5d3cJs")
    table = Table(manager_api, variant="omaha")
    table.deal(button=1)
    table.fold_round()
    winner, url = table.clients[3], f"{table.hand_url}/show"

    # A card of another hand is refused just as one from the stub is.
    held, undealt = (winner.post(url, {"cards": [card]}).json() for card in ("Ks", "2d"))
    assert held == undealt
    assert held["rule"] == "R20"
    for _ in range(2):
        answer(winner.post(url, {"cards": ["Ac", "Th"]}))
    run_tasks()
    assert by_seat(table.read(), "cards")[3] == ["Ac", "Th", "??", "??"]
    assert len(answer(manager_api.get(f"{table.hand_url}/deck"))["cards"]) == 2
    assert answer(winner.get(f"{table.url}/view"))["unshown"] == ["2c", "Jh"]

    answer(winner.post(url))
    run_tasks()
    assert sorted(by_seat(table.read(), "cards")[3]) == ["2c", "Ac", "Jh", "Th"]
    assert [each["type"] for each in table.hand["actions"]].count("show") == 2
    assert table.hand["audit"] == "ok"


def test_short_deck_has_antes_and_a_button_blind_or_else_blinds(manager_api):  # R34
    table = Table(manager_api, variant="short-deck")

    hand = table.deal(button=1)
    assert posts(hand) == [*(("ante", seat, 10) for seat in (1, 2, 3)), ("button_blind", 1, 10)]
    assert (hand["to_act"], hand["small_blind"]) == (2, 0)
    table.fold_round()
    table.change(ante=5)
    assert posts(table.deal())[-2:] == [("ante", 3, 5), ("button_blind", 2, 10)]
    table.fold_round()
    table.change(ante=0, button_blind=False)
    assert posts(table.deal()) == [("small_blind", 1, 5), ("big_blind", 2, 10)]


def test_a_button_blind_is_never_dead_and_nobody_owes_or_waits(manager_api):
    table = Table(manager_api, [None] * 4, variant="short-deck", dead_button=True)
    table.deal(button=1)
    table.fold_round()
    table.change_seat(2, is_away=True)
    table.sit(5)

    assert (table.deal()["button"], [*by_seat(table.hand, "seat")]) == (3, [1, 3, 4, 5])
    table.fold_round()
    table.change_seat(2, is_away=False)
    assert [kind for kind, *_ in posts(table.deal())] == [*["ante"] * 5, "button_blind"]


@pytest.mark.parametrize(("trips_win", "winner"), [(False, 2), (True, 1)])
def test_the_table_says_whether_trips_beat_a_straight(manager_api, stack_deck, trips_win, winner):
    stack_deck("As6d KsKd", "7c8d9hKcQs", SHORT_CARDS)
    table = Table(manager_api, [100, 100], variant="short-deck", trips_beat_straight=trips_win)
    table.deal(button=1)

    table.check_down()

    assert table.stacks[winner] == 120


def test_the_example_bot_plays_every_variant(manager_api):
    decide, table = import_module("examples.bot").decide, Table(manager_api, [10_000] * 2)

    for name in VARIANTS:
        table.change(variant=name, betting="pot-limit")
        table.deal()
        while table.hand["status"] == "playing":
            seat = table.hand["to_act"]
            action = decide(table.read(table.clients[seat]), seat)
            table.act(action["type"], action.get("to"))

    assert sum(table.stacks.values()) == 20_000


def test_a_dealt_table_takes_no_declared_low(manager_api):
    table = Table(manager_api, variant="omaha-hi-lo")
    table.deal(button=1)

    assert refusal(table.send("win_low", places=[[1]])) == (422, "recorded_only")
    assert table.send("win_low", seat=1).status_code == 403


@pytest.mark.once
@pytest.mark.parametrize(("players", "runs"), [(5, 2), (6, 1)])
def test_two_boards_are_run_twice_only_if_the_deck_allows(manager_api, club, players, runs):
    table = Table(manager_api, (None,) * players, variant="omaha", run_twice=True)
    table.deal(bomb_pot=10, boards=2)

    assert club.hands.get().public_record().rules.runs == runs
