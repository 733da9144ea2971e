from dataclasses import replace

import pytest

from poker.audit.settling import audit
from poker.engine.actions import BIG_BLIND, DEAD_BLIND, LIVE_BLIND, Post
from poker.engine.rules import FIXED_LIMIT, FOLD_ABSENT_ALL_IN, RAISE_UNANSWERED
from poker.stats import count, flags, places
from poker.stats.rates import RATES
from poker.stats.sums import Sums
from tests.poker.play import record
from tests.poker.stats.counted import FLOP, FOUR, RIVER, RUN_OUT, SIX, TURN, digits, rate

SHOWS = "p2 sm AsAh, p3 sm KsKh"


def test_vpip_counts_a_call_or_a_raise_out_of_hands_with_a_decision():
    assert rate("vpip", "p3 cbr 30, p1 f, p2 cc", FLOP, "p2 cc, p3 cbr 10, p2 f") == "0/1 1/1 1/1"


def test_a_walk_is_no_chance_for_vpip_or_pfr():
    assert rate("vpip", "p3 f, p1 f") == rate("pfr", "p3 f, p1 f") == "0/1 0/0 0/1"


def test_all_in_by_posting_is_no_chance_for_vpip():
    assert rate("vpip", "p3 cc, p1 f", RUN_OUT, SHOWS, stacks=(500, 10, 500)) == "0/1 0/0 1/1"


def test_an_absent_all_in_player_who_is_folded_made_no_decision():
    table = {"stacks": (500, 10, 500), "house": [FOLD_ABSENT_ALL_IN]}

    assert rate("vpip", "p3 cc, p1 f, p2 f", **table) == "0/1 0/0 1/1"


def test_the_small_blind_completing_is_voluntary_and_the_big_blind_checking_is_not():
    assert rate("vpip", "p3 f, p1 cc, p2 cc", FLOP, "p1 cbr 10, p2 f") == "1/1 0/1 0/1"


def test_a_straddler_who_checks_put_nothing_in_voluntarily():
    hand = ("p4 cc, p1 f, p2 f, p3 cc", FLOP, "p3 cbr 10, p4 f")

    assert rate("vpip", *hand, stacks=FOUR, straddle=3) == "0/1 0/1 0/1 1/1"
    assert rate("pfr", *hand, stacks=FOUR, straddle=3) == "0/1 0/1 0/1 0/1"


def test_a_late_poster_who_checks_put_nothing_in_voluntarily():
    missed = [Post(LIVE_BLIND, 3, 1000), Post(DEAD_BLIND, 3, 500)]
    hand = ("p3 cc, p4 f, p1 f, p2 cc", FLOP, "p2 cbr 10, p3 f")

    assert rate("vpip", *hand, stacks=FOUR, missed=missed, ante=1) == "0/1 0/1 0/1 0/1"


def test_vpip_is_counted_once_a_hand():  # known fault
    bets = [f"{street}, p2 cbr 10, p3 cc" for street in (FLOP, TURN, RIVER)]
    limps_and_calls = digits("p3 cc, p1 f, p2 cbr 30, p3 cc", *bets, SHOWS)[3]
    folds_the_small_blind = digits("p3 cbr 30, p1 f, p2 f")[1]
    gets_a_walk = digits("p3 f, p1 f")[2]

    assert Sums(limps_and_calls + folds_the_small_blind + gets_a_walk).ratio(RATES["vpip"]) == (
        1,
        2,
    )


def test_pfr_counts_a_raise_at_any_preflop_decision():
    assert rate("pfr", "p3 cc, p1 cbr 30, p2 f, p3 cbr 90, p1 f") == "1/1 0/1 1/1"


def test_a_player_who_can_only_call_or_fold_has_no_chance_to_raise():
    hand = ("p3 cbr 100, p1 f, p2 cc", RUN_OUT, SHOWS)

    assert rate("pfr", *hand, stacks=(500, 100, 500)) == "0/1 0/0 1/1"
    assert rate("three_bet", *hand, stacks=(500, 100, 500)) == "0/1 0/0 0/0"
    assert rate("vpip", *hand, stacks=(500, 100, 500)) == "0/1 1/1 1/1"


