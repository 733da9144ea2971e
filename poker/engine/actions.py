"""What happens in a hand: the forced posts, then the actions of players and dealer."""

from typing import Final, NamedTuple

from poker.cards.deck import Cards

DEALER: Final = 0
"""The seat of whatever no player does."""

# Posts.
ANTE: Final = "ante"  # R12; a bomb pot's ante too (R30)
TABLE_ANTE: Final = "table_ante"  # wholly the main pot's: the big-blind ante (R13)
SMALL_BLIND: Final = "small_blind"
BIG_BLIND: Final = "big_blind"
BUTTON_BLIND: Final = "button_blind"  # short deck's only blind (R34)
STRADDLE: Final = "straddle"  # R14
LIVE_BLIND: Final = "live_blind"  # a missed or newcomer's blind that counts as a bet (R25, R26)
DEAD_BLIND: Final = "dead_blind"  # a missed blind that does not (R25)
HOUSE_CHIPS: Final = "house_chips"  # what the site adds to the pot, posted by DEALER

# Decisions.
FOLD: Final = "fold"
CHECK: Final = "check"
CALL: Final = "call"
BET: Final = "bet"
RAISE: Final = "raise"
DECISIONS: Final = frozenset({FOLD, CHECK, CALL, BET, RAISE})

# Decisions as looser notations write them. The engine turns each into one of the five above.
CHECK_OR_CALL: Final = "check_or_call"
BET_OR_RAISE: Final = "bet_or_raise"
PUT_IN: Final = "put_in"  # a call, bet or raise, whichever its amount makes it
WAGERS: Final = frozenset({CALL, BET, RAISE, CHECK_OR_CALL, BET_OR_RAISE, PUT_IN})
BETTING: Final = DECISIONS | WAGERS
"""Every kind of decision, exact or loose."""

# Once the betting is over.
SHOW: Final = "show"
MUCK: Final = "muck"
RUN_TWICE: Final = "run_twice"  # a player's consent (R29)
RUN_ONCE: Final = "run_once"  # or refusal
WIN: Final = "win"  # a declared winner, where the cards are unknown
WIN_LOW: Final = "win_low"  # the same for the low half; it comes before the WINs (R32)
WINS: Final = frozenset({WIN, WIN_LOW})

# The dealer's.
DEAL: Final = "deal"  # a seat's hole cards: the only private action
BOARD: Final = "board"


class Post(NamedTuple):
    """A forced bet, as it was really paid; a straddle's amount is the seat's total."""

    kind: str
    seat: int
    amount: int


class Action(NamedTuple):
    """One line of a hand's log.

    A call, bet or raise states `to`, the player's total for the round, or `adds`, what it takes
    from their stack; a call may state neither. What the engine hands back always states `to`.
    """

    kind: str
    seat: int = DEALER
    to: int = 0
    cards: Cards = ()
    """For DEAL and SHOW hole cards, for BOARD just the new ones. Any may be UNKNOWN."""
    adds: int = 0
    board: int = 0
    """Which board a BOARD action adds to, from 0."""
    place: int = 0
    """A WIN's standing among the declared winners: 0 is best, and equal places tie."""
    ruling: bool = False
    """It stands although it broke a rule, and the hand is flagged."""


def card_action(kind: str, seat: int, cards: Cards, board: int = 0) -> Action:
    """Return a deal, a show or a street, a quarter sooner than Action's keywords would."""
    return Action(kind, seat, 0, cards, 0, board)


def last_decision(actions: list[Action]) -> int:
    """Return the index of the last fold, check, call, bet or raise, or -1 if there is none."""
    at = len(actions) - 1
    while at >= 0 and actions[at].kind not in BETTING:
        at -= 1
    return at


def starts_on_flop(actions: list[Action]) -> bool:
    """Say whether board cards come before any decision, as in a bomb pot (R30)."""
    return next((action.kind for action in actions if action.kind != DEAL), "") == BOARD
