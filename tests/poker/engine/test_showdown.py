import pytest

from poker.cards.deck import parse_cards
from poker.engine import refusals, rules
from poker.engine.actions import BOARD, MUCK, RUN_ONCE, RUN_TWICE, SHOW, WIN, Action
from poker.engine.amounts import chips
from poker.history.notation import parse_action
from tests.poker.play import final_stacks, play


def checked_down(board, *seats):
    checks = ", ".join(f"p{seat} cc" for seat in seats)
    return ", ".join(f"d db {cards}, {checks}" for cards in (board[:6], board[6:8], board[8:]))


def second(cards):
    return Action(BOARD, cards=parse_cards(cards), board=1)


LIMPED_TO_THE_END = "p3 cc, p1 cc, p2 cc, " + checked_down("2c7d9hJs4c", 1, 2, 3)
ALL_IN_ON_THE_TURN = "p2 cc, p1 cc, d db 2c7d9h, p1 cc, p2 cc, d db Js, p1 cbr 95, p2 cc"
HEADS_UP = {"stacks": (105, 105), "cards": "AsAh KsKh"}


def test_an_uncalled_bet_goes_back_and_is_not_won():  # R15
    hand = play("p3 cbr 100, p1 f, p2 f")

    assert hand.awards()[0].shares == {3: chips(25)}
    assert final_stacks(hand) == [495, 490, 515]


def test_an_all_in_player_keeps_the_claim_to_the_main_pot():  # R16
    hand = play(
        "p3 cbr 50, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 100, p2 cc",
        "d db Jc, p1 cc, p2 cc, d db 3d, p1 cc, p2 cc, p1 sm -, p2 sm -, p3 sm -",
        stacks=(500, 500, 50),
        cards="KsKh QsQh AsAh",
    )

    assert [award.shares for award in hand.awards()] == [{3: chips(150)}, {1: chips(200)}]
    assert final_stacks(hand) == [550, 350, 150]


def test_antes_that_a_short_all_in_did_not_match_stay_with_the_last_to_fold():  # R12
    hand = play("p3 f, p1 f", ante=5, stacks=(500, 2, 500))

    assert final_stacks(hand) == [501, 6, 495]


@pytest.mark.parametrize(("chip", "shares"), [(5, (15, 10)), (1, (13, 12))])
def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button(chip, shares):  # R17
    hand = play(
        "p3 cc, p1 f, p2 cc",
        checked_down("AsKsQsJsTs", 2, 3),
        "p2 sm 2c3d, p3 sm 4c5d",
        chip=chips(chip),
    )

    assert hand.awards()[0].shares == {2: chips(shares[0]), 3: chips(shares[1])}


@pytest.mark.parametrize("action", ["d db 2cAs9h", "d db 2c2c9h", "d dh p2 AsQd"])
def test_no_card_comes_twice_and_the_refusal_does_not_name_a_private_one(action):  # R20
    hand = play("p3 f, p1 cc, p2 cc", cards="???? ???? AsAh")

    with pytest.raises(refusals.CardRepeated, match=r"^A card appears twice"):
        hand.apply(parse_action(action))


def test_a_player_shows_the_cards_they_were_dealt():  # R20
    with pytest.raises(refusals.WrongCards):
        play(LIMPED_TO_THE_END, "p1 sm AsKd", cards="AsAh")


@pytest.mark.parametrize("deal", ["d db 2c7d", "d db 2c7d9hJs"])
def test_the_flop_is_three_cards(deal):  # B20
    with pytest.raises(refusals.WrongCards):
        play("p3 cc, p1 cc, p2 cc", deal)


def test_the_last_river_raiser_shows_first_and_earlier_raises_do_not_count():  # R21
    raised_early = "p3 cbr 30, p1 cc, p2 cc, " + checked_down("2c7d9hJs4c", 1, 2, 3)
    assert play(raised_early).to_show.seat == 1

    hand = play(raised_early.removesuffix("p2 cc, p3 cc").rstrip(", "), "p2 cbr 10, p3 cc, p1 cc")
    assert hand.to_show.seat == 2


def test_cards_stay_down_while_the_betting_is_open():  # R21
    with pytest.raises(refusals.BettingOpen):
        play("p3 f, p3 sm AsAh")

    assert play("p3 f, p3 sm AsAh", house=[rules.SHOW_ANY_TIME]).to_act.seat == 1


def test_side_pot_players_show_first():  # R22
    assert play("p3 cbr 200, p1 cc, p2 cc", stacks=(50, 200, 200)).to_show.seat == 3
    assert play("p3 cbr 200, p1 cc, p2 cc, p3 sm AsAh", stacks=(50, 200, 200)).to_show.seat == 2