@pytest.mark.parametrize("house", [[], [RAISE_UNANSWERED]])
def test_there_is_no_chance_to_raise_when_no_opponent_could_put_in_more(house):
    hand = ("p3 cbr 100, p1 f, p2 cc", RUN_OUT, SHOWS)

    assert rate("three_bet", *hand, stacks=(500, 500, 100), house=house) == "0/1 0/0 0/0"


def test_a_raise_that_a_site_allows_although_nobody_can_call_is_still_a_raise():
    hand = ("p3 cbr 100, p1 f, p2 cbr 200", RUN_OUT, SHOWS)
    table = {"stacks": (500, 500, 100), "house": [RAISE_UNANSWERED]}

    assert rate("three_bet", *hand, **table) == "0/1 1/1 0/0"


def test_there_is_no_chance_to_raise_once_the_cap_is_reached():
    hand = ("p3 cbr 20, p4 cbr 30, p1 cbr 40, p2 f, p3 f, p4 f",)

    assert rate("pfr", *hand, stacks=FOUR, betting=FIXED_LIMIT) == "1/1 0/0 1/1 1/1"


def test_a_short_all_in_that_lifts_the_bet_is_a_raise():
    hand = ("p3 cbr 15, p1 f, p2 cc", RUN_OUT, SHOWS)

    assert rate("pfr", *hand, stacks=(500, 500, 15)) == "0/1 0/0 1/1"


def test_an_all_in_for_no_more_than_the_bet_is_a_call():
    hand = ("p3 cc, p1 f", RUN_OUT, SHOWS)

    assert rate("vpip", *hand, stacks=(500, 500, 8)).split()[2] == "1/1"
    assert rate("pfr", *hand, stacks=(500, 500, 8)).split()[2] == "0/0"


def test_an_illegal_raise_counts_as_it_was_played():
    assert rate("pfr", "p3 cbr 15, p1 f, p2 f", status="illegal") == "0/1 0/1 1/1"


def test_a_three_bet_is_a_raise_facing_exactly_one_raise():
    assert rate("three_bet", "p3 cbr 30, p1 cbr 90, p2 f, p3 f") == "1/1 0/0 0/0"


def test_a_limper_who_then_faces_one_raise_has_the_chance_to_three_bet():
    assert rate("three_bet", "p3 cc, p1 cbr 30, p2 f, p3 f") == "0/0 0/1 0/1"


def test_a_squeeze_is_a_three_bet():
    assert rate("three_bet", "p3 cbr 30, p1 cc, p2 cbr 120, p3 f, p1 f") == "0/1 1/1 0/0"


def test_the_first_raise_over_a_straddle_is_an_open():
    hand = "p4 cbr 60, p1 f, p2 f, p3 f"

    assert rate("three_bet", hand, stacks=FOUR, straddle=3) == "0/1 0/1 0/1 0/0"


def test_only_the_opener_can_fold_to_a_three_bet():
    assert rate("fold_to_three_bet", "p3 cbr 30, p1 cbr 90, p2 f, p3 f") == "0/0 0/0 1/1"


def test_an_opener_who_four_bets_did_not_fold_and_has_no_second_chance():
    hand = "p3 cbr 30, p1 cbr 90, p2 f, p3 cbr 200, p1 cbr 500, p3 f"

    assert rate("fold_to_three_bet", hand) == "0/0 0/0 0/1"


def test_an_all_in_three_bet_can_be_folded_to():
    hand = "p3 cbr 30, p1 cbr 90, p2 f, p3 f"

    assert rate("fold_to_three_bet", hand, stacks=(90, 500, 500)) == "0/0 0/0 1/1"


def test_a_four_bet_before_the_opener_acts_removes_the_chance():
    assert rate("fold_to_three_bet", "p3 cbr 30, p1 cbr 90, p2 cbr 200, p3 f, p1 f") == (
        "0/0 0/0 0/0"
    )


