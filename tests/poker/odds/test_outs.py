from fractions import Fraction

from poker.cards.deck import card_names, parse_cards
from poker.odds.outs import draws, winning_cards


def draws_of(hole, board, seen=""):
    found = draws(parse_cards(hole), parse_cards(board), seen=parse_cards(seen))
    return {draw.name: draw for draw in found}


def test_a_flush_draw_has_nine_outs():
    flush = draws_of("AhKh", "2h7hJcQs")["flush"]

    assert card_names(flush.outs) == ["Qh", "Jh", "Th", "9h", "8h", "6h", "5h", "4h", "3h"]
    assert flush.chance == Fraction(9, 46)


def test_a_card_is_an_out_only_to_the_best_hand_that_it_makes():
    found = draws_of("AhKh", "2h7hJcQs")

    assert list(found) == ["flush", "straight", "one pair"]
    assert card_names(found["straight"].outs) == ["Ts", "Td", "Tc"]


def test_pairing_the_board_is_no_draw():
    assert len(draws_of("AhKd", "2h7s9cQs")["one pair"].outs) == 6


def test_a_backdoor_draw_has_a_chance_but_no_outs():
    flush = draws_of("AhKh", "2h7s9c")["flush"]

    assert (flush.outs, flush.chance) == ((), Fraction(45, 1081))


def test_cards_seen_elsewhere_cannot_come():
    assert draws_of("AhKh", "2h7hJcQs", seen="3h4h")["flush"].chance == Fraction(7, 44)


def test_there_are_no_draws_before_the_flop_or_on_the_river():
    assert draws_of("AhKh", "") == draws_of("AhKh", "2h7hJcQs3d") == {}


def test_the_hand_behind_is_told_which_cards_save_it():
    hands = [parse_cards("AsAh"), parse_cards("KsKh")]

    assert winning_cards(hands, parse_cards("2c7d9hJc")) == [(), parse_cards("KdKc")]
    assert winning_cards(hands, ()) == [(), ()]
