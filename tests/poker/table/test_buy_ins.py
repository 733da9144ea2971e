import pytest

from poker.engine.amounts import MAX_AMOUNT
from poker.table.buy_ins import BuyIns, usual_limits


@pytest.mark.parametrize(
    ("stack", "allowed", "offered"),
    [(0, range(200, 1001), 625), (50, range(1, 951), 625), (900, range(1, 101), 100)],
)
def test_a_stack_is_made_up_to_the_most_and_only_an_empty_one_has_a_least(stack, allowed, offered):
    buy_ins = BuyIns(625, least=200, most=1000)

    assert (buy_ins.allowed(stack), buy_ins.offered(stack)) == (allowed, offered)


@pytest.mark.parametrize("stack", [1000, 4000])
def test_a_stack_at_the_most_or_above_buys_nothing(stack):
    assert not BuyIns(625, most=1000).allowed(stack)


def test_without_limits_any_amount_may_be_bought():
    assert BuyIns(625).allowed(4000) == range(1, MAX_AMOUNT + 1)


@pytest.mark.parametrize("usual", [100, 625, MAX_AMOUNT])
def test_the_usual_limits_allow_the_usual_buy_in(usual):
    assert usual in usual_limits(usual, big_blind=10).allowed(0)
