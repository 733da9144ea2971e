import random
from itertools import pairwise

import pytest

from poker.engine.amounts import MAX_AMOUNT, WHOLE
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.builder import Wishes, build
from poker.league.tournament.chips import Chip, starting_chips, worth
from poker.league.tournament.structure import can_pay, check_structure


def chip_set(*values):
    return [Chip(f"colour {value}", value) for value in values]


def counted(chips, *quantities):
    return [chip._replace(quantity=n) for chip, n in zip(chips, quantities, strict=True)]


BOOKLET = [Chip("red", 500), Chip("blue", 1000), Chip("green", 2500), Chip("black", 10000)]
SMALL_CASE = counted(BOOKLET, 100, 75, 75, 50)
CARD_ROOM = chip_set(2500, 10_000, 50_000, 100_000, 500_000)
SETS = [
    BOOKLET,
    CARD_ROOM,
    chip_set(100, 500, 2500, 10_000),
    chip_set(25, 100, 500),
    chip_set(1000, 2500, 5000),
    chip_set(100),
    chip_set(300, 700),
]


def small_blinds(plan):
    """Return the small blinds in whole chips, with 0 for a break."""
    return [level.small_blind // WHOLE for level in plan.structure.levels]


def refusal(chips, **wishes):
    with pytest.raises(LeagueError) as caught:
        build(Wishes(**{"players": 8, "minutes": 180, **wishes}), chips)
    return caught.value


def check_plan(plan, wishes, chips):
    structure = plan.structure
    check_structure(structure)
    in_play, leaving = set(structure.chips), dict(plan.colour_ups)
    for row, level in enumerate(structure.levels, 1):
        in_play -= set(leaving.get(row, ()))
        assert in_play
        assert all(can_pay(bet, list(in_play)) for bet in level.forced_bets)
    blinds = [level.big_blind for level in structure.levels if not level.is_break]
    assert all(1 < higher / lower <= 2.7 for lower, higher in pairwise(blinds))
    assert 20 <= structure.stack / blinds[0] <= 500
    last = structure.levels[plan.last_row - 1]
    assert 0.03 <= last.big_blind / (structure.stack * wishes.stacks) <= 0.075
    assert len(structure.levels) > plan.last_row
    assert plan.expected_seconds == pytest.approx(60 * wishes.minutes, rel=0.15)
    each = plan.starting_chips
    assert worth(each) == structure.stack
    assert each == starting_chips(structure.stack, chips, wishes.players, in_play=structure.chips)
    given = {chip.colour: chip.quantity * wishes.players for chip in each}
    for owned, left in zip(chips, plan.bank, strict=True):
        if owned.quantity is not None:
            assert 0 <= left.quantity == owned.quantity - given.get(owned.colour, 0)


def test_b7_a_home_game_starts_with_625_at_5_and_10():
    plan = build(Wishes(players=9, minutes=180), BOOKLET)
    assert plan.structure.stack == 625 * WHOLE
    assert plan.starting_chips == counted(BOOKLET[:3], 20, 15, 15)
    assert small_blinds(plan) == [5, 10, 15, 20, 25, 30, 0, 40, 50, 75, 100, 150, 200, 300, 400]
    assert plan.colour_ups == [(7, (5 * WHOLE,))]
    assert (plan.last_row, plan.expected_seconds) == (12, 175 * 60)


def test_b7_a_large_group_takes_a_smaller_stack():
    assert build(Wishes(players=20, minutes=180), SMALL_CASE).structure.stack == 300 * WHOLE


def test_a_large_stack_leaves_the_smallest_chips_in_the_case():
    plan = build(Wishes(players=50, minutes=360, stack=40_000 * WHOLE), CARD_ROOM)
    assert small_blinds(plan)[0] == 100
    assert plan.structure.chips[0] == plan.starting_chips[0].value == 100 * WHOLE


def test_levels_breaks_and_antes_are_as_asked():
    asked = {"level_minutes": 20, "break_every": 60, "break_minutes": 5, "antes": True}
    levels = build(Wishes(players=18, minutes=240, **asked), CARD_ROOM).structure.levels
    assert [level.seconds // 60 for level in levels[:8]] == [20, 20, 20, 5] * 2
    assert [level.big_blind_ante for level in levels[:3]] == [0, 0, levels[2].big_blind]


def test_rebuys_raise_the_last_blinds_and_end_at_the_first_break():
    plain = build(Wishes(players=10, minutes=240), CARD_ROOM)
    bought = build(Wishes(players=10, minutes=240, rebuys=10, add_ons=10), CARD_ROOM)
    assert small_blinds(bought)[bought.last_row - 1] > 2 * small_blinds(plain)[plain.last_row - 1]
    assert plain.structure.entries_close_after is None
    assert bought.structure.entries_close_after == small_blinds(bought).index(0)


def test_r38_a_plan_says_what_the_bank_lacks_for_its_colour_ups():
    wishes = Wishes(players=9, minutes=180)
    assert build(wishes, BOOKLET).colour_ups_short_by == 0
    assert build(wishes, counted(BOOKLET, 180, 135, 135, 5)).colour_ups_short_by == 400 * WHOLE


def test_a_small_set_says_what_it_lacks_and_how_many_it_serves():
    error = refusal(SMALL_CASE, players=60)
    assert (error.code, error.field) == ("too_few_chips", "chip_set")
    assert error.message == (
        "The set is too small for 60 players: 60 stacks of 200 need 3,875 more in chips. "
        "It has starting stacks for 25 players."
    )
    assert build(Wishes(players=25, minutes=180), SMALL_CASE).starting_chips
    assert "4 red chips each" in refusal(SMALL_CASE, players=26).message


def test_the_set_must_cover_the_rebuys():
    assert "rebuys and add-ons: 58 stacks" in refusal(SMALL_CASE, rebuys=50).message


@pytest.mark.parametrize(("asked", "offered"), [(5, 20), (90, 40)])
def test_a_level_length_that_cannot_fit_is_refused_with_one_that_can(asked, offered):
    error = refusal(BOOKLET, minutes=240, level_minutes=asked)
    assert (error.code, error.field) == ("bad_pace", "level_minutes")
    assert error.message.endswith(f"Levels of {offered} can.")
    assert build(Wishes(players=8, minutes=240, level_minutes=offered), BOOKLET).last_row


@pytest.mark.parametrize(
    "wish",
    [
        {"players": 1},
        {"minutes": 0},
        {"level_minutes": 0},
        {"rebuys": -1},
        {"stack": 0},
        {"stack": 100 * WHOLE},
        {"stack": 62_700},
        {"stack": MAX_AMOUNT},
    ],
)
def test_a_bad_wish_names_its_field(wish):
    assert [refusal(BOOKLET, **wish).field] == list(wish)


@pytest.mark.parametrize("chips", SETS)
def test_any_field_and_length_gets_a_sound_plan(chips):
    dice = random.Random(13)
    cases = [(2, 1), (2, 12), (200, 1), (200, 12)]
    cases += [(dice.randint(2, dice.choice([12, 200])), dice.randint(1, 12)) for _ in range(20)]
    for players, hours in cases:
        wishes = Wishes(
            players=players,
            minutes=60 * hours,
            rebuys=dice.choice([0, players // 2]),
            antes=dice.random() < 0.5,
            break_every=dice.choice([0, 60, 90, 120]),
        )
        check_plan(build(wishes, chips), wishes, chips)


def test_a_counted_set_gets_a_sound_plan_or_is_called_too_small():
    dice = random.Random(7)
    outcomes = set()
    for _ in range(80):
        chips = [chip._replace(quantity=dice.randint(20, 300)) for chip in dice.choice(SETS)]
        wishes = Wishes(players=dice.randint(2, 40), minutes=60 * dice.randint(1, 8))
        try:
            check_plan(build(wishes, chips), wishes, chips)
            outcomes.add("built")
        except LeagueError as error:
            outcomes.add(error.code)
    assert outcomes == {"built", "too_few_chips"}
