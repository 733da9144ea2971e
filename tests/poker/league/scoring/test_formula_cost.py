import pytest

from poker.league.scoring.formula import BadFormula, Inputs, check_cost, evaluate
from poker.league.scoring.scheme import PRESETS

COSTLY = "+".join(f"place^.{number}" for number in range(11, 49))


def test_a_costly_formula_is_refused_for_a_big_field_and_still_has_its_value():
    with pytest.raises(BadFormula, match="too slow to work out for 1,000 places; it can do 171"):
        check_cost(COSTLY, 1000)

    check_cost(COSTLY, 171)
    assert evaluate(COSTLY, Inputs(1, 1000, 1000, 0, 0)) == 38


@pytest.mark.parametrize("formula", [PRESETS["square_root"].formula, "(players-place+1)^2"])
def test_a_usual_formula_is_cheap_enough_for_any_event_and_any_preview(formula):
    check_cost(formula, 1000)
    check_cost(formula, 8000, varying=["place"])
