"""Tables that change their game by a rotation (R35)."""

import pytest

from club.tables.services import play
from tests.api.tables.tables import Table, answer, posts, refusal

OMAHA = {"variant": "omaha", "betting": "pot-limit", "orbits": 1}
MIX = [{"variant": "holdem", "hands": 2}, OMAHA]


@pytest.fixture
def mixed(manager_api):
    return Table(manager_api, rotation=MIX)


def games(table, hands):
    dealt = []
    for _ in range(hands):
        dealt.append(table.deal()["variant"])
        table.fold_round()
    return " ".join(dealt)


def note(table):
    return answer(table.api.get(f"{table.url}/view"))["game_note"]


def void(table):
    answer(table.api.post(f"{table.hand_url}/void", {"reason": "Misdeal"}))


def test_the_table_says_what_is_played_and_what_is_next(mixed):
    assert note(mixed) == "Next hand: No-limit Hold'em. Pot-limit Omaha after 2 hands."
    mixed.deal()
    assert note(mixed) == "Pot-limit Omaha after 1 more hand."
    mixed.fold_round()
    assert mixed.deal()["betting"] == "no-limit"
    assert note(mixed) == "Next hand: Pot-limit Omaha."
    mixed.fold_round()
    assert note(mixed) == "Next hand: Pot-limit Omaha. No-limit Hold'em after 1 orbit."
    assert mixed.deal()["betting"] == "pot-limit"

    table = answer(mixed.api.get(mixed.url))
    assert (table["variant"], table["rotation"]) == ("holdem", MIX)
    assert (table["game_now"]["variant"], table["game_now"]["hole_cards"]) == ("omaha", 4)
    assert (table["game_next"]["variant"], table["game_next"]["after_hands"]) == ("holdem", 2)


def test_an_orbit_keeps_its_length_through_a_restart_and_a_change_of_players(mixed, monkeypatch):
    assert games(mixed, 3) == "holdem holdem omaha"

    monkeypatch.setattr(play, "_warm", play.OrderedDict())
    answer(mixed.api.delete(f"{mixed.url}/seats/2"))

    assert games(mixed, 7) == "omaha omaha holdem holdem omaha omaha holdem"


@pytest.mark.once
def test_a_void_hand_and_a_bomb_pot_do_not_count(mixed):
    games(mixed, 2)
    void(mixed)
    assert mixed.deal(bomb_pot=10)["variant"] == "holdem"
    mixed.fold_round()

    assert games(mixed, 2) == "holdem omaha"


@pytest.mark.once
def test_only_a_new_rotation_starts_afresh(mixed):
    games(mixed, 1)
    mixed.change(rotation=MIX, big_blind=20)
    assert games(mixed, 2) == "holdem omaha"

    changed = mixed.change(rotation=[{"variant": "short-deck", "hands": 1}, OMAHA])
    void(mixed)

    assert changed["variant"] == "short-deck"
    assert games(mixed, 2) == "short-deck omaha"
    assert refusal(mixed.api.patch(mixed.url, {"variant": "omaha5"})) == (422, "has_rotation")
    assert mixed.change(variant="omaha5", rotation=[])["game_next"] is None


@pytest.mark.once
def test_the_button_moves_one_seat_between_blinds_and_a_button_blind(manager_api):
    steps = [{"variant": name, "hands": 1} for name in ("holdem", "short-deck")]
    table, blinds = Table(manager_api, [None] * 4, rotation=steps), []

    for options in ({"button": 1}, {}, {}):
        blinds.append([post[:2] for post in posts(table.deal(**options)) if post[0] != "ante"])
        table.fold_round()

    assert blinds == [
        [("small_blind", 2), ("big_blind", 3)],
        [("button_blind", 2)],
        [("small_blind", 4), ("big_blind", 1)],
    ]


@pytest.mark.once
def test_a_scorekeepers_queue_follows_the_rotation_and_takes_a_deal_back(scorekeeper_api):
    table = Table(scorekeeper_api, mode="recorded", rotation=MIX)
    kinds = ("deal", "close_round", "deal", "undo", "deal", "close_round", "deal")

    for first, taps, variant in ((0, kinds[:5], "holdem"), (5, kinds[5:], "omaha")):
        body = {"sender": "a", "first": first, "taps": [{"type": kind} for kind in taps]}
        assert answer(table.api.post(f"{table.url}/taps", body))["hand"]["variant"] == variant


@pytest.mark.once
def test_a_bad_rotation_is_refused_by_name(manager_api):
    table = Table(manager_api, [])

    for steps, field in [
        ([OMAHA], "rotation"),
        ([OMAHA] * 9, "rotation"),
        ([OMAHA, {"hands": 1}], "rotation.1.variant"),
        ([OMAHA, {"variant": "razz", "hands": 1}], "rotation.1.variant"),
        ([OMAHA, {"variant": "holdem"}], "rotation.1.hands"),
        ([OMAHA, OMAHA | {"hands": 1}], "rotation.1.hands"),
        ([OMAHA, OMAHA | {"orbits": 0}], "rotation.1.orbits"),
    ]:
        assert answer(manager_api.patch(table.url, {"rotation": steps}), 400)["field"] == field
