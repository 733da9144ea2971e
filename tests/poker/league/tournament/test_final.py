from collections import Counter
from itertools import permutations
from random import Random

import pytest

from poker.league.scoring.errors import LeagueError
from poker.league.tournament.final import final_stacks


def by_points(*points, stack=10_000, chip=100):
    stacks = final_stacks(dict(enumerate(points)), stack, chip=chip, by_points=True)
    return list(stacks.values())


def test_equal_stacks_ignore_the_points():
    stacks = final_stacks({"A": 900, "B": 100}, 5000, chip=25, by_points=False)

    assert stacks == {"A": 5000, "B": 5000}


def test_stacks_by_points_are_in_proportion():
    assert by_points(300, 200, 100) == [15_000, 10_000, 5000]


def test_an_odd_chip_goes_to_the_largest_remainder():
    assert by_points(400, 200, 100) == [17_100, 8600, 4300]


def test_nobody_starts_with_less_than_a_quarter_of_a_stack():
    assert by_points(2000, 1000, 1, 0, -500) == [28_300, 14_200, 2500, 2500, 2500]


def test_stacks_are_equal_if_nobody_has_points_above_zero():
    assert by_points(0, -100) == [10_000, 10_000]
    assert by_points() == []


@pytest.mark.parametrize(
    ("stack", "chip", "code"),
    [(0, 25, "bad_structure"), (100, 0, "bad_structure"), (1010, 25, "cannot_pay")],
)
def test_a_stack_that_the_chips_cannot_make_is_refused(stack, chip, code):
    with pytest.raises(LeagueError) as refusal:
        by_points(100, stack=stack, chip=chip)

    assert (refusal.value.code, refusal.value.field) == (code, "stack")


def test_stacks_by_points_keep_the_total_and_the_order_in_whole_chips():
    random = Random(13)
    for _ in range(400):
        points = [random.randint(-3, random.choice([5, 900])) for _ in range(random.randint(1, 12))]
        chip = random.choice([1, 25, 500])
        stack = chip * random.choice([1, 2, 7, 40, 400])

        stacks = by_points(*points, stack=stack, chip=chip)

        assert all(each % chip == 0 and 4 * each >= stack for each in stacks)
        pairs = permutations(zip(points, stacks, strict=True), 2)
        assert all(one[1] >= other[1] for one, other in pairs if one[0] >= other[0])
        largest_tie = max(Counter(points).values())
        assert abs(sum(stacks) - stack * len(points)) <= largest_tie // 2 * chip
