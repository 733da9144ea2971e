"""A club's chip set, and how a starting stack is counted out of it (B7)."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from math import gcd
from typing import Final, NamedTuple

from poker.engine.amounts import WHOLE, format_grouped
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.structure import can_pay, check_chip_values

BOOKLET_STACK: Final = 625 * WHOLE
_BOOKLET_COUNTS: Final = {5 * WHOLE: 20, 10 * WHOLE: 15, 25 * WHOLE: 15}
_MAX_TRIES: Final = 5000


class Chip(NamedTuple):
    """One colour of a set, or of what a player or the bank holds."""

    colour: str
    value: int
    quantity: int | None = None
    """How many there are; None if nobody counted, which is taken to be enough."""


def starting_chips(
    stack: int, chip_set: Sequence[Chip], players: int, *, in_play: Collection[int] = ()
) -> list[Chip]:
    """Return the chips that each player gets, smallest first, or raise LeagueError.

    `in_play` is a structure's `chips`: if there are any, no other values are handed out.
    """
    chips = [chip for chip in usable(chip_set) if not in_play or chip.value in in_play]
    if stack < 0 or not chips or not can_pay(stack, [chip.value for chip in chips]):
        message = f"The chips in play cannot make a stack of {format_grouped(stack)}."
        raise LeagueError("cannot_pay", message, field="stack")
    counted = count_out(stack, chips, players)
    if counted is None:
        message = (
            f"The set cannot give {format_grouped(stack)} each to a field of {players}: "
            f"{_shortage(stack, chips, players)}."
        )
        raise LeagueError("too_few_chips", message, field="chip_set")
    return counted


def usable(chip_set: Sequence[Chip]) -> list[Chip]:
    """Return the colours of which there are any, smallest first, or raise LeagueError."""
    chips = [chip for chip in chip_set if chip.quantity is None or chip.quantity > 0]
    if not chips:
        raise LeagueError("too_few_chips", "The set has no chips.", field="chip_set")
    check_chip_values([chip.value for chip in chips])
    return sorted(chips, key=lambda chip: chip.value)


def worth(chips: Sequence[Chip]) -> int | None:
    """Return what some chips add up to, or None if any colour is uncounted."""
    if any(chip.quantity is None for chip in chips):
        return None
    return sum(chip.value * (chip.quantity or 0) for chip in chips)


def is_booklet_set(chips: Sequence[Chip]) -> bool:
    """Say whether the three smallest of these sorted chips have the values of B7."""
    return [chip.value for chip in chips[:3]] == list(_BOOKLET_COUNTS)


def count_out(stack: int, chips: Sequence[Chip], players: int) -> list[Chip] | None:
    """Return a handy stack from one player's share of these sorted chips, or None.

    The search tries the handiest numbers first, and gives up after `_MAX_TRIES` of them.
    """
    shares = [
        stack // chip.value if chip.quantity is None else chip.quantity // max(players, 1)
        for chip in chips
    ]
    values = [chip.value for chip in chips]
    is_booklet = stack == BOOKLET_STACK and is_booklet_set(chips)
    tries = iter(range(_MAX_TRIES))
    dead_ends = set()

    def search(at: int, left: int) -> list[int] | None:
        if at == len(chips):
            return []
        if (at, left) in dead_ends or left % gcd(*values[at:]):
            return None
        value = values[at]
        larger = sum(share * values[up] for up, share in enumerate(shares) if up > at)
        fewest, most = max(0, -((larger - left) // value)), min(shares[at], left // value)
        wanted = _BOOKLET_COUNTS.get(value, 0) if is_booklet else _handy(values[at:], left, stack)
        for number in _nearest_first(wanted, fewest, most):
            if next(tries, None) is None:
                break
            if (rest := search(at + 1, left - number * value)) is not None:
                return [number, *rest]
        dead_ends.add((at, left))
        return None

    numbers = search(0, stack)
    if numbers is None:
        return None
    return [chip._replace(quantity=n) for chip, n in zip(chips, numbers, strict=True) if n]


def _handy(values: Sequence[int], left: int, stack: int) -> int:
    """Return how many of the first of these values a player would like."""
    value = values[0]
    # A chip worth more than a quarter of the stack would have to be changed at once.
    if len(values) == 1 or values[1] * 4 > stack:
        return left // value
    return min(10 if values[1] >= 3 * value or left == stack else 5, left // value // 2)


def _nearest_first(wanted: int, fewest: int, most: int) -> Iterator[int]:
    if fewest <= most:
        start = min(max(wanted, fewest), most)
        for pair in zip_longest(range(start, fewest - 1, -1), range(start + 1, most + 1)):
            yield from (number for number in pair if number is not None)


def _shortage(stack: int, chips: Sequence[Chip], players: int) -> str:
    total = worth(chips)
    if total is not None and total < stack * players:
        return f"it is {format_grouped(stack * players - total)} short"
    return "equal shares of its colours do not add up to that"
