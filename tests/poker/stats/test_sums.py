import pytest

from poker.engine.amounts import MAX_AMOUNT, chips
from poker.stats import flags
from poker.stats.rates import RATES, Ratio
from poker.stats.sums import COUNTS, Sums, holdem_digits, luck_digits, other_game_digits, transfers
from tests.poker.stats.counted import FLOP, checked_down, digits, sums

RAISED = "p3 cbr 30, p1 f, p2 cc"
SHOWS = "p2 sm AsAh, p3 sm KsKh"


def test_the_win_rate_weighs_each_hand_by_its_own_big_blind():
    walk = digits("p3 f, p1 f", ante=1)[2]
    lost_at_high_stakes = digits("p3 cbr 300, p1 f, p2 f", blinds=(50, 100))[2]

    assert Sums(walk + lost_at_high_stakes).bb_per_100 == -15  # +0.7 and -1, over two hands


def test_the_win_rate_uses_the_nominal_big_blind_with_a_straddle_and_in_limit():
    assert sums("p1 f, p2 f", straddle=3)[3].bb_per_100 == 150
    assert sums("p3 cbr 20, p1 f, p2 f", betting="fixed-limit")[3].bb_per_100 == 150


def test_there_is_no_win_rate_without_hands():
    assert Sums(0).bb_per_100 is None


def test_results_are_split_by_whether_the_player_reached_the_showdown():
    each = sums(RAISED, checked_down(2, 3), SHOWS)

    assert (each[1].of["showdown_net"], each[1].of["non_showdown_net"]) == (0, chips(-5))
    assert (each[2].of["showdown_net"], each[2].of["non_showdown_net"]) == (chips(35), 0)


def test_an_estimated_hand_enters_neither_the_win_rate_nor_the_adjusted_result():
    each = sums("p3 cbr 30, p1 f, p2 f", estimated=True)[3]

    assert (each.of["net"], each.of["adjusted"], each.bb_per_100) == (chips(15), 0, None)
    assert each.ratio(RATES["vpip"]) == (1, 1)


def test_a_highlight_enters_no_rate():
    each = sums(RAISED, f"{FLOP}, p2 cbr 40, p3 f", highlight=True)[2]

    assert {each.ratio(rate) for rate in RATES.values()} == {(0, 0)}
    assert (each.of["hands"], each.of["net"], each.bb_per_100) == (1, chips(35), None)


def test_another_game_gives_a_net_and_no_hand():
    each = Sums(other_game_digits(-700))

    assert [each.of[name] for name in ("hands", "other_hands", "net")] == [0, 1, -700]


def test_luck_is_what_the_adjusted_result_lacks_of_the_net():
    each = Sums(digits("p3 f, p1 f")[2] + luck_digits(800))

    assert [each.of[name] for name in ("net", "adjusted")] == [500, -300]


def test_a_million_of_the_greatest_losses_spill_into_no_other_sum():
    each = Sums(10**6 * holdem_digits(flags.numbers(0, bets=1), -MAX_AMOUNT, 1, False, False))

    assert (each.of["net"], each.of["showdown_net"]) == (-MAX_AMOUNT * 10**6, 0)
    assert (each.of["hands"], each.of["bets"], each.of["calls"]) == (10**6, 10**6, 0)
    assert each.bb_per_100 == -100 * MAX_AMOUNT


def test_stored_digits_keep_their_places():
    assert other_game_digits(1) == 1 + (1 << 3 * 96) + (1 << 6 * 96 + 32)
    assert (COUNTS.index("vpip_chances"), COUNTS.index("vpip"), COUNTS.index("folds")) == (
        5,
        21,
        42,
    )


def test_a_small_sample_has_a_wide_interval():
    assert Ratio(1, 2).interval() == pytest.approx((0.0945, 0.9055), abs=1e-4)
    assert Ratio(0, 10).interval() == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_aggression_factors_interval_is_that_of_the_odds_of_a_bet():
    assert RATES["af"].interval(Ratio(1, 1)) == pytest.approx((0.1044, 9.578), abs=1e-3)
    assert RATES["af"].interval(Ratio(3, 0)) is None


def test_the_win_rates_interval_follows_the_spread_of_the_results():
    won, lost = (holdem_digits(0, net, 10, False, False) for net in (30, -10))

    assert Sums(won).bb_interval() is None
    assert Sums(won + lost).bb_interval() == pytest.approx((100 - 392, 100 + 392), abs=0.01)


def test_each_gain_comes_from_the_losers_in_proportion_and_whole():
    assert transfers({1: -100, 2: -200, 3: 290, 4: 0}) == [(3, 1, 96), (3, 2, 194)]


def test_every_rate_is_made_of_counts_that_are_kept():
    assert {Sums(0).ratio(each) for each in RATES.values()} == {(0, 0)}


def test_stored_counts_keep_their_places():
    rates = ["vpip", "pfr", "three_bet", "fold_to_three_bet", "steal"]
    rates += ["fold_small_blind", "fold_big_blind"]
    for name in ("cbet", "fold_to_cbet", "check_raise"):
        rates += [f"{name}_flop", f"{name}_turn", f"{name}_river"]
    stored = (
        *("hands", "other_hands", "bb_hands", "bets", "calls"),
        *(f"{rate}_chances" for rate in rates),
        *rates,
        *("flops", "flops_won", "flops_shown_down", "showdowns", "showdowns_won", "folds"),
    )

    assert COUNTS[: len(stored)] == stored
