"""The scale that every chart of amounts shares."""

from collections.abc import Iterable
from itertools import count
from typing import Final

from poker.engine.amounts import WHOLE

_MOST_GAPS: Final = 5


def grid_lines(amounts: Iterable[int]) -> range:
    """Return a few evenly spaced round amounts that span these amounts and zero."""
    low, *_, high = sorted([0, 0, *amounts])
    if low == high:
        high = WHOLE
    gaps = (size * 10**power for power in count() for size in (1, 2, 5))
    gap: int = next(gap for gap in gaps if high - low <= gap * _MOST_GAPS)
    return range(low // gap * gap, high + gap, gap)
