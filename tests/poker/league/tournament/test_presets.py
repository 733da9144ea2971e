import pytest

from poker.league.scoring.errors import LeagueError
from poker.league.tournament.chips import Chip
from poker.league.tournament.presets import PRESETS, build_preset
from poker.league.tournament.structure import check_structure

BOOKLET = [Chip("red", 500), Chip("blue", 1000), Chip("green", 2500), Chip("black", 10000)]


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("values", [(500, 1000, 2500, 10000), (25, 100, 500), (1000, 2500), (100,)])
def test_every_preset_can_be_paid_with_the_clubs_chips(name, values):
    for players in (2, 9, 200):
        plan = build_preset(name, [Chip(str(value), value) for value in values], players)
        check_structure(plan.structure)
        assert plan.structure.chips == values
        assert plan.expected_seconds == pytest.approx(60 * PRESETS[name].minutes, rel=0.15)


def test_b7_the_home_game_is_the_booklets():
    plan = build_preset("home", BOOKLET)
    assert [chip.quantity for chip in plan.starting_chips] == [20, 15, 15]
    assert plan.structure.levels[0].forced_bets == [500, 1000]


def test_slower_presets_have_deeper_stacks_and_longer_levels():
    built = [build_preset(name, BOOKLET).structure for name in ("turbo", "regular", "deep")]
    assert [each.stack for each in built] == [50_000, 100_000, 200_000]
    assert built[0].levels[0].seconds < built[1].levels[0].seconds < built[2].levels[0].seconds


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with pytest.raises(LeagueError, match="home, turbo, regular, deep"):
        build_preset("hyper", BOOKLET)
