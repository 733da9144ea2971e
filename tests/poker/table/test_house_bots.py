from random import Random

import pytest

from poker.cards.deck import DECK
from poker.engine.variants import VARIANTS
from poker.table.dealing import deal_hole_cards, deck_for, play_on
from poker.table.house_bots import house_bot_action
from tests.poker.play import play


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_house_bots_fold_call_and_raise_legally_in_every_variant(variant):
    chance, kinds, is_short = Random(1), set(), variant.name == "short-deck"
    posts = {"blinds": (0, 10), "ante": 10, "button_blind": True} if is_short else {}

    for _ in range(20):
        hand = play(stacks=[1000] * 6, variant=variant, betting="pot-limit", **posts)
        deck = deck_for(variant, tuple(chance.sample(DECK, len(DECK))))
        deal_hole_cards(hand, deck)
        while hand.to_act:
            kinds.add(hand.apply(house_bot_action(hand, hand.to_act, chance)).kind)
            play_on(hand, deck)
        assert hand.is_over

    assert kinds == {"fold", "check", "call", "bet", "raise"}
