"""Replays of Omaha, hi/lo and short deck."""

from random import Random

import pytest

from poker.engine.variants import OMAHA, OMAHA_HI_LO, SHORT_DECK
from poker.frames import replay
from tests.poker.engine.test_random_play import GAMES, play_at_random
from tests.poker.frames.checks import assert_adds_up
from tests.poker.frames.hands import as_stored, double_board, quartered
from tests.poker.play import record


def awards(told):
    return replay(as_stored(told))["frames"][-1]["awards"]


def showdown(board, *held, variant=OMAHA_HI_LO, **table):
    streets = (board[:6], board[6:8], board[8:])
    shows = [f"p{seat} sm {cards}" for seat, cards in enumerate(held, 1)]
    deals = [f"d db {street}" for street in streets]
    return record("p2 cbr 101, p1 cc", *shows, *deals, stacks=(101, 101), variant=variant, **table)


@pytest.mark.parametrize("variant", GAMES[1:], ids=str)
def test_frames_of_random_play_conserve_chips(variant):
    chance = Random(variant.name)
    for _ in range(15):
        told = play_at_random(chance, variant=variant)[0]
        assert_adds_up(told, replay(as_stored(told), odds=False)["frames"])


def test_a_quartered_pot_and_its_side_pot_say_why():
    shared = "Split: both have 8-4-3-2-A low. "
    shared += "They share the low half, which is a quarter of the pot each."

    assert [(each["name"], each["amount"], each["why"]) for each in awards(quartered())] == [
        (
            "Main pot, high",
            152,
            "Three of a kind, kings, beats one pair, queens. A low halves the pot.",
        ),
        ("Main pot, low", 151, f"{shared} The odd chip goes to p1, first left of the button."),
        ("Side pot, high", 100, "One pair, queens, beats ace high. A low halves the pot."),
        ("Side pot, low", 100, shared),
    ]


def test_two_cards_and_three_play_for_each_half():
    high, low, *_ = awards(quartered())

    assert (high["half"], high["cards"]) == ("high", ["Kd", "Kc", "Ks", "Qd", "8s"])
    assert (low["half"], set(low["cards"])) == ("low", {"8s", "4h", "3c", "2s", "As", "2d", "Ad"})


@pytest.mark.parametrize(
    ("board", "first", "ending"),
    [
        ("3c4h5sKsQd", "As2sJcJd", "With the high and the low, p1 scoops."),
        ("3c4hKsQdJh", "AsTs2c2d", "The board allows no low, so the high scoops."),
        ("3c4h5sKsQd", "KdKcJcJd", "Nobody has a low, so the high scoops."),
        ("3c4h8sKsQd", "As2sJc7d", "8-4-3-2-A low is the only low shown. A low halves the pot."),
    ],
)
def test_a_hi_lo_pot_says_whether_it_was_scooped(board, first, ending):
    assert awards(showdown(board, first, "9c9dThTd"))[-1]["why"].endswith(ending)


def test_an_odd_chip_that_the_source_gave_to_the_low_is_drawn_there():
    told = record(
        "p3 cbr 100, p1 f, p2 cc, p2 sm As2sJc7d, p3 sm 9c9dThTd, d db 3c4h8s, d db Ks, d db Qd",
        stacks=(100, 100, 100),
        variant=OMAHA_HI_LO,
        won={2: 103, 3: 102},
    )

    assert [each["amount"] for each in awards(told)] == [102, 103]


def test_each_board_has_its_own_winner_and_one_heart_is_no_flush():
    assert [(each["name"], each["why"]) for each in awards(double_board())] == [
        (
            "Pot, first board",
            "Three of a kind, nines, beats ace high. Exactly two hole cards must play.",
        ),
        ("Pot, second board", "Full house, kings full of sevens, beats two pair, kings and nines."),
    ]


def test_short_deck_names_its_order_and_its_blind():
    [award] = awards(showdown("6h7hThTs8c", "AhKh", "7c7d", variant=SHORT_DECK))
    opening = replay(record(variant=SHORT_DECK, blinds=(0, 10), ante=10, button_blind=True))

    assert award["why"] == (
        "Flush, ace high, beats full house, sevens full of tens. That is the order in short deck."
    )
    assert opening["title"] == "No-limit Short Deck, blind 10"
    assert opening["frames"][0]["text"] == "Everyone antes 10. p3 posts the button blind of 10."


def test_a_viewer_sees_all_four_of_their_cards_and_none_of_the_others():
    drawn = replay(as_stored(quartered(), 1))

    assert (drawn["variant"], drawn["hole_cards"]) == ("omaha-hi-lo", 4)
    assert [seat["cards"] for seat in drawn["frames"][0]["seats"]] == [
        ["As", "2s", "Qc", "Jc"],
        None,
        None,
    ]


def test_a_low_and_a_draw_to_one_are_named():
    told = showdown("3c4hKs8sQd", "As2sJcJd", "9c9dThTd")
    flop, turn = [
        frame["seats"][0]["holdings"][0]
        for frame in replay(as_stored(told))["frames"]
        if frame["kind"] == "board"
    ][:2]

    assert (flop["low"], turn["low"]) == ("", "8-4-3-2-A low")
    assert (
        flop["draws"][-1]["which"]
        == flop["to_lead_low"]["which"]
        == "any eight, seven, six or five"
    )


def test_odds_can_be_left_for_later():
    told = as_stored(showdown("3c4hKs8sQd", "As2sJcJd", "9c9dThTd", variant=OMAHA))

    def equities(**options):
        return [seat["equity"] for seat in replay(told, **options)["frames"][4]["seats"]]

    assert sum(equities()) == pytest.approx(100)
    assert equities(odds=False) == [None, None]


@pytest.mark.parametrize(
    ("variant", "cards", "rule"), [(OMAHA, "AsKsQs", "R31"), (SHORT_DECK, "As5s", "R34")]
)
def test_a_misdeal_that_was_not_shown_cites_the_variants_rule(variant, cards, rule):
    stored = as_stored(record("p3 f, p1 f", variant=variant, cards=cards, won={2: 10}))

    assert [f["finding"]["rule"] for f in replay(stored)["frames"] if f["finding"]] == [rule]
