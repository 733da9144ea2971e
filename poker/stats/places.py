"""The positions and table sizes by which statistics are grouped. These numbers are stored."""

from typing import Final

EARLY: Final = 1
MIDDLE: Final = 2
CUTOFF: Final = 3
BUTTON: Final = 4
SMALL_BLIND: Final = 5
BIG_BLIND: Final = 6

POSITION_GROUPS: Final = {
    "early": EARLY,
    "middle": MIDDLE,
    "cutoff": CUTOFF,
    "button": BUTTON,
    "small_blind": SMALL_BLIND,
    "big_blind": BIG_BLIND,
}
GROUP_OF_POSITION: Final = {
    "UTG": EARLY,
    "UTG+1": EARLY,
    "UTG+2": EARLY,
    "MP": MIDDLE,
    "LJ": MIDDLE,
    "HJ": MIDDLE,
    "CO": CUTOFF,
    "BTN": BUTTON,
    "SB": SMALL_BLIND,
    "BB": BIG_BLIND,
}

TABLE_SIZES: Final = {"heads_up": (2, 2), "short": (3, 6), "full": (7, 10)}
"""The least and most players dealt in."""


def table_size(players: int) -> int:
    """Return the size group for so many players, as the most players that it may have."""
    return 2 if players <= 2 else 6 if players <= 6 else 10
