"""A player as they are dealt in (`Seat`), and as the hand goes on (`Player`)."""

from typing import Final, NamedTuple

from poker.cards.deck import Cards

NOT_ACTED: Final = -1


class Seat(NamedTuple):
    """A player who was dealt in, and their stack before any post."""

    number: int
    name: str
    stack: int
    site_id: str = ""
    """The site's own id for the player, where it has one."""


class Player:
    """A player's chips and cards, which change as the hand is played."""

    __slots__ = (
        "bet",
        "cards",
        "dead",
        "folded",
        "index",
        "matched",
        "mucked",
        "name",
        "paid",
        "seat",
        "shown",
        "stack",
        "start",
        "tabled",
    )

    def __init__(self, index: int, seat: int, name: str, start: int, stack: int) -> None:
        self.index = index  # 0 is left of the button
        self.seat = seat
        self.name = name
        self.start = start
        self.stack = stack  # what can still be bet, which a betting cap may lower
        self.bet = 0  # this round's total; it stays until the next board cards come
        self.paid = 0  # all that opponents must match to win it: antes and bets
        self.dead = 0  # what went straight to the main pot
        self.matched = NOT_ACTED  # the current bet when they last acted in this round
        self.folded = False
        self.mucked = 0  # 1 for the first to muck, 2 for the second
        self.tabled = False  # all cards are face up, even if nobody wrote them down
        self.cards: Cards = ()
        self.shown: Cards = ()

    @property
    def chips(self) -> int:
        """Return what the player has behind, chips above a betting cap included."""
        return self.start - self.paid - self.dead

    @property
    def is_all_in(self) -> bool:
        return not self.stack and not self.folded

    def put_in(self, amount: int) -> None:
        self.stack -= amount
        self.bet += amount
        self.paid += amount
