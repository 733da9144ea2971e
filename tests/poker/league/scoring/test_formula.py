from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.league.scoring.formula import BadFormula, Inputs, evaluate, substitute

THIRD = Inputs(place=3, players=9, entries=11, buy_in=2050, knockouts=2)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("players - place + 1", "7"),
        ("entries * buy_in", "225.5"),
        ("0.1 + 0.2", "0.3"),
        ("sqrt(players) + log10(1000)", "6"),
        ("min(place, 2) + max(1, knockouts, 0)", "4"),
        ("round(2.5) + round(0.125, 2)", "3.13"),
        ("floor(-0.5) + ceil(0.5) + abs(-4)", "4"),
        ("10 * (place <= 3) + (place == 1)", "10"),
        ("1 < place < 3", "0"),
        ("50 if place == 1 else 100 / (place - 1)", "50"),
        ("place > 1 and not knockouts or 7", "7"),
        ("-7 // 2 + 7 % 4", "-1"),
        ("2 * place^2", "18"),
        (" = SQRT(Players)\n", "3"),
    ],
)
def test_a_formula_is_exact_arithmetic(formula, value):
    assert evaluate(formula, THIRD) == Decimal(value)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("9**9**9", "too large"),
        ("9**99999", "too large"),
        ("1e99", "too large"),
        ("10**10", "too large"),
        ("1/0", "divides by zero"),
        ("1 % 0", "divides by zero"),
        ("0**-1", "divides by zero"),
        ("players/(place-3)", "divides by zero when place is 3 and players is 9"),
        ("sqrt(-1)", "square root of a negative"),
        ("(-8)**0.5", "root of a negative"),
        ("log10(0)", "logarithm of zero"),
        ("round(1, 99999)", "digits"),
        ("prize * 2", "unknown name 'prize'"),
        ("1 if place else prize", "unknown name 'prize'"),
        ("exec(1)", "unknown function 'exec'"),
        ("place.real", "attribute access"),
        ("place.bit_length()", "attribute access"),
        ("().__class__", "attribute access"),
        ("'a' * 9", "cannot contain"),
        ("[1][0]", "cannot contain"),
        ("place\0", "cannot contain"),
        ("1 << 99", "not arithmetic"),
        ("(x for x in place)", "not arithmetic"),
        ("max(*place)", "not arithmetic"),
        ("0x10", "not a number"),
        ("2j", "not a number"),
        ("place * 0,5", "stray comma"),
        ("sqrt(1, 2)", "takes one number"),
        ("place +", "cannot be read at its end"),
        ("", "cannot be read"),
        ("-" * 400 + "1", "nested"),
        ("(" * 240 + "1" + ")" * 240, "cannot be read"),
        ("1+" * 300 + "1", "at most 500 characters"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_bad_formula_is_refused_with_its_cause(formula, cause):
    with pytest.raises(BadFormula, match=cause):
        evaluate(formula, THIRD)


def test_the_arithmetic_shows_each_name_as_its_value():
    assert substitute("sqrt(players)/place+log10(buy_in)", THIRD) == "sqrt(9)/3+log10(20.50)"


TOKENS = "place buy_in 0 9 0.5 99999 ** * / // % - + ( ) , < sqrt( log10( round( max( if else ."


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(TOKENS.split()), max_size=9))
def test_any_text_gives_a_bounded_number_or_a_refusal(tokens):
    try:
        value = evaluate(" ".join(tokens), THIRD)
    except BadFormula:
        return
    assert abs(value) <= 10**9
