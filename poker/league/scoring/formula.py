"""A club's own points formula: parsed once, never given to eval, worked in bounded decimals."""

import ast
import decimal
import operator
import re
from collections.abc import Callable, Collection
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from poker.engine.amounts import format_amount
from poker.league.scoring.errors import LeagueError

MAX_LENGTH: Final = 500
MAX_DEPTH: Final = 60
MAX_EXPONENT: Final = 100_000
MAX_POINTS: Final = 10**9
MAX_STEPS: Final = 800_000
"""The most arithmetic that one table of points may take, which is under a second's worth."""

_CONTEXT: Final = decimal.Context(prec=28, Emax=24, Emin=-99)
_STRANGE: Final = re.compile(r"[^a-z0-9_+\-*/%(),.<>=! ]")
_NUMBER: Final = re.compile(r"(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
_NAME: Final = re.compile(r"[a-z_][a-z0-9_]*")
_SPELLINGS: Final = str.maketrans({"^": "**", "\u00d7": "*", "\u00f7": "/", "\u2212": "-"})

# The steps that each takes, where an addition takes one.
_SLOW_STEPS: Final = {"sqrt": 10, "whole power": 10, "power": 120, "ln": 100, "log10": 100}


class Inputs(NamedTuple):
    """The names that a formula may use. `buy_in` is in hundredths."""

    place: int
    players: int
    entries: int
    buy_in: int
    knockouts: int

    def written(self, name: str) -> str:
        """Return the named input as it would be written in a formula."""
        return format_amount(self.buy_in) if name == "buy_in" else str(getattr(self, name))


_Term = Callable[[Inputs], Decimal]


class BadFormula(LeagueError):
    def __init__(self, message: str) -> None:
        super().__init__("bad_formula", message, field="formula")


class _Undefined(Exception):
    """The formula has no value for these inputs. The message follows "The formula"."""


def _divide(left: Decimal, right: Decimal) -> Decimal:
    if not right:
        raise _Undefined("divides by zero")
    return left / right


def _floor(number: Decimal) -> Decimal:
    return number.to_integral_value(ROUND_FLOOR)


@lru_cache(maxsize=1024)
def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if abs(exponent) > MAX_EXPONENT:
        raise _Undefined(f"raises to a power that is too large (above {MAX_EXPONENT:,})")
    if base < 0 and exponent != _floor(exponent):
        raise _Undefined("takes a root of a negative number")
    if not base and exponent < 0:
        raise _Undefined("divides by zero")
    return base**exponent if exponent else Decimal(1)


@lru_cache(maxsize=1024)
def _sqrt(number: Decimal) -> Decimal:
    if number < 0:
        raise _Undefined("takes the square root of a negative number")
    return number.sqrt()


def _positive(number: Decimal) -> Decimal:
    if number <= 0:
        raise _Undefined("takes the logarithm of zero or less")
    return number


def _round(number: Decimal, digits: Decimal = Decimal(0)) -> Decimal:
    """Round halves away from zero, as a spreadsheet does."""
    if digits != _floor(digits) or abs(digits) > 10:
        raise _Undefined("rounds to a number of digits that is not a whole one from -10 to 10")
    return number.scaleb(digits).to_integral_value(ROUND_HALF_UP).scaleb(-digits)


_OPERATORS: Final[dict[type, Callable[[Decimal, Decimal], Decimal]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.FloorDiv: lambda left, right: _floor(_divide(left, right)),
    ast.Mod: lambda left, right: left - right * _floor(_divide(left, right)),
    ast.Pow: _power,
}
_SIGNS: Final[dict[type, Callable[[Decimal], Decimal]]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: lambda number: Decimal(not number),
}
_COMPARISONS: Final[dict[type, Callable[[Decimal, Decimal], bool]]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
# Each function with the least and the most arguments that it takes.
_FUNCTIONS: Final[dict[str, tuple[Callable[..., Decimal], int, int]]] = {
    "sqrt": (_sqrt, 1, 1),
    "log10": (lru_cache(1024)(lambda number: _positive(number).log10()), 1, 1),
    "ln": (lru_cache(1024)(lambda number: _positive(number).ln()), 1, 1),
    "min": (min, 2, 20),
    "max": (max, 2, 20),
    "round": (_round, 1, 2),
    "floor": (_floor, 1, 1),
    "ceil": (lambda number: number.to_integral_value(ROUND_CEILING), 1, 1),
    "abs": (abs, 1, 1),
}


def _variable(name: str) -> _Term:
    if name not in Inputs._fields:
        known = ", ".join(Inputs._fields)
        raise BadFormula(f"The formula uses the unknown name {name!r}. It may use {known}.")
    return lambda inputs: Decimal(inputs.written(name))


def _number(written: str) -> _Term:
    if not _NUMBER.fullmatch(written):
        raise BadFormula(f"{written!r} in the formula is not a number such as 10 or 0.25.")
    number = Decimal(written)
    return lambda inputs: +number


def _call(name: str, arguments: list[_Term]) -> _Term:
    if name not in _FUNCTIONS:
        known = ", ".join(_FUNCTIONS)
        raise BadFormula(f"The formula uses the unknown function {name!r}. It may use {known}.")
    function, least, most = _FUNCTIONS[name]
    if not least <= len(arguments) <= most:
        takes = "one number" if most == 1 else f"{least} to {most} numbers"
        raise BadFormula(f"{name} takes {takes}, not {len(arguments)}.")
    return lambda inputs: function(*(argument(inputs) for argument in arguments))


def _comparison(signs: list[ast.cmpop], terms: list[_Term]) -> _Term:
    def compare(inputs: Inputs) -> Decimal:
        values = [term(inputs) for term in terms]
        pairs = zip(signs, values, values[1:], strict=False)
        return Decimal(all(_COMPARISONS[type(sign)](left, right) for sign, left, right in pairs))

    return compare


def _first_that_is(truth: bool, terms: list[_Term]) -> _Term:
    """Build `or`, which stops at the first true term, or `and`, at the first false one."""

    def choose(inputs: Inputs) -> Decimal:
        for term in terms:
            if bool(value := term(inputs)) == truth:
                break
        return value

    return choose


def _build(node: ast.expr, text: str, depth: int = 0) -> _Term:
    """Turn a node of the formula's syntax tree into a function, or raise BadFormula."""
    if depth > MAX_DEPTH:
        raise BadFormula(f"The formula is nested more than {MAX_DEPTH} deep.")

    def parts(*nodes: ast.expr) -> list[_Term]:
        return [_build(part, text, depth + 1) for part in nodes]

    written = text[node.col_offset : node.end_col_offset]
    match node:
        case ast.Constant():
            return _number(written)
        case ast.Name(id=name):
            return _variable(name)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            combine = _OPERATORS[type(node.op)]
            left, right = parts(node.left, node.right)
            return lambda inputs: combine(left(inputs), right(inputs))
        case ast.UnaryOp() if type(node.op) in _SIGNS:
            sign, (operand,) = _SIGNS[type(node.op)], parts(node.operand)
            return lambda inputs: sign(operand(inputs))
        case ast.Compare() if all(type(sign) in _COMPARISONS for sign in node.ops):
            return _comparison(node.ops, parts(node.left, *node.comparators))
        case ast.BoolOp():
            return _first_that_is(isinstance(node.op, ast.Or), parts(*node.values))
        case ast.IfExp():
            test, then, otherwise = parts(node.test, node.body, node.orelse)
            return lambda inputs: then(inputs) if test(inputs) else otherwise(inputs)
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            return _call(name, parts(*node.args))
        case ast.Attribute() | ast.Call(func=ast.Attribute()):
            raise BadFormula(f"A formula cannot use attribute access, as in {written!r}.")
        case ast.Tuple():
            raise BadFormula("The formula has a stray comma. Write decimals with a point: 0.25.")
    raise BadFormula(f"{written!r} is not arithmetic that a formula may use.")


def _tidy(formula: str) -> str:
    if len(formula) > MAX_LENGTH:
        raise BadFormula(f"A formula is at most {MAX_LENGTH} characters long.")
    text = " ".join(formula.lower().translate(_SPELLINGS).split()).removeprefix("=").strip()
    if strange := _STRANGE.search(text):
        raise BadFormula(f"A formula cannot contain {strange[0]!r}.")
    return text


@lru_cache(maxsize=256)
def _parse(formula: str) -> _Term:
    text = _tidy(formula)
    try:
        return _build(ast.parse(text, mode="eval").body, text)
    except SyntaxError as error:
        near = text[max((error.offset or 0) - 1, 0) :][:20] if error.offset else ""
        where = f"at {near!r}" if near else "at its end"
        raise BadFormula(f"The formula cannot be read {where}.") from None


def _steps(node: ast.expr, varying: Collection[str]) -> int:
    """Return what one node costs for each place. Slow results that stay the same are cached."""
    match node:
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int())):
            kind = "whole power"
        case ast.BinOp(op=ast.Pow()):
            kind = "power"
        case ast.Call(func=ast.Name(id=name)):
            kind = name
        case _:
            return 1
    varies = any(isinstance(part, ast.Name) and part.id in varying for part in ast.walk(node))
    return _SLOW_STEPS.get(kind, 1) if varies else 1


def check_cost(
    formula: str, places: int, varying: Collection[str] = ("place", "buy_in", "knockouts")
) -> None:
    """Raise BadFormula if the formula is too slow to work out for so many places.

    `varying` names the inputs that differ from place to place. `evaluate` has no such limit, so
    that a stored formula always gives its result.
    """
    _parse(formula)
    nodes = ast.walk(ast.parse(_tidy(formula), mode="eval"))
    most = MAX_STEPS // sum(_steps(node, varying) for node in nodes if isinstance(node, ast.expr))
    if places > most:
        raise BadFormula(
            f"The formula is too slow to work out for {places:,} places; it can do {most:,}. "
            "Use fewer powers and logarithms."
        )


@lru_cache(maxsize=65_536)
def evaluate(formula: str, inputs: Inputs) -> Decimal:
    """Return the formula's value, or raise BadFormula with what went wrong for which inputs."""
    term = _parse(formula)
    try:
        with decimal.localcontext(_CONTEXT):
            value = term(inputs)
        if abs(value) <= MAX_POINTS:
            return value
        fault = f"gives too large a number (more than {MAX_POINTS:,} points)"
    except _Undefined as error:
        fault = str(error)
    except decimal.DecimalException:
        fault = "reaches too large a number"
    used = [name for name in Inputs._fields if name in _NAME.findall(formula.lower())]
    when = " and ".join(f"{name} is {inputs.written(name)}" for name in used)
    raise BadFormula(f"The formula {fault}{' when ' if when else ''}{when}.")


def substitute(formula: str, inputs: Inputs) -> str:
    """Return the formula with each name replaced by its value, to show the arithmetic."""
    return _NAME.sub(
        lambda name: inputs.written(name[0]) if name[0] in Inputs._fields else name[0],
        formula.lower(),
    )
