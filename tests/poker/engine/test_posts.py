import pytest

from poker.engine import refusals, rules
from poker.engine.actions import (
    BIG_BLIND,
    CALL,
    DEAD_BLIND,
    LIVE_BLIND,
    SMALL_BLIND,
    STRADDLE,
    TABLE_ANTE,
    Post,
)
from poker.engine.amounts import chips
from poker.engine.hand import Hand, Option
from poker.engine.player import Seat
from poker.engine.positions import name_positions, positions
from poker.engine.pots import Pot
from tests.poker.play import play, record


def start(*posts, stacks=(500, 500, 500, 500), **table):
    told = record(stacks=stacks, **table)
    paid = [Post(kind, seat, chips(amount)) for kind, seat, amount in posts]
    return Hand(told.rules, told.seats, told.button, paid)


def test_a_short_big_blind_is_never_asked_and_a_call_costs_the_whole_blind():  # R11
    hand = play(stacks=(500, 4, 500))
    assert hand.legal()[1] == Option(CALL, chips(10))

    hand = play("p3 cc, p1 cc", stacks=(500, 4, 500))
    assert hand.to_act is None
    assert hand.pots() == [Pot(chips(12), (1, 2, 3)), Pot(chips(12), (1, 3))]


def test_some_houses_excuse_the_last_player_whose_blind_covers_the_all_in():  # R11
    assert play("p3 f", stacks=(500, 4, 500)).to_act.seat == 1

    hand = play("p3 f", stacks=(500, 4, 500), house=[rules.MATCH_ALL_IN_ONLY])
    assert (hand.to_act, hand.pot) == (None, chips(8))


def test_antes_are_no_part_of_a_bet_and_a_short_one_wins_only_its_match():  # R12
    hand = play(ante=2, stacks=(500, 500, 1))

    assert hand.legal()[1] == Option(CALL, chips(5))
    assert hand.pots()[0] == Pot(chips(3), (1, 2, 3))


def test_a_short_stack_pays_the_blind_before_the_big_blind_ante():  # R13
    posts = record(big_blind_ante=10, stacks=(500, 13, 500)).posts

    assert posts[1:] == [Post(BIG_BLIND, 2, chips(10)), Post(TABLE_ANTE, 2, chips(3))]


def test_the_shortest_all_in_can_win_the_whole_big_blind_ante():  # R13
    hand = play("p3 cc, p1 f", big_blind_ante=10, stacks=(500, 500, 2))

    assert hand.pots()[0] == Pot(chips(16), (2, 3))


def test_a_straddle_is_the_big_blind_of_the_first_round_only():  # R14
    table = {"stacks": (500,) * 4, "straddle": 3}
    assert (play(**table).to_act.seat, play(**table).legal()[-1].minimum) == (4, chips(40))
    assert play("p4 cc, p1 f, p2 f", **table).to_act.seat == 3
    assert play("p4 cc, p1 f, p2 f, p3 cc, d db 2c7d9h", **table).legal()[-1].minimum == chips(10)

    by_blind = play(house=[rules.RAISE_BY_BLIND_OVER_STRADDLE], **table)
    assert by_blind.legal()[-1].minimum == chips(30)


def test_a_live_post_has_the_option_and_a_dead_one_buys_nothing():  # R25
    missed = [Post(LIVE_BLIND, 3, chips(10)), Post(DEAD_BLIND, 4, chips(5))]

    assert play(stacks=(500,) * 4, missed=missed).legal()[1] == Option("check")
    hand = play("p3 cc", stacks=(500,) * 4, missed=missed)
    assert (hand.legal()[1], hand.pot) == (Option(CALL, chips(10)), chips(30))


def test_a_bomb_pot_starts_on_the_flop():  # R30
    hand = play(bomb_pot=True, ante=25)
    assert (hand.to_act, hand.next_board, hand.pot) == (None, 0, chips(75))

    hand = play("d db 2c7d9h", bomb_pot=True, ante=25)
    assert (hand.to_act.seat, hand.legal()[-1].minimum) == (1, chips(10))


BLINDS = [(SMALL_BLIND, 1, 5), (BIG_BLIND, 2, 10)]


@pytest.mark.parametrize(
    ("posts", "table", "rule"),
    [
        ([(SMALL_BLIND, 1, 5), (BIG_BLIND, 2, 9)], {}, "B10"),
        ([(SMALL_BLIND, 1, 6), (BIG_BLIND, 2, 10)], {}, "B10"),
        ([(SMALL_BLIND, 1, 5)], {}, "B10"),
        ([(SMALL_BLIND, 2, 5), (BIG_BLIND, 3, 10)], {}, "B10"),
        (BLINDS, {"stacks": (500, 500)}, "R2"),
        ([*BLINDS, (STRADDLE, 3, 20)], {}, "R14"),
        (BLINDS, {"bomb_pot": True}, "R30"),
    ],
)
def test_wrong_posts_are_refused(posts, table, rule):
    with pytest.raises(refusals.BadPost) as caught:
        start(*posts, **table)

    assert caught.value.rule == rule


@pytest.mark.parametrize("straddle", [(STRADDLE, 4, 20), (STRADDLE, 3, 30)])
def test_an_unusual_straddle_needs_a_house_rule(straddle):  # R14
    with pytest.raises(refusals.BadPost):
        start(*BLINDS, straddle, straddle=3)

    hand = start(*BLINDS, straddle, straddle=3, house=[rules.FREE_STRADDLES])
    assert hand.current_bet == chips(straddle[2])


@pytest.mark.parametrize("stacks", [(500,) * 11, (500, 0, 500)])
def test_a_hand_needs_two_to_ten_players_with_chips(stacks):  # B5
    with pytest.raises(refusals.BadSeating):
        play(stacks=stacks)


def test_stacks_are_whole_chips():  # R18
    with pytest.raises(refusals.NotWholeChips):
        play(stacks=(500, 502), chip=chips(5))


@pytest.mark.parametrize(
    "names",
    [
        "BB BTN",
        "SB BB BTN",
        "SB BB UTG HJ CO BTN",
        "SB BB UTG UTG+1 UTG+2 MP LJ HJ CO BTN",
    ],
)
def test_positions_are_named_from_the_blinds_to_the_button(names):  # B27
    named = positions(record(stacks=(500,) * len(names.split())))

    assert [named[seat] for seat in sorted(named)] == names.split()


def test_with_a_dead_button_and_small_blind_the_last_seat_is_the_button():  # R24
    seats = [Seat(number, "", 500) for number in (1, 4, 5)]

    assert name_positions(seats, 2, [Post(BIG_BLIND, 4, 10)]) == {4: "BB", 5: "CO", 1: "BTN"}
