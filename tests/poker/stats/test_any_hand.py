"""Hands played at random, with stacks both deep and short."""

import random

import pytest

from poker.audit.settling import audit
from poker.cards.deck import DECK
from poker.engine.actions import BET, BOARD, RAISE, SHOW, Action
from poker.engine.board import cards_due
from poker.engine.hand import Hand
from poker.engine.rules import BETTING_STRUCTURES
from poker.stats import count
from poker.stats.all_in import adjusted_nets
from poker.stats.options import ask_engine, is_deep
from poker.stats.rates import RATES
from poker.stats.sums import Sums, holdem_digits
from tests.poker.play import record


def random_hand(seed):
    dice = random.Random(seed)
    depth = dice.choice([30, 150, 2000])
    stacks = [dice.randint(depth // 4, depth) for _ in range(dice.randint(2, 7))]
    told = record(stacks=stacks, ante=dice.choice([0, 2]), betting=dice.choice(BETTING_STRUCTURES))
    hand, deck = Hand(told.rules, told.seats, told.button, told.posts), dice.sample(DECK, 52)
    while not hand.is_over:
        if hand.to_act:
            option = dice.choice(hand.legal())
            to = option.minimum if option.kind in (BET, RAISE) else 0
            action = Action(option.kind, hand.to_act.seat, to)
        elif hand.next_board is not None:
            action = Action(
                BOARD, cards=tuple(deck.pop() for _ in range(cards_due(hand.boards[0])))
            )
        else:
            action = Action(SHOW, hand.to_show.seat, cards=(deck.pop(), deck.pop()))
        told.actions.append(hand.apply(action))
    return told, audit(told)


@pytest.fixture(scope="module")
def hands():
    return [random_hand(seed) for seed in range(600)]


def test_the_engine_has_nothing_to_add_about_a_deep_hand(hands):
    deep = [(told, verdict) for told, verdict in hands if is_deep(told, verdict.actions)]

    assert len(deep) > 100
    for told, verdict in deep:
        options = ask_engine(told, verdict.actions)
        assert options.no_raise | options.no_choice | options.all_in == set()


def test_no_share_is_counted_more_often_than_it_had_chances(hands):
    for told, verdict in hands:
        for counters in count(told, verdict).values():
            sums = Sums(holdem_digits(counters, 0, 0, False, False))
            ratios = [sums.ratio(rate) for rate in RATES.values() if rate.is_share]
            assert all(ratio.top <= ratio.bottom for ratio in ratios)


def test_adjusted_results_add_up_to_what_the_nets_do(hands):
    results = [(adjusted_nets(told, verdict), verdict.payout.nets) for told, verdict in hands[:60]]

    assert any(adjusted != nets for adjusted, nets in results)
    assert all(sum(adjusted.values()) == sum(nets.values()) for adjusted, nets in results)
