from poker.league.tournament.colour_ups import colour_ups
from poker.league.tournament.structure import Level

BREAK = Level(600, is_break=True)


def levels(*small_blinds):
    return [Level(600, blind, 2 * blind) if blind else BREAK for blind in small_blinds]


def test_r38_chips_leave_at_the_first_break_after_their_last_use():
    rows = levels(5, 0, 15, 0, 25, 75, 0, 100)
    assert colour_ups(rows, [100, 25, 10, 5]) == [(4, (5, 10)), (7, (25,))]


def test_r38_a_chip_stays_for_a_much_later_ante():
    rows = [*levels(25, 0, 100, 200), Level(600, 300, 600, ante=75)]
    assert colour_ups(rows, [25, 100]) == []


def test_r38_larger_chips_may_pay_together():
    assert colour_ups(levels(5, 0, 35), [5, 10, 25]) == [(2, (5,))]


def test_the_largest_chip_never_leaves():
    assert colour_ups(levels(5, 0, 1000, 0, 2000), [5, 25]) == [(2, (5,))]


def test_nothing_leaves_without_a_break_or_without_chips():
    assert colour_ups(levels(5, 100), [5, 100]) == []
    assert colour_ups(levels(5, 0, 100), []) == []
