"""Omaha, hi/lo and short deck come back from every format, which uses its own words for them."""

import json
from dataclasses import replace
from random import Random

import pytest

from poker import formats
from poker.audit.settling import audit
from poker.cards.deck import parse_cards
from poker.engine import variants
from poker.engine.actions import ANTE, MUCK, TABLE_ANTE, WIN, WIN_LOW, WINS, Action
from poker.engine.rules import FIXED_LIMIT, POT_LIMIT
from tests.poker.engine.test_random_play import GAMES, play_at_random
from tests.poker.formats.samples import HI_LO, SHORT_DECK
from tests.poker.formats.support import essence, read, written
from tests.poker.formats.test_writing import DATED
from tests.poker.play import record

each_variant = pytest.mark.parametrize("variant", GAMES[1:], ids=str)
TO_SHOWDOWN = "p3 cbr 500, p1 f, p2 cc, d db 2c7d8h, d db Jc, d db 3d"


def messages(hand, to):
    return " ".join(loss.message for loss in written([replace(hand, source=DATED)], to)[1])


@each_variant
def test_random_hands_come_back_from_every_format(variant):
    chance = Random(variant.name)
    hands = [play_at_random(chance, variant=variant)[0] for _ in range(20)]
    # PokerStars text cannot tell a big blind's ante from the others.
    hands = [hand for hand in hands if not {ANTE, TABLE_ANTE} <= {p.kind for p in hand.posts}]
    essences = [essence(hand) for hand in hands]

    for to in formats.WRITERS:
        assert [essence(again) for again in read(written(hands, to)[0])] == essences, to


@pytest.mark.parametrize("to", formats.WRITERS)
def test_a_declared_low_comes_back(to):
    wins = [Action(WIN_LOW, 2), Action(WIN_LOW, 3), Action(WIN, 3)]
    hand = record(TO_SHOWDOWN, *wins, variant=variants.OMAHA_HI_LO)
    [again] = read(written([hand], to)[0])

    assert audit(hand).payout.won == {2: 25100, 3: 75400}
    assert essence(again) == essence(hand)
    if to != "pokerstars":  # which has only the sums
        assert [action for action in again.actions if action.kind in WINS] == wins


@pytest.mark.parametrize("to", formats.WRITERS)
def test_cards_shown_in_part_and_then_mucked_come_back(to):
    hand = record(TO_SHOWDOWN, "p3 sm AsAhKsKh, p2 sm QsQh, p2 sm", variant=variants.OMAHA)
    [again] = read(written([hand], to)[0])

    assert essence(again) == essence(hand)
    assert Action(MUCK, 2) in again.actions


def test_hole_cards_known_in_part_are_kept_or_reported():
    hand = record("p3 f, p1 f", cards="AsAh??????", variant=variants.OMAHA_5)
    copies = {to: read(written([hand], to)[0])[0] for to in formats.WRITERS}

    assert {audit(copy).status for copy in copies.values()} == {"ok"}
    assert (
        copies["phh"].hole_cards() == copies["ohh"].hole_cards() == {1: parse_cards("AsAh??????")}
    )
    assert "only in part" in messages(hand, "pokerstars")


def test_pokerstars_text_names_both_halves_and_pays_the_high_first():
    lines = written(read(HI_LO), "pokerstars")[0].splitlines()

    assert " Omaha Hi/Lo No Limit (5/10) " in lines[0]
    assert lines[lines.index("*** SHOW DOWN ***") + 1 : lines.index("*** SUMMARY ***")] == [
        "Ann: shows [As 3h Kh Ks] (HI: flush, king high; LO: 7,4,3,2,A)",
        "Cy: shows [Ah 3d Qs Qc] (HI: one pair, queens, king kicker; LO: 7,4,3,2,A)",
        "Ann collected 503 from pot",
        "Cy collected 251 from pot",
        "Ann collected 251 from pot",
    ]


def test_pokerstars_text_says_when_there_is_no_low():
    hand = record(TO_SHOWDOWN, "p3 sm AsAhKsKh, p2 sm QsQhTsTh", variant=variants.OMAHA_HI_LO)

    assert "from pot\nNo low hand qualified\n" in written([hand], "pokerstars")[0]


def test_each_format_has_its_own_words_for_a_button_blind():
    text, phh, ohh = (written(read(SHORT_DECK), to)[0] for to in ("pokerstars", "phh", "ohh"))
    hand = json.loads(ohh)["ohh"]

    assert " 6+ Hold'em No Limit (Button Blind 10 - Ante 10 ) " in text
    assert "Ann: posts button blind 10\n" in text
    assert "variant = 'NS'\n" in phh
    assert "blinds_or_straddles = [0, 0, 10]\n" in phh
    assert "_posts" not in phh
    assert (hand["small_blind_amount"], hand["rounds"][0]["actions"][3]["action"]) == (0, "Post BB")


@pytest.mark.parametrize(
    ("variant", "betting", "code", "words"),
    [
        (variants.OMAHA, POT_LIMIT, "PO", ""),
        (variants.OMAHA_HI_LO, FIXED_LIMIT, "FO/8", ""),
        (variants.OMAHA, FIXED_LIMIT, "PO", "That the game is fixed-limit"),
        (variants.OMAHA_HI_LO, POT_LIMIT, "FO/8", "That the game is pot-limit"),
        (variants.OMAHA_6, POT_LIMIT, "PO", "no code for 6 Card Omaha"),
        (variants.SHORT_DECK_TRIPS_HIGH, POT_LIMIT, "NS", "three of a kind beats a straight"),
    ],
)
def test_phh_reports_a_game_that_has_no_code(variant, betting, code, words):
    hand = record("p3 f, p1 f", variant=variant, betting=betting)
    text, reported = written([hand], "phh")[0], messages(hand, "phh")

    assert text.startswith(f"variant = '{code}'\n")
    assert words in reported if words else not reported
    assert read(text)[0].rules == hand.rules


def test_ohh_does_not_pass_short_deck_off_as_holdem():
    [hand] = read(SHORT_DECK)

    assert json.loads(written([hand], "ohh")[0])["ohh"]["game_type"] == "ShortDeck"
    assert "no short deck" in messages(hand, "ohh")
