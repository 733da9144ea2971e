import pytest

from poker.engine.amounts import chips
from poker.stats.rates import Ratio
from tests.poker.stats.counted import FLOP, RIVER, RUN_OUT, TURN, checked_down, rate, sums

RAISED = "p3 cbr 30, p1 f, p2 cc"
THREE_WAY = "p3 cbr 30, p1 cc, p2 cc"
SHOWS = "p2 sm AsAh, p3 sm KsKh"
NOBODY = "0/0 0/0 0/0"


def test_the_last_preflop_raiser_may_cbet():
    hand = ("p3 cbr 30, p1 f, p2 cbr 90, p3 cc", FLOP, "p2 cbr 50, p3 f")

    assert rate("cbet", *hand) == "0/0 1/1 0/0"
    assert rate("fold_to_cbet", *hand) == "0/0 0/0 1/1"


def test_a_turn_bet_after_checking_the_flop_is_no_cbet():
    hand = (RAISED, FLOP, "p2 cc, p3 cc", TURN, "p2 cc, p3 cbr 20, p2 f")

    assert rate("cbet", *hand) == "0/0 0/0 0/1"
    assert rate("cbet_turn", *hand) == rate("fold_to_cbet_turn", *hand) == NOBODY


@pytest.mark.parametrize(
    "hand",
    [
        pytest.param(["p3 cbr 30, p1 f, p2 f"], id="no flop"),
        pytest.param(["p3 cc, p1 f, p2 cc", FLOP, "p2 cc, p3 cbr 10, p2 f"], id="limped pot"),
        pytest.param([RAISED, FLOP, "p2 cbr 20, p3 f"], id="opponent leads"),
        pytest.param([RAISED, FLOP, "p2 cbr 20, p3 cbr 60, p2 f"], id="lead is raised"),
    ],
)
def test_there_is_no_cbet_to_make_or_fold_to(hand):
    assert rate("cbet", *hand) == rate("fold_to_cbet", *hand) == NOBODY


def test_a_board_run_out_after_an_all_in_is_no_cbet_passed_up():  # known fault
    hand = ("p3 cbr 500, p1 f, p2 cc", RUN_OUT, SHOWS)

    assert rate("cbet", *hand) == NOBODY
    assert rate("wtsd", *hand) == "0/0 1/1 1/1"


def test_a_check_written_for_the_only_player_with_chips_is_no_cbet_passed_up():
    hand = (RAISED, FLOP, "p3 cc", TURN, RIVER, SHOWS)

    assert rate("cbet", *hand, stacks=(500, 30, 500)) == NOBODY


def test_turn_and_river_cbets_follow_a_called_cbet():
    called = "p2 cc, p3 cbr 20, p2 cc"
    hand = (RAISED, FLOP, called, TURN, called, RIVER, "p2 cc, p3 cbr 20, p2 f")

    assert rate("cbet_turn", *hand) == rate("cbet_river", *hand) == "0/0 0/0 1/1"
    assert rate("fold_to_cbet_turn", *hand) == "0/0 0/1 0/0"
    assert rate("fold_to_cbet_river", *hand) == "0/0 1/1 0/0"


def test_a_cbet_that_was_raised_gives_no_chance_on_the_turn():
    hand = (RAISED, FLOP, "p2 cc, p3 cbr 20, p2 cbr 60, p3 cc", TURN, "p2 cc, p3 cbr 20, p2 f")

    assert rate("cbet_turn", *hand) == NOBODY


def test_a_bet_after_the_raiser_checks_is_no_cbet_to_fold_to():
    assert rate(
        "fold_to_cbet", "p3 cc, p1 f, p2 cbr 30, p3 cc", FLOP, "p2 cc, p3 cbr 20, p2 f"
    ) == (NOBODY)


def test_a_call_in_between_keeps_the_chance_to_fold_to_a_cbet():
    hand = (THREE_WAY, FLOP, "p1 cc, p2 cc, p3 cbr 20, p1 cc, p2 f", TURN, "p1 cbr 10, p3 f")

    assert rate("fold_to_cbet", *hand) == "0/1 1/1 0/0"


def test_a_player_behind_a_raise_does_not_face_the_cbet():
    hand = (THREE_WAY, FLOP, "p1 cc, p2 cc, p3 cbr 20, p1 cbr 60, p2 f, p3 f")

    assert rate("fold_to_cbet", *hand) == "0/1 0/0 0/0"
    assert rate("check_raise", *hand) == "1/1 0/1 0/0"


