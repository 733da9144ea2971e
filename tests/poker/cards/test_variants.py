"""How hands rank in Omaha, hi/lo and short deck (R31, R32, R34)."""

import copy
import random

import pytest

from harness.reference_ranking import COMPARISONS, agrees, by_enumeration
from poker.cards.deck import card_names, parse_cards
from poker.engine.variants import (
    HIGH,
    LOW,
    OMAHA,
    OMAHA_5,
    OMAHA_6,
    OMAHA_HI_LO,
    SHORT_DECK,
    SHORT_DECK_TRIPS_HIGH,
    VARIANTS,
)


@pytest.mark.parametrize(("variant", "half", "reference"), COMPARISONS)
def test_deals_rank_as_they_do_for_a_reference(variant, half, reference):
    assert agrees(variant, half, reference, deals=200)


def test_the_comparison_notices_another_order():
    def by_other_rule(_, *deal):
        return by_enumeration(SHORT_DECK_TRIPS_HIGH, *deal)

    assert not agrees(SHORT_DECK, HIGH, by_other_rule, deals=200)


@pytest.mark.parametrize(
    ("variant", "half", "cards", "name", "five"),
    [
        (OMAHA, HIGH, "AhKcQdJs 2h5h8h9h3c", "Ace high, king kicker", "AhKc9h8h5h"),
        (OMAHA, HIGH, "AhKhQhJh Th2c3d8s8c", "One pair, eights, ace kicker", "8s8cAhKhTh"),
        (OMAHA, HIGH, "Ac2d7h8s KcKdKhKs3c", "Three of a kind, kings, ace kicker", "KcKdKhAc8s"),
        (OMAHA, HIGH, "AcAdAhKs ", "One pair, aces", "AcAd"),
        (OMAHA_6, HIGH, "2h3h9c9dKsKc AhJh7h9s", "Flush, ace high", "AhJh7h3h2h"),
        (OMAHA_HI_LO, LOW, "Ah2hKcKd 3h4h5hQcJd", "5-4-3-2-A low", "5h4h3h2hAh"),
        (OMAHA_HI_LO, LOW, "Ah2d8cKd 2c3h4s9dJd", "8-4-3-2-A low", "8c4s3h2cAh"),
        (OMAHA_HI_LO, LOW, "Ah2dKcKd 2c3h4s9dJd", "No low", ""),
        (SHORT_DECK, HIGH, "Ac6d 7h8s9cKdKh", "Straight, nine high", "9c8s7h6dAc"),
        (SHORT_DECK, HIGH, "Ac6c 7c8c9cTdKc", "Straight flush, nine high", "9c8c7c6cAc"),
        (SHORT_DECK, HIGH, "9d9h 6h7s8c9cTd", "Straight, ten high", "Td9c8c7s6h"),
        (
            SHORT_DECK_TRIPS_HIGH,
            HIGH,
            "9d9h 6h7s8c9cTd",
            "Three of a kind, nines, ten kicker",
            "9c9d9hTd8c",
        ),
    ],
)
def test_a_hand_is_named_with_the_cards_that_play(variant, half, cards, name, five):
    hole, board = map(parse_cards, cards.split(" "))

    assert variant.describe(hole, board, half) == name
    assert "".join(card_names(variant.best_five(hole, board, half))) == five


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_the_five_that_play_make_the_hand(variant):
    chance = random.Random(5)
    for half in variant.halves * 100:
        cards = chance.sample(variant.deck, 5 + variant.hole_cards)
        hole, board = cards[5:], cards[:5]
        five = variant.best_five(hole, board, half)
        own, shared = ([card for card in five if card in part] for part in (hole, board))

        assert variant.strength(own, shared, half) == variant.strength(hole, board, half)


def test_a_deck_serves_so_many_with_its_burns():
    assert [each.most_seats() for each in (OMAHA, OMAHA_5, OMAHA_6)] == [11, 8, 7]
    assert OMAHA_5.most_seats(boards=2) == 7


def test_a_copy_of_a_variant_is_that_variant():
    assert copy.deepcopy(SHORT_DECK_TRIPS_HIGH) is SHORT_DECK_TRIPS_HIGH
