import random
from itertools import product

import pytest

from poker.engine.amounts import MAX_AMOUNT
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.chips import Chip, starting_chips, worth

BOOKLET = [Chip("red", 500), Chip("blue", 1000), Chip("green", 2500), Chip("black", 10000)]


def counted(*quantities):
    return [chip._replace(quantity=n) for chip, n in zip(BOOKLET, quantities, strict=True)]


def by_colour(*arguments, **options):
    return {chip.colour: chip.quantity for chip in starting_chips(*arguments, **options)}


def refusal(*arguments):
    with pytest.raises(LeagueError) as caught:
        starting_chips(*arguments)
    return caught.value


def test_b7_each_player_gets_20_red_15_blue_and_15_green():
    assert by_colour(62500, BOOKLET, 6) == {"red": 20, "blue": 15, "green": 15}


def test_b7_a_large_group_takes_fewer_each():
    each = by_colour(62500, counted(100, 75, 75, 50), 8)
    assert each == {"red": 12, "blue": 9, "green": 7, "black": 3}


def test_a_stack_has_small_chips_to_bet_and_none_too_large_to_use():
    chips = [Chip(str(value), value) for value in (5000, 1000, 500, 100, 25)]
    assert by_colour(10_000, chips, 9) == {"25": 12, "100": 12, "500": 5, "1000": 6}


def test_only_chips_in_play_are_handed_out():
    assert set(by_colour(200_000, BOOKLET, 6, in_play=[2500, 10000])) == {"green", "black"}


def test_two_colours_of_one_value_are_both_used():
    chips = [Chip("red", 5, 20), Chip("pink", 5, 20)]
    assert by_colour(100, chips, 2) == {"red": 10, "pink": 10}


def test_the_largest_stack_is_counted_out():
    assert worth(starting_chips(MAX_AMOUNT, BOOKLET, 2)) == MAX_AMOUNT


def test_r18_a_stack_that_no_chips_make_is_refused():
    assert refusal(62700, BOOKLET, 6).code == "cannot_pay"


def test_a_small_set_says_how_much_it_is_short():
    error = refusal(62500, counted(100, 75, 75, 50), 14)
    assert error.code == "too_few_chips"
    assert error.message == "The set cannot give 625 each to a field of 14: it is 625 short."


def test_a_set_with_no_chips_is_refused():
    assert refusal(62500, counted(0, 0, 0, 0), 2).message == "The set has no chips."


def test_a_stack_is_counted_out_exactly_when_equal_shares_can_make_it():
    dice = random.Random(7)
    for _ in range(300):
        values = dice.sample([1, 3, 5, 7, 10, 25, 50], 3)
        chips = [Chip(str(value), value, dice.randint(1, 30)) for value in values]
        players, stack = dice.randint(2, 5), dice.randint(1, 200)
        shares = [range(0, c.quantity // players * c.value + 1, c.value) for c in chips]
        if stack in map(sum, product(*shares)):
            each = starting_chips(stack, chips, players)
            owned = {chip.colour: chip.quantity for chip in chips}
            assert worth(each) == stack
            assert all(chip.quantity * players <= owned[chip.colour] for chip in each)
        else:
            assert refusal(stack, chips, players).code in {"cannot_pay", "too_few_chips"}