def test_check_raises_are_counted_for_each_street_and_summed():
    called = "p2 cc, p3 cbr 20, p2 cc"
    hand = (RAISED, FLOP, called, TURN, called, RIVER, "p2 cc, p3 cbr 20, p2 cbr 60, p3 f")

    assert rate("check_raise_flop", *hand) == rate("check_raise_turn", *hand) == "0/0 0/1 0/0"
    assert rate("check_raise_river", *hand) == "0/0 1/1 0/0"
    assert rate("check_raise", *hand) == "0/0 1/3 0/0"


def test_a_checked_round_gives_no_chance_to_check_raise():
    assert rate("check_raise", RAISED, FLOP, "p2 cc, p3 cc", TURN, "p2 cbr 10, p3 f") == NOBODY


def test_only_the_decision_straight_after_the_check_can_be_a_check_raise():
    flop = "p1 cc, p2 cc, p3 cbr 20, p1 cc, p2 cbr 60, p3 f, p1 cbr 200, p2 f"

    assert rate("check_raise", THREE_WAY, FLOP, flop) == "0/1 1/1 0/0"


def test_a_player_who_cannot_raise_has_no_chance_to_check_raise():
    hand = (RAISED, FLOP, "p2 cc, p3 cbr 70, p2 f")

    assert rate("check_raise", *hand, stacks=(500, 100, 500)) == NOBODY
    assert rate("check_raise", *hand, stacks=(500, 101, 500)) == "0/0 0/1 0/0"


def test_a_short_all_in_does_not_give_back_the_chance_to_check_raise():  # R4
    hand = (THREE_WAY, FLOP, "p1 cc, p2 cc, p3 cbr 5, p1 f, p2 f")

    assert rate("check_raise", *hand, stacks=(500, 500, 35)) == NOBODY


def test_aggression_counts_every_action_after_the_flop_but_checks():
    flop = "p2 cc, p3 cbr 20, p2 cbr 60, p3 cbr 120, p2 cc"
    hand = (RAISED, FLOP, flop, TURN, "p2 cc, p3 cbr 20, p2 cc", RIVER, "p2 cc, p3 cbr 20, p2 f")

    assert rate("af", *hand) == "0/0 1/2 4/0"
    assert rate("afq", *hand) == "0/0 1/4 4/4"


def test_a_rate_without_chances_is_null_rather_than_nought():
    assert (Ratio(4, 0).value, Ratio(0, 4).value) == (None, 0)


def test_a_player_who_mucks_reached_the_showdown():
    hand = (THREE_WAY, FLOP, "p1 f, p2 cc, p3 cc", TURN, "p2 cc, p3 cc", RIVER, "p2 cc, p3 cc")

    assert rate("wtsd", *hand, "p2 sm AsAh, p3 sm") == "0/1 1/1 1/1"
    assert rate("wsd", *hand, "p2 sm AsAh, p3 sm") == "0/0 1/1 0/1"
    assert rate("wwsf", *hand, "p2 sm AsAh, p3 sm") == "0/1 1/1 0/1"


def test_winning_after_the_flop_needs_no_showdown():
    hand = (RAISED, FLOP, "p2 cbr 20, p3 f")

    assert rate("wwsf", *hand) == "0/0 1/1 0/1"
    assert rate("wtsd", *hand) == "0/0 0/1 0/1"
    assert rate("wsd", *hand) == NOBODY


def test_a_side_pot_won_at_a_net_loss_counts_as_winning_at_showdown():
    flop = "p1 cbr 10, p2 cc"
    later = f"{TURN}, p1 cc, p2 cc, {RIVER}, p1 cc, p2 cc, p1 sm KsKh, p2 sm QsQh, p3 sm AsAh"
    hand = ("p3 cbr 50, p1 cc, p2 cc", FLOP, flop, later)

    assert rate("wsd", *hand, stacks=(500, 500, 50)) == "1/1 0/1 1/1"
    assert sums(*hand, stacks=(500, 500, 50))[1].of["net"] == chips(-40)


def test_a_split_pot_counts_as_winning_at_showdown():
    assert rate("wsd", RAISED, checked_down(2, 3), "p2 sm AsKh, p3 sm AhKs") == "0/0 1/1 1/1"


def test_a_returned_bet_is_not_collected():
    hand = ("p3 cbr 500, p1 f, p2 cc", RUN_OUT, SHOWS)

    assert rate("wsd", *hand, stacks=(500, 100, 500)) == "0/0 1/1 0/1"
