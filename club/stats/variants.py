"""Reads one variant's sums, or every game's, from totals that are stored by variant.

Hold'em's totals also hold the hands of unsupported games. Those add to the net but neither to
its showdown part nor to the other, which is how they are taken out again.
"""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from club.hands.models.hands import variant_column
from poker.engine.variants import TEXAS_HOLDEM, VARIANTS
from poker.stats.adjusted_sums import AdjustedSums
from poker.stats.sums import count_in, other_game_digits

ByVariant: TypeAlias = Mapping[str, int]
"""Digits, by what their totals have in the `variant` column."""


def digits_in(digits: ByVariant, variant: str | None) -> int:
    """Return the digits of one variant. For None, return Hold'em's with every game's net."""
    if variant is None:
        return sum([_net_only(each) if column else each for column, each in digits.items()])
    own = digits.get(variant_column(VARIANTS[variant]), 0)
    return own - _unsupported_part(own)


def hands_by_variant(digits: ByVariant) -> Counter[str | None]:
    """Count the hands by their variant's name, which is None for unsupported games."""
    hands = Counter[str | None]()
    for column, each in digits.items():
        hands[column or TEXAS_HOLDEM.name] += count_in(each, "hands")
        hands[None] += count_in(each, "other_hands")
    return +hands


def _net_only(digits: int) -> int:
    sums = AdjustedSums(digits).of
    return other_game_digits(sums["net"], sums["hands"])


def _unsupported_part(digits: int) -> int:
    if not count_in(digits, "other_hands"):
        return 0
    sums = AdjustedSums(digits).of
    net = sums["net"] - sums["showdown_net"] - sums["non_showdown_net"]
    return other_game_digits(net, sums["other_hands"])
