"""The two kinds of game, whose chips are never added together."""

from typing import Final

CASH: Final = "cash"
TOURNAMENT: Final = "tournament"
KINDS: Final = (CASH, TOURNAMENT)


def kind_of(is_tournament: bool) -> str:
    return TOURNAMENT if is_tournament else CASH
