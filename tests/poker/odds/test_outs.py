import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from poker.cards.deck import card_names, parse_cards
from poker.cards.ranking import STRAIGHT, category
from poker.engine.variants import (
    LOW,
    OMAHA,
    OMAHA_6,
    OMAHA_HI_LO,
    SHORT_DECK,
    SHORT_DECK_TRIPS_HIGH,
    TEXAS_HOLDEM,
)
from poker.odds.outs import draws, low_draw, winning_cards


def draws_of(hole, board, seen="", variant=TEXAS_HOLDEM):
    found = draws(parse_cards(hole), parse_cards(board), seen=parse_cards(seen), variant=variant)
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


def test_an_omaha_flush_draw_takes_two_of_the_suit_in_the_hand():  # R31
    assert "flush" not in draws_of("AhKcQdJs", "2h5h8h", variant=OMAHA)
    assert len(draws_of("AhKhQhJs", "2h5h8c", variant=OMAHA)["flush"].outs) == 8


def test_a_wrap_has_twenty_outs():
    assert len(draws_of("JcTd7h6s", "9s8d2c", variant=OMAHA)["straight"].outs) == 20


def test_two_pair_on_an_omaha_board_is_not_everybodys():
    found = draws_of("AcKd7h6s", "9s9dQc2h", variant=OMAHA)

    assert len(found["two pair"].outs) == 12
    assert "three of a kind" not in found


def test_short_deck_draws_follow_its_order_and_its_deck():  # R34
    found = draws_of("AhKh", "AsKd7h6h", variant=SHORT_DECK)

    assert [(name, len(draw.outs)) for name, draw in found.items()] == [
        ("flush", 5),
        ("full house", 4),
    ]
    assert found["flush"].chance == Fraction(5, 30)
    assert card_names(draws_of("AhKd", "6s7c8d", variant=SHORT_DECK)["straight"].outs)[0] == "9s"
    assert "straight" not in draws_of("9h9d", "9s8c7dTh", variant=SHORT_DECK_TRIPS_HIGH)


@pytest.mark.parametrize("variant", [TEXAS_HOLDEM, OMAHA, OMAHA_6, SHORT_DECK], ids=repr)
def test_the_chances_of_the_big_hands_equal_a_plain_enumeration(variant):
    shuffler = random.Random(variant.name)
    deck = [card for card in variant.deck if card & 3]
    for _ in range(4):
        cards = tuple(shuffler.sample(deck, variant.hole_cards + 3 + 14))
        hole, board, unseen = cards[17:], cards[:3], cards[3:17]
        seen = tuple(card for card in variant.deck if card not in cards)
        made = Counter(
            category(variant.strength(hole, board + two))
            for two in combinations(unseen, 2)
            if variant.strength(hole, board + two) >> 20 > variant.strength((), board + two) >> 20
        )

        for draw in draws(hole, board, seen=seen, variant=variant):
            if draw.category >= STRAIGHT:
                assert draw.chance == Fraction(made[draw.category], 91)


def test_a_low_draw_counts_the_cards_that_bring_a_third_low_rank():  # R32
    def draw(hole, board):
        return low_draw(parse_cards(hole), parse_cards(board), variant=OMAHA_HI_LO)

    assert (len(draw("As2sKdKc", "4h7dQc").outs), draw("As2sKdKc", "4h7dQcJc").chance) == (
        16,
        Fraction(16, 44),
    )
    assert len(draw("As2s3dKc", "4h7dQc").outs) == 21
    assert draw("As2sKdKc", "4hJdQc").outs == ()
    assert draw("As2sKdKc", "4h7d8c") is draw("As2sKdKc", "9hJdQc") is draw("As2sKdKc", "") is None


def test_the_worse_low_is_told_which_cards_counterfeit_the_better():
    hands = [parse_cards("As2sKdKc"), parse_cards("Ad3dQhQs")]

    outs = winning_cards(hands, parse_cards("5c6h8sJc"), variant=OMAHA_HI_LO, half=LOW)

    assert outs == [(), parse_cards("2h2d2c")]
