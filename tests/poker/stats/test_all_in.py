from dataclasses import replace
from fractions import Fraction

import pytest

from poker.audit.settling import audit, public_record
from poker.cards.deck import parse_cards
from poker.engine.actions import BOARD, Action
from poker.history.record import Claim
from poker.stats import count, flags, holdings
from poker.stats.all_in import adjusted_nets, apportion
from tests.poker.stats.counted import FLOP, FOUR, RIVER, TURN, audited

TO_THE_TURN = f"p3 f, p1 cc, p2 cc, {FLOP}, p1 cc, p2 cc, {TURN}"
SHOVED = f"{TO_THE_TURN}, p1 cbr 430, p2 cc"
SHOWS = "p1 sm AsAh, p2 sm KsKh"


def adjusted(*actions, **table):
    told, verdict = audited(*actions, **table)
    results = adjusted_nets(told, verdict)
    assert sum(results.values()) == sum(verdict.payout.nets.values())
    return [results[seat] for seat in sorted(results)]


def qualifies(*actions, **table):
    told, verdict = audited(*actions, **table)
    is_marked = any(each & flags.RUN_OUT for each in count(told, verdict).values())
    assert is_marked == (adjusted_nets(told, verdict) != verdict.payout.nets)
    return is_marked


def test_each_pot_is_shared_among_those_who_contest_it():
    hand = (
        f"p3 cbr 50, p1 cc, p2 cc, {FLOP}, p1 cc, p2 cc, {TURN}, p1 cbr 150, p2 cc, {RIVER}",
        "p1 sm KsKh, p2 sm QsQh, p3 sm AsAh",
    )

    assert adjusted(*hand, stacks=(200, 200, 50)) == [9286, -17857, 8571]


def test_folded_cards_are_treated_as_unseen():
    hand = (SHOVED, RIVER, SHOWS)
    table = {"stacks": (440, 500, 500)}

    assert adjusted(*hand, cards="AsAh KsKh KdKc", **table) == [40000, -40000, 0]
    assert adjusted(*hand, **table) == [40000, -40000, 0]


def test_an_uncalled_bet_is_not_part_of_the_pot():
    hand = (f"{TO_THE_TURN}, p1 cbr 490, p2 cc", RIVER, SHOWS)

    assert adjusted(*hand, stacks=(500, 440, 500)) == [40000, -40000, 0]


def test_the_rake_comes_off_each_share():
    table = {"stacks": (440, 500, 500), "won": {1: 858}, "rake": 22}

    assert adjusted(SHOVED, RIVER, SHOWS, **table) == [37900, -40100, 0]


def test_running_it_twice_changes_the_net_and_not_the_adjusted_result():
    second = Action(BOARD, cards=parse_cards("Kd"), board=1)

    assert adjusted(SHOVED, RIVER, second, SHOWS, stacks=(440, 500, 500), runs=2) == [
        40000,
        -40000,
        0,
    ]


def test_each_of_two_boards_takes_half_and_keeps_its_cards_from_the_other():
    def boards(first, second):
        return f"d db {first}", Action(BOARD, cards=parse_cards(second), board=1)

    hand = (
        *("p2 cc, p1 cc", *boards("2c7d9h", "Kd4c5h"), "p1 cc, p2 cc", *boards("Jc", "Tc")),
        *("p1 cbr 390, p2 cc", *boards("3d", "8d"), SHOWS),
    )

    # The aces take 39 of 40 rivers on the first board, and 2 of 40 on the second.
    assert adjusted(*hand, stacks=(400, 400), boards=2) == [1000, -1000]


def test_an_all_in_before_the_flop_qualifies():
    assert qualifies("p3 f, p1 cbr 500, p2 cc", FLOP, TURN, RIVER, SHOWS)


def test_an_all_in_on_the_river_does_not_qualify():
    assert not qualifies(TO_THE_TURN, "p1 cc, p2 cc", RIVER, "p1 cbr 490, p2 cc", SHOWS)


def test_an_all_in_that_nobody_calls_does_not_qualify():
    assert not qualifies("p3 cbr 500, p1 f, p2 f")


def test_an_all_in_does_not_qualify_if_a_hand_was_known_but_not_shown():
    assert not qualifies(
        SHOVED, RIVER, "p1 sm AsAh, p2 sm", stacks=(440, 500, 500), cards="AsAh KsKh"
    )


def test_an_all_in_does_not_qualify_while_others_can_still_bet():
    checks = f"{FLOP}, p1 cc, p2 cc, {TURN}, p1 cc, p2 cc, {RIVER}, p1 cc, p2 cc"

    assert not qualifies(
        "p3 cbr 50, p1 cc, p2 cc", checks, SHOWS, "p3 sm QsQh", stacks=(99, 99, 50)
    )


@pytest.mark.parametrize(
    ("then", "expected"), [(f"p3 cc, {FLOP}, p2 cbr 100, p3 f", False), (f"p3 f, {FLOP}", True)]
)
def test_a_fold_after_matching_the_all_in_disqualifies_the_hand(then, expected):
    betting = f"p3 cc, p4 f, p1 cbr 50, p2 cc, {then}"

    assert qualifies(betting, TURN, RIVER, SHOWS, stacks=(50, *FOUR[1:])) == expected


def test_a_hand_with_a_cash_out_gives_its_net():
    told, _ = audited(SHOVED, RIVER, SHOWS, stacks=(440, 500, 500))
    told = replace(told, claim=Claim({1: 88000}, 0, outside={1: -5000}))
    verdict = audit(told)

    assert adjusted_nets(told, verdict) == verdict.payout.nets


def test_hundredths_go_to_the_largest_remainders():
    shares = {1: Fraction(1, 6), 2: Fraction(1, 2), 3: Fraction(1, 3)}

    assert apportion(100, shares) == {1: 17, 2: 50, 3: 33}


def test_holdings_name_each_known_hand_and_what_it_had_made_on_leaving():
    betting = f"p3 cc, p4 f, p1 cc, p2 cc, {FLOP}, p1 cbr 10, p2 cc, p3 f, {TURN}"
    hand = (betting, "p1 cc, p2 cc", RIVER, "p1 cc, p2 cc, p1 sm 9s9d, p2 sm")
    told, verdict = audited(*hand, stacks=FOUR, cards="9s9d ???? Ts8h AcKc")

    assert holdings(told) == "99-3----T8o0AKs-"
    assert holdings(public_record(told, verdict)) == "99-3"