def test_an_all_in_opener_cannot_fold_to_a_three_bet():
    hand = ("p3 cbr 30, p1 cbr 90, p2 f", RUN_OUT, "p1 sm AsAh, p3 sm KsKh")

    assert rate("fold_to_three_bet", *hand, stacks=(500, 500, 30)) == "0/0 0/0 0/0"


def test_the_cutoff_button_and_small_blind_can_steal():
    hand = "p3 f, p4 f, p5 f, p6 f, p1 cbr 30, p2 f"

    assert rate("steal", hand, stacks=SIX) == "1/1 0/0 0/0 0/0 0/1 0/1"


def test_a_raise_from_an_earlier_seat_is_no_steal():
    hand = "p3 f, p4 cbr 30, p5 f, p6 f, p1 f, p2 f"

    assert rate("steal", hand, stacks=SIX) == rate("fold_to_steal", hand, stacks=SIX)
    assert set(rate("steal", hand, stacks=SIX).split()) == {"0/0"}


def test_a_limp_passes_up_the_steal_and_takes_it_from_those_behind():
    assert rate("steal", "p3 cc, p1 cbr 30, p2 f, p3 f") == "0/0 0/0 0/1"


def test_heads_up_the_button_can_steal():
    assert rate("steal", "p2 cbr 30, p1 f", stacks=(500, 500)) == "0/0 1/1"
    assert rate("fold_big_blind", "p2 cbr 30, p1 f", stacks=(500, 500)) == "1/1 0/0"


def test_a_player_who_cannot_raise_cannot_steal():
    assert rate("steal", "p3 f, p1 f", stacks=(500, 500, 10)) == "0/1 0/0 0/0"


def test_a_straddle_removes_the_chance_to_steal():
    hand = "p4 cbr 60, p1 f, p2 f, p3 f"

    assert rate("steal", hand, stacks=FOUR, straddle=3) == "0/0 0/0 0/0 0/0"


def test_a_posters_earlier_check_removes_the_chance_to_steal():
    hand = "p3 cc, p4 cbr 40, p1 f, p2 f, p3 f"

    assert rate("steal", hand, stacks=FOUR, missed=[Post(LIVE_BLIND, 3, 1000)]) == "0/0 0/0 0/1 0/0"


def test_with_a_dead_button_the_last_seat_before_the_blinds_is_the_button():
    told = replace(record("p3 f, p4 f, p5 cbr 30, p1 f, p2 f", stacks=(500,) * 5), button=6)

    counters = count(told, audit(told))

    assert [flags.position_of(counters[seat]) for seat in (4, 5)] == [places.CUTOFF, places.BUTTON]
    assert counters[5] & flags.STEAL << 1
    assert not counters[3] & flags.STEAL


def test_with_a_dead_small_blind_only_the_big_blind_faces_the_steal():
    told = replace(record("p2 f, p3 cbr 30, p1 f"), posts=[Post(BIG_BLIND, 1, 1000)])

    counters = count(told, audit(told))

    assert counters[1] & flags.FOLD_BIG_BLIND << 1
    assert not counters[1] & flags.FOLD_SMALL_BLIND


def test_each_blind_folding_to_a_steal_is_counted_apart_and_together():
    hand = "p3 cbr 30, p1 f, p2 cbr 90, p3 f"

    assert rate("fold_to_steal", hand) == "1/1 0/1 0/0"
    assert rate("fold_small_blind", hand) == "1/1 0/0 0/0"
    assert rate("fold_big_blind", hand) == "0/0 0/1 0/0"


@pytest.mark.parametrize("rest", ["p1 cbr 90, p2 f, p3 f", f"p1 cc, p2 f, {FLOP}, p1 cbr 10, p3 f"])
def test_the_big_blind_faces_no_steal_once_the_small_blind_has_called_or_raised(rest):
    assert rate("fold_to_steal", "p3 cbr 30", rest) == "0/1 0/0 0/0"
