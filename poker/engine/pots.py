"""Building pots and dividing them (R15-R17, R29)."""

from collections.abc import Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    """The main pot or a side pot, and the seats that can win it."""

    amount: int
    seats: tuple[int, ...]
    """Who contests it, clockwise from the button."""


class Award(NamedTuple):
    """One pot, or a board's or a half's part of it, and who takes how much."""

    pot: int
    """0 is the main pot."""
    board: int
    amount: int
    seats: tuple[int, ...]
    shares: dict[int, int]
    half: str = ""
    """HIGH or LOW where a low has halved the pot (R32)."""


def uncalled_bet(bets: dict[int, int]) -> tuple[int, int]:
    """Return the seat with the highest bet, and the part of it that nobody matched (R15)."""
    owner = highest = second = 0
    for seat, bet in bets.items():
        if bet > highest:
            owner, highest, second = seat, bet, highest
        elif bet > second:
            second = bet
    return owner, highest - second


def build_pots(
    paid: dict[int, int], live: list[int], *, dead: int = 0, folded: Sequence[int] = ()
) -> list[Pot]:
    """Return the main pot, which takes the dead chips, and then each side pot (R13, R16).

    Chips that nobody still in has matched are left to the last of their owners to have folded.
    """
    pots: list[Pot] = []
    floor = 0
    for level in sorted({paid[seat] for seat in live}):
        amount = dead + _between(paid, floor, level)
        if amount:
            pots.append(Pot(amount, tuple([seat for seat in live if paid[seat] >= level])))
        floor, dead = level, 0
    for seat in reversed(folded):
        if paid[seat] > floor:
            pots.append(Pot(_between(paid, floor, paid[seat]), (seat,)))
            floor = paid[seat]
    return pots


def _between(paid: dict[int, int], floor: int, level: int) -> int:
    """Add up the part of every seat's payment that lies between two levels."""
    return sum(min(each, level) - floor for each in paid.values() if each > floor)


def divide(amount: int, parts: int, *, chip: int) -> list[int]:
    """Divide an amount in whole chips; the first parts get an odd chip each (R17, R29)."""
    each, odd_chips = divmod(amount // chip, parts)
    shares = [(each + 1 if place < odd_chips else each) * chip for place in range(parts)]
    # Only a ruling or an imported hand leaves less than a chip over.
    shares[0] += amount % chip
    return shares


def split_pot(amount: int, winners: Sequence[int], *, chip: int) -> dict[int, int]:
    """Share one pot among winners listed clockwise from the button (R17)."""
    return dict(zip(winners, divide(amount, len(winners), chip=chip), strict=True))
