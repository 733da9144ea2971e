"""What a replay is made of, in the form in which it leaves: amounts in the table's own unit."""

from decimal import Decimal
from typing import TypeAlias, TypedDict

from poker.engine.amounts import format_amount

Phrase: TypeAlias = list[str | Decimal | list[str]]
"""A sentence in pieces, so that it can be drawn: words, amounts, and runs of cards."""


def number(amount: int) -> Decimal:
    """Convert hundredths to the table's own unit."""
    return Decimal(format_amount(amount))


class ChipStack(TypedDict):
    colour: str
    count: int


class Outs(TypedDict):
    """A better hand that can still come: how many next cards make it, and which, in words."""

    name: str
    outs: int
    which: str
    percent: float | None


class Holding(TypedDict):
    """A visible hand on one board: its best five in words, and what it can still become.

    `low` and `to_lead_low` are for hi/lo games; `low` is empty while the hand has none.
    """

    board: int
    name: str
    low: str
    draws: list[Outs]
    to_lead: Outs | None
    to_lead_low: Outs | None


class SeatFrame(TypedDict):
    """A seat at one step. `bet` lies in front of it, and `cards` is null while face down."""

    seat: int
    player: str
    stack: Decimal
    bet: Decimal
    chips: list[ChipStack]
    cards: list[str] | None
    folded: bool
    all_in: bool
    did: str
    holdings: list[Holding]
    equity: float | None
    won: Decimal | None
    net: Decimal | None


class PotFrame(TypedDict):
    """A pot and the seats that contest it. `short_name` fits beside its chips."""

    name: str
    short_name: str
    amount: Decimal
    chips: list[ChipStack]
    seats: list[int]


class Price(TypedDict):
    """A call of `call` plays for `pot`: odds of `odds` to 1, which need `percent` of wins."""

    call: Decimal
    pot: Decimal
    odds: float
    percent: float


class Share(TypedDict):
    seat: int
    amount: Decimal
    chips: list[ChipStack]


class AwardFrame(TypedDict):
    """One pot, or a board's or a half's part of it. `cards` are those that play for its winners.

    `half` is "high" or "low" where a low has halved the pot, and otherwise empty.
    The `shares` are what was paid, and with the `rake` they add up to the `amount`.
    """

    name: str
    board: int
    half: str
    amount: Decimal
    rake: Decimal
    shares: list[Share]
    cards: list[str]
    why: str


class FindingFrame(TypedDict):
    code: str
    rule: str | None
    message: str


class Frame(TypedDict):
    """The table after one step.

    Stacks, bets, pots, `rake` and `unpaid` add up to the starting stacks plus `outside`.
    `label` names the step without giving away a card or a winner.
    """

    step: int
    kind: str
    seat: int | None
    street: str
    text: str
    parts: Phrase
    label: str | None
    to_act: int | None
    price: Price | None
    boards: list[list[str]]
    pot: Decimal
    pots: list[PotFrame]
    seats: list[SeatFrame]
    awards: list[AwardFrame]
    finding: FindingFrame | None
    rake: Decimal
    outside: Decimal
    unpaid: Decimal


class SeatOutline(TypedDict):
    """What stays true of a seat throughout the hand."""

    seat: int
    player: str
    stack: Decimal
    position: str
    position_name: str
    blind: str


class Replay(TypedDict):
    """A hand's frames. Each player holds `hole_cards` cards; `variant` is null if unsupported."""

    title: str
    variant: str | None
    hole_cards: int
    button: int
    big_blind: Decimal
    watching: int | None
    seats: list[SeatOutline]
    frames: list[Frame]