def test_nobody_mucks_in_a_tournament_all_in():  # R22
    hand = play(ALL_IN_ON_THE_TURN, tournament=True, **HEADS_UP)

    assert [option.kind for option in hand.legal()] == [SHOW]
    with pytest.raises(refusals.MustShow):
        hand.apply(Action(MUCK, 2))
    lenient = play(ALL_IN_ON_THE_TURN, tournament=True, house=[rules.MUCK_ALL_IN], **HEADS_UP)
    assert [option.kind for option in lenient.legal()] == [SHOW, MUCK]


def test_the_last_live_hand_wins_without_showing():  # R23
    hand = play(LIMPED_TO_THE_END, "p1 sm, p2 sm", cards="AsAh KsKh 8c3d")

    assert final_stacks(hand) == [490, 490, 520]


def test_a_shown_hand_is_judged_by_its_cards_whatever_its_owner_does_next():  # R23
    hand = play(LIMPED_TO_THE_END, "p1 sm AsAh, p2 sm KsKh, p1 sm, p3 sm")

    assert final_stacks(hand) == [520, 490, 490]


def test_a_side_pot_that_all_muck_goes_to_the_last_of_them():  # R23
    hand = play(
        "p3 cbr 200, p1 cc, p2 cc, d db 2c7d9h, d db Js, d db 4c, p1 sm AsAh, p3 sm, p2 sm",
        stacks=(50, 200, 200),
    )

    assert final_stacks(hand) == [150, 300, 0]


def test_a_beaten_hand_cannot_win_but_a_tie_can():
    hand = play(LIMPED_TO_THE_END, "p1 sm -", cards="AsKh QsQh AdKd")

    assert hand.can_win(hand.by_seat[3])
    hand.apply(Action(SHOW, 2))
    assert not hand.can_win(hand.by_seat[3])


def test_unknown_cards_wait_for_a_declared_winner_of_each_pot():
    hand = play("p3 cbr 200, p1 cc, p2 cc, d db ??????", Action(WIN, 1), stacks=(50, 200, 200))
    assert not hand.is_over

    hand.apply(Action(WIN, 3, place=1))
    assert final_stacks(hand) == [150, 0, 300]


def test_a_declared_winner_does_not_beat_better_cards_on_the_table():  # R23
    hand = play(LIMPED_TO_THE_END, "p1 sm AsAh, p2 sm KsKh, p3 sm", Action(WIN, 2))

    assert final_stacks(hand) == [520, 490, 490]


def test_running_it_twice_halves_the_pot_and_the_first_board_takes_the_odd_chip():  # R29
    hand = play(
        "p3 cbr 100, p1 f, p2 cc",
        Action(RUN_TWICE, 2),
        Action(RUN_TWICE, 3),
        "d db 2c7d9h, d db Js, d db 4c, p2 sm AsAh, p3 sm KsKh",
        stacks=(100, 100, 100),
        chip=chips(5),
        runs=2,
    )
    assert (hand.is_over, hand.next_board) == (False, 1)

    for cards in ("Kc8d3h", "2s", "9c"):
        hand.apply(second(cards))
    assert final_stacks(hand) == [95, 105, 100]


def test_a_second_run_shares_the_cards_that_were_out():  # R29
    hand = play(ALL_IN_ON_THE_TURN, "d db 4c", second("Kd"), runs=2, **HEADS_UP)

    assert hand.boards == [list(parse_cards(cards)) for cards in ("2c7d9hJs4c", "2c7d9hJsKd")]


@pytest.mark.parametrize(
    ("votes", "table"),
    [
        ([], {}),
        ([], {"runs": 2, "tournament": True}),
        ([Action(RUN_TWICE, 1)], {"runs": 2}),
        ([Action(RUN_TWICE, 1), Action(RUN_ONCE, 2)], {"runs": 2}),
    ],
)
def test_a_second_run_needs_a_cash_table_that_allows_it_and_everyones_consent(votes, table):  # R29
    hand = play(ALL_IN_ON_THE_TURN, *votes, "d db 4c", **HEADS_UP, **table)

    with pytest.raises(refusals.CannotRunAgain):
        hand.apply(second("Kd"))


def test_a_double_board_is_dealt_before_each_round():
    hand = play("d db 2c7d9h", bomb_pot=True, ante=10, boards=2)
    assert (hand.to_act, hand.next_board) == (None, 1)
    with pytest.raises(refusals.WrongCards):
        hand.apply(parse_action("d db Js"))

    hand.apply(second("Kc8d3h"))
    assert hand.to_act.seat == 1
