"""PokerKit replays our PHH of random play to the same stacks, but where the docs say otherwise."""

from collections import Counter
from random import Random

import pytest

from poker.engine.actions import BET, BIG_BLIND, BUTTON_BLIND, MUCK, RAISE, SMALL_BLIND, STRADDLE
from poker.engine.rules import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from poker.engine.variants import LOW, OMAHA, OMAHA_HI_LO, SHORT_DECK, TEXAS_HOLDEM
from tests.poker.engine.test_random_play import play_out, random_table
from tests.poker.formats.support import replayed_by_pokerkit, written

HANDS = 60
GAMES_WITH_A_CODE = [
    (TEXAS_HOLDEM, NO_LIMIT),
    (TEXAS_HOLDEM, FIXED_LIMIT),
    (OMAHA, POT_LIMIT),
    (OMAHA_HI_LO, FIXED_LIMIT),
    (SHORT_DECK, NO_LIMIT),
]


def has_short_blind(told):
    rules, paid = told.rules, Counter({post.kind: post.amount for post in told.posts})
    return not rules.bomb_pot and (
        paid[BIG_BLIND] + paid[BUTTON_BLIND] < rules.big_blind
        or (rules.straddle and paid[STRADDLE] < 2 * rules.big_blind)
        or (rules.betting == POT_LIMIT and paid[SMALL_BLIND] < rules.small_blind)
    )


def has_fixed_limit_all_in(told, hand):
    all_in = {player.seat for player in hand.players if not player.chips}
    wagers = [action for action in told.actions if action.kind in (BET, RAISE)]
    return told.rules.betting == FIXED_LIMIT and any(action.seat in all_in for action in wagers)


def has_unusual_muck(hand):
    players = hand.players
    is_usual = all(each.chips for each in players) and any(each.shown for each in players)
    return any(each.mucked for each in players) and not is_usual


def has_side_pot_without_the_low(hand):
    with_a_low = {award.pot for award in hand.awards() if award.half == LOW}
    return bool(with_a_low) and any(award.pot not in with_a_low for award in hand.awards())


@pytest.mark.parametrize(("variant", "betting"), GAMES_WITH_A_CODE, ids=str)
def test_pokerkit_replays_random_play_to_the_same_stacks(variant, betting):
    chance, compared = Random(f"{variant.name} {betting}"), 0
    for _ in range(HANDS):
        table = random_table(chance, variant, [betting], one_board=True)
        told, hand = play_out(table, chance, never=chance.choice([[], [MUCK]]))
        text, losses = written([told], "phh")
        if (
            losses
            or has_short_blind(told)
            or has_fixed_limit_all_in(told, hand)
            or has_unusual_muck(hand)
            or has_side_pot_without_the_low(hand)
        ):
            continue
        history, state = replayed_by_pokerkit(text)

        splits = [award for award in hand.awards() if award.half or len(award.shares) > 1]
        odd_chips = sum(len(award.shares) for award in splits) * told.rules.chip / 100
        assert state.stacks == pytest.approx(history.finishing_stacks, abs=odd_chips), text
        assert sum(state.stacks) == sum(history.finishing_stacks), text
        compared += 1

    assert compared > HANDS / 5
