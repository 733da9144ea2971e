import random

import pytest

from poker.engine.amounts import MAX_AMOUNT
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.structure import (
    MAX_LEVELS,
    Level,
    Purchase,
    Structure,
    can_pay,
    check_structure,
    round_number,
)

PLAY = Level(600, 500, 1000)
BREAK = Level(600, is_break=True)


def refusal(**fields):
    with pytest.raises(LeagueError) as caught:
        check_structure(Structure(**fields))
    return caught.value


def test_chips_of_10_and_25_pay_their_sums_and_nothing_else():
    paid = [amount for amount in range(51) if can_pay(amount, [10, 25])]
    assert paid == [0, 10, 20, 25, 30, 35, 40, 45, 50]


def test_can_pay_agrees_with_adding_up_chips():
    dice = random.Random(18)
    for _ in range(100):
        chips = dice.sample(range(2, 60), dice.randint(1, 4))
        sums = {0}
        for amount in range(1, 300):
            if any(amount - chip in sums for chip in chips):
                sums.add(amount)
        assert {amount for amount in range(-60, 300) if can_pay(amount, chips)} == sums


def test_r18_holds_for_the_largest_amounts():
    chips = [500 * 10**power for power in range(12)]
    assert can_pay(MAX_AMOUNT - 500, chips)
    assert not can_pay(MAX_AMOUNT - 100, chips)


def test_without_chips_any_amount_can_be_paid():
    assert can_pay(7, [])


@pytest.mark.parametrize("chips", [[0, 5], [MAX_AMOUNT + 1], [1, MAX_AMOUNT - 1, MAX_AMOUNT]])
def test_chips_with_no_value_or_no_common_unit_are_refused(chips):
    error = refusal(chips=chips)
    assert (error.code, error.field) == ("bad_chips", "chips")


@pytest.mark.parametrize(
    ("levels", "words"),
    [
        ([Level(0, 5, 10)], "Level 1 must last"),
        ([PLAY, Level(60)], "Level 2 needs a big blind"),
        ([PLAY, BREAK, Level(60, 20, 10)], "Level 2 in row 3 has a small blind above"),
        ([Level(60, -5, 10)], "blinds and antes from 0"),
        ([Level(60, 5, MAX_AMOUNT + 1)], "blinds and antes from 0"),
        ([Level(60, 5, 10, 5, 10)], "both an ante and"),
        ([Level(60, 5, 10, is_break=True), PLAY], "The break in row 1 cannot have blinds"),
        ([PLAY, BREAK], "cannot be a break"),
        ([PLAY] * (MAX_LEVELS + 1), "at most 200"),
    ],
)
def test_a_bad_level_is_named(levels, words):
    error = refusal(levels=levels)
    assert error.code == "bad_levels"
    assert words in error.message


@pytest.mark.parametrize(
    "fields",
    [
        {"stack": -1},
        {"rebuy": Purchase(100, -1)},
        {"add_on": Purchase(0, 100)},
        {"entries_close_after": 2},
    ],
)
def test_a_bad_figure_names_its_field(fields):
    error = refusal(levels=[PLAY], **fields)
    assert (error.code, error.field) == ("bad_structure", *fields)


def test_r18_a_blind_that_the_chips_cannot_pay_is_refused():
    error = refusal(levels=[Level(60, 2500, 5000), Level(60, 1500, 3000)], chips=[1000, 2500])
    assert error.code == "cannot_pay"
    assert error.message == "Level 2 needs 15, which chips of 10 and 25 cannot pay."


def test_add_ons_are_sold_in_the_break_after_entries_close():
    levels = [PLAY, BREAK, PLAY]
    structure = Structure(levels=levels, entries_close_after=1, add_on=Purchase(100, 100))
    assert [structure.takes_entries(row) for row in (1, 2, 3)] == [True, False, False]
    assert [structure.takes_add_ons(row) for row in (1, 2, 3)] == [True, True, False]
    assert round_number(levels, 3) == 2
