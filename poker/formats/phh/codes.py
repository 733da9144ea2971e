"""Lists PHH's codes for games, each of which also fixes the betting."""

from typing import Final

from poker.engine.rules import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, Rules
from poker.engine.variants import TEXAS_HOLDEM, Omaha
from poker.history.record import HOLDEM

GAMES: Final = {
    "NT": HOLDEM,
    "FT": HOLDEM,
    "NS": "Short-deck Hold'em",
    "PO": "Omaha",
    "FO/8": "Omaha Hi/Lo",
    "F7S": "7 Card Stud",
    "F7S/8": "7 Card Stud Hi/Lo",
    "FR": "Razz",
    "N2L1D": "Single Draw 2-7 Lowball",
    "F2L3D": "Triple Draw 2-7 Lowball",
    "FB": "Badugi",
}
_BETTING: Final = {"N": NO_LIMIT, "P": POT_LIMIT, "F": FIXED_LIMIT}


def betting_of(code: str) -> str:
    return _BETTING[code[0]]


def code_for(rules: Rules) -> str:
    """Return the code of a game that ranks hands alike, though its betting or deal may differ."""
    if isinstance(rules.variant, Omaha):
        return "FO/8" if rules.variant.has_low else "PO"
    if rules.variant is TEXAS_HOLDEM:
        return "FT" if rules.betting == FIXED_LIMIT else "NT"
    return "NS"
