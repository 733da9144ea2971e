import pytest

from poker.cards.deck import UNKNOWN, parse_cards
from poker.engine.actions import BET_OR_RAISE, BOARD, CHECK_OR_CALL, FOLD, SHOW, WIN
from poker.engine.amounts import chips
from poker.engine.refusals import BettingClosed, NotInHand, OutOfTurn
from poker.engine.rules import POT_LIMIT
from poker.table.scorekeeping import CLOSE_ROUND, Tap, play_tap, shortcuts
from tests.poker.play import final_stacks, play

SIX = (500,) * 6


def told(actions):
    return [f"{action.seat} {action.kind}" for action in actions]


def test_tapping_a_later_player_folds_those_in_between():
    hand = play(stacks=SIX)
    assert told(play_tap(hand, Tap(BET_OR_RAISE, 5, chips(30)))) == ["3 fold", "4 fold", "5 raise"]
    assert told(play_tap(hand, Tap(CLOSE_ROUND))) == ["6 fold", "1 fold", "2 fold"]
    assert hand.is_over


def test_those_in_between_check_where_it_is_free():
    hand = play("p3 cc, p1 cc, p2 cc, d db 2c7d9h")
    assert told(play_tap(hand, Tap(BET_OR_RAISE, 3, size="pot"))) == ["1 check", "2 check", "3 bet"]
    assert hand.current_bet == chips(30)


def test_board_cards_close_the_round():
    hand = play("p3 cc, p1 cc")
    assert told(play_tap(hand, Tap(BOARD, cards=parse_cards("2c7d9h")))) == ["2 check", "0 board"]


def test_play_without_board_cards_deals_unknown_ones():
    hand = play("p3 cc, p1 cc, p2 cc")
    assert told(play_tap(hand, Tap(CHECK_OR_CALL))) == ["0 board", "1 check"]
    assert hand.boards == [[UNKNOWN] * 3]


def test_a_ruling_is_out_of_turn_and_implies_nothing():
    hand = play(stacks=SIX)
    (action,) = play_tap(hand, Tap(FOLD, 6, ruling=True))
    assert action.ruling
    assert hand.to_act.seat == 3


def test_a_seat_whose_turn_cannot_come_is_refused():
    with pytest.raises(NotInHand):
        play_tap(play("p3 f"), Tap(CHECK_OR_CALL, 3))
    with pytest.raises(OutOfTurn):
        play_tap(play("p3 cc, p1 cc"), Tap(CHECK_OR_CALL, 3))
    with pytest.raises(BettingClosed):
        play_tap(play("p3 f, p1 f"), Tap(CHECK_OR_CALL))


def test_declared_winners_take_the_pots_they_are_in():
    hand = play("p3 cbr 500, p1 cc, p2 cc", stacks=(100, 500, 500))
    play_tap(hand, Tap(WIN, places=[[1], [2, 3]]))
    assert final_stacks(hand) == [300, 400, 400]


def test_a_show_is_by_whoever_is_next_and_checks_the_river_through():
    hand = play("p3 f, p1 cc, p2 cc")
    for cards in ("2c7d9h", "Jc", "3d"):
        play_tap(hand, Tap(BOARD, cards=parse_cards(cards)))
    assert told(play_tap(hand, Tap(SHOW, cards=parse_cards("AsAh"))))[-1] == "1 show"


@pytest.mark.parametrize(
    ("table", "totals"),
    [
        ({"chip": chips(5)}, [20, 20, 35, 500]),
        ({}, [20, 22, 35, 500]),
        ({"betting": POT_LIMIT}, [20, 22, 35, 35]),
        ({"stacks": (500, 500, 15)}, [15, 15, 15, 15]),
        ({"stacks": (500, 500, 10)}, []),
    ],
)
def test_shortcuts_are_legal_totals_in_whole_chips(table, totals):
    hand = play(**table)
    assert list(shortcuts(hand, hand.to_act).values()) == [chips(total) for total in totals]
