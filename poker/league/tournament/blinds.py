"""The round blinds that some chips can pay, and an even climb through them."""

from collections.abc import Sequence
from math import log
from typing import Final

from poker.league.tournament.structure import can_pay

_ROUND: Final = (100, 150, 200, 250, 300, 400, 500, 600, 750, 800)
_USUAL_CHIPS: Final = ("1", "2", "25", "5")


def round_amounts(chips: Sequence[int], most: int) -> list[int]:
    """Return the round amounts up to `most` that these sorted chip values can pay, rising.

    For unusual chips, such as 3 and 7, they are round numbers of the smallest.
    """
    unit = 1 if _are_usual(chips) else chips[0]
    scaled = (number * 10**power for power in range(len(str(most))) for number in _ROUND)
    amounts = (number // 100 * unit for number in scaled if number % 100 == 0)
    return [amount for amount in amounts if 0 < amount <= most and can_pay(amount, chips)]


def small_blinds(chips: Sequence[int], most: int) -> list[int]:
    """Return the small blinds worth playing up to `most`, rising.

    From twice a chip's value on they need no smaller chip, so that those can be coloured up.
    """
    blinds: list[int] = []
    for amount in round_amounts(chips, most):
        smallest = max((value for value in chips if 2 * value <= amount), default=chips[0])
        is_tidy = not _are_usual(chips) or can_pay(amount, chips[chips.index(smallest) :])
        # A rise of under a tenth, as from 75 to 80, is no new level.
        if is_tidy and (not blinds or amount * 10 >= blinds[-1] * 11):
            blinds.append(amount)
    return blinds


def first_blinds(chips: Sequence[int], most: int) -> list[int]:
    """Return the small blinds up to `most` that a tournament may open with: 50 or 100, not 75."""
    plain = (*_USUAL_CHIPS, _digits(chips[0]))
    return [blind for blind in small_blinds(chips, most) if _digits(blind) in plain]


def climb(blinds: Sequence[int], levels: int) -> list[int]:
    """Pick this many of the blinds, the first and last among them, rising as evenly as they can."""
    # The rises have a fixed product, so their sum is least when they are most alike.
    best = {blinds[0]: (0, [blinds[0]])}
    for _ in range(levels - 1):
        best = {
            blind: min(
                (rises + 1000 * blind // lower, [*picked, blind])
                for lower, (rises, picked) in best.items()
                if lower < blind
            )
            for blind in blinds
            if blind > min(best)
        }
    return best[blinds[-1]][1]


def nearest(amounts: Sequence[int], base: int, factor: float) -> int:
    """Return the index of the amount that is nearest, in proportion, to `factor` times `base`."""
    return min(range(len(amounts)), key=lambda at: abs(log(amounts[at] / base / factor)))


def _are_usual(chips: Sequence[int]) -> bool:
    return all(_digits(value) in _USUAL_CHIPS for value in chips)


def _digits(amount: int) -> str:
    return str(amount).rstrip("0")
