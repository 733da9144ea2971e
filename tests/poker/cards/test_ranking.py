import random
from collections import Counter
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

from poker.cards.deck import DECK, card_names, parse_cards
from poker.cards.hand_names import best_five, describe
from poker.cards.ranking import CATEGORIES, category, strength


def test_all_five_card_hands_fall_into_the_known_counts():
    strengths = Counter(map(strength, combinations(DECK, 5)))
    counts = Counter()
    for value, hands in strengths.items():
        counts[CATEGORIES[category(value)]] += hands

    assert len(strengths) == 7462
    assert counts == {
        "high card": 1_302_540,
        "one pair": 1_098_240,
        "two pair": 123_552,
        "three of a kind": 54_912,
        "straight": 10_200,
        "flush": 5_108,
        "full house": 3_744,
        "four of a kind": 624,
        "straight flush": 36,
        "royal flush": 4,
    }


def test_seven_card_hands_are_ordered_as_phevaluator_orders_them():
    rng = random.Random(7)
    # Half the hands come from a short deck, where quads and straight flushes are common.
    hands = [rng.sample(deck, 7) for deck in (DECK, DECK[:20] + DECK[48:]) for _ in range(15_000)]

    pairs = sorted({(strength(hand), -evaluate_cards(*card_names(hand))) for hand in hands})

    ours, theirs = zip(*pairs, strict=True)
    assert len(set(ours)) == len(set(theirs)) == len(pairs)
    assert list(theirs) == sorted(theirs)


@pytest.mark.parametrize(
    ("cards", "name", "five"),
    [
        ("AsKd", "Ace high, king kicker", "AsKd"),
        ("6s6d", "One pair, sixes", "6s6d"),
        ("2c9dJh4sKc7d3h", "King high, jack kicker", "KcJh9d7d4s"),
        ("Ks5dKh5cAc2d2h", "Two pair, kings and fives, ace kicker", "KsKh5d5cAc"),
        ("KsKhQcQd5c5d2h", "Two pair, kings and queens, five kicker", "KsKhQcQd5c"),
        ("7s7h7cAd2c9dJh", "Three of a kind, sevens, ace kicker", "7s7h7cAdJh"),
        ("Ac2d3h4s5cKdKh", "Straight, five high", "5c4s3h2dAc"),
        ("JcQdKhAs2c", "Ace high, king kicker", "AsKhQdJc2c"),
        ("Ad2h9hJh4hKh7h", "Flush, king high", "KhJh9h7h4h"),
        ("3c3d3h8s8c8dAh", "Full house, eights full of threes", "8s8c8d3c3d"),
        ("9c9d9h9sKcKdAh", "Four of a kind, nines, ace kicker", "9c9d9h9sAh"),
        ("5d5c6c7c8c9cTd", "Straight flush, nine high", "9c8c7c6c5c"),
        ("AsKsQsJsTs9s8s", "Royal flush", "AsKsQsJsTs"),
    ],
)
def test_a_hand_has_its_name_and_five_cards(cards, name, five):
    assert describe(parse_cards(cards)) == name
    assert best_five(parse_cards(cards)) == parse_cards(five)
