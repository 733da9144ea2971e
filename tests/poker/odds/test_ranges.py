from itertools import combinations

import pytest

from poker.cards.deck import DECK, parse_cards
from poker.odds.ranges import BadRange, grid, parse_range, starting_hand


@pytest.mark.parametrize(("cards", "name"), [("KsAs", "AKs"), ("2c7d", "72o"), ("TsTh", "TT")])
def test_a_starting_hand_is_named_high_card_first(cards, name):
    assert starting_hand(parse_cards(cards)) == name


def test_the_grid_holds_each_starting_hand_once_with_suited_hands_above_the_pairs():
    rows = grid()

    assert sorted(name for row in rows for name in row) == sorted(
        {starting_hand(hole) for hole in combinations(DECK, 2)}
    )
    assert [rows[0][:2], rows[1][:2]] == [["AA", "AKs"], ["AKo", "KK"]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("AKs", "AKs"),
        ("ka", "AKs AKo"),
        ("TT+", "TT JJ QQ KK AA"),
        ("AA+", "AA"),
        ("AJs+", "AJs AQs AKs"),
        ("KQ+", "KQs KQo"),
        ("55-22", "22 33 44 55"),
        ("A2s-A4s", "A2s A3s A4s"),
        ("T9s-87s", "T9s 98s 87s"),
        (" qq+,a10o  72o", "QQ KK AA ATo 72o"),
        ("", ""),
    ],
)
def test_ranges_read_as_players_write_them(text, names):
    assert parse_range(text) == set(names.split())


@pytest.mark.parametrize("text", ["A", "AAs", "AKx", "A1", "AKs-52s", "AKs-AQo", "AA-A2", "\0"])
def test_other_text_is_refused(text):
    with pytest.raises(BadRange):
        parse_range(text)
