import random
from fractions import Fraction

import pytest

from harness.reference_equity import endings_of, enumerate_in_python, enumerate_with_phevaluator
from poker.cards.deck import DECK, UNKNOWN, parse_cards
from poker.engine.variants import OMAHA, OMAHA_HI_LO, SHORT_DECK, SHORT_DECK_TRIPS_HIGH, VARIANTS
from poker.odds.equity import ImpossibleDeal, equities, pot_shares


def hands(text):
    return [parse_cards(hand) for hand in text.split()]


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_equities_after_the_flop_equal_a_plain_enumeration(players, board_size):
    shuffler = random.Random(players * 10 + board_size)
    two_suits = [card for card in DECK if card & 2]
    for deck in (DECK, DECK, two_suits):
        cards = shuffler.sample(deck, 2 * players + board_size)
        board = tuple(cards[:board_size])
        held = [tuple(cards[at : at + 2]) for at in range(board_size, len(cards), 2)]

        assert equities(held, board) == enumerate_with_phevaluator(held, board)


@pytest.mark.parametrize(
    "text",
    [
        "AsKs QhQd",
        "AsAh AdAc",
        "5s4s AsKh 7s7d",
        "AsKs QsJs 2h2d 9c8c Ad5d 7h6h",
        "AsKs QhQd JcTc 9d9h 8s7s 6c5c 4h4d 3s2s AhKd QcJd",
    ],
)
def test_preflop_equities_equal_a_plain_enumeration_of_a_thinned_deck(text):
    held = hands(text)
    stub = [card for card in DECK if all(card not in hand for hand in held)]
    dead = tuple(random.Random(text).sample(stub, len(stub) - 18))

    assert equities(held, dead=dead) == enumerate_with_phevaluator(held, dead=dead)


def test_preflop_equity_over_the_whole_deck_equals_a_plain_enumeration():
    held = hands("AsKs QhQd JcTc 9d9h 8s7s 6c5c 4h4d 3s2s AhKd QcJd")

    assert equities(held) == enumerate_with_phevaluator(held)


def test_equal_hands_have_equal_equities():
    assert equities(hands("AsKh AdKc")) == [Fraction(1, 2)] * 2


def test_each_pot_compares_only_those_who_contest_it():
    shares = pot_shares(hands("AsAh KsKh QsQh"), parse_cards("2c7d9hJc"), [[0, 1, 2], [1, 2], [2]])

    assert [[share * 42 for share in pot] for pot in shares] == [
        [38, 2, 2],
        [0, 40, 2],
        [0, 0, 42],
    ]


@pytest.mark.parametrize(
    ("held", "board"),
    [
        (hands("AsAh AsKh"), ()),
        (hands("AsAh KsKh"), parse_cards("As2c3c")),
        ([(UNKNOWN, 0), (1, 2)], ()),
        (hands("As KsKh"), ()),
        (hands("AsAh KsKh"), parse_cards("2c3c4c5c6c7c")),
    ],
)
def test_an_impossible_deal_is_refused(held, board):
    with pytest.raises(ImpossibleDeal):
        equities(held, board)


@pytest.mark.parametrize("variant", [*VARIANTS.values(), SHORT_DECK_TRIPS_HIGH], ids=repr)
@pytest.mark.parametrize(("board_size", "left"), [(0, 8), (3, 9), (4, 12), (5, 0)])
def test_every_variant_equals_a_plain_enumeration(variant, board_size, left):
    shuffler = random.Random(f"{variant}{board_size}")
    size = variant.hole_cards
    two_suits = [card for card in variant.deck if card & 2]
    low_cards = variant.deck[:24] + variant.deck[-4:]
    for deck, players in ((variant.deck, 5), (two_suits, 2), (low_cards, 3)):
        cards = shuffler.sample(deck, min(len(deck), size * players + board_size + left))
        held = [tuple(cards[at * size : (at + 1) * size]) for at in range(players)]
        board = tuple(cards[size * players :][:board_size])
        dead = tuple(card for card in variant.deck if card not in cards)
        boards = [board + ending for ending in endings_of(held, board, variant, dead=dead)]

        assert equities(held, board, dead=dead, variant=variant) == enumerate_in_python(
            held, boards, variant
        )


def test_one_heart_in_the_hand_is_no_flush():  # R31
    held, board = hands("AhKcQdJs 9c9d4s4c"), parse_cards("2h5h8h9h3c")

    assert equities(held, board, variant=OMAHA) == [0, 1]


def test_a_shared_low_is_a_quarter_of_the_pot_and_a_side_pot_has_its_own():  # R32
    held, board = hands("As2sKdKc Ad2dQhJh 9c9dTsTh"), parse_cards("3c4h8sKsQd")

    shares = pot_shares(held, board, [[0, 1, 2], [1, 2]], variant=OMAHA_HI_LO)

    assert shares == [[Fraction(3, 4), Fraction(1, 4), 0], [0, 1, 0]]


@pytest.mark.parametrize(("held", "variant"), [("AsAh KsKh", OMAHA), ("As5h KsKh", SHORT_DECK)])
def test_cards_that_the_variant_does_not_deal_are_refused(held, variant):
    with pytest.raises(ImpossibleDeal):
        equities(hands(held), variant=variant)
