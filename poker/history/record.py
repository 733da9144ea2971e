"""HandRecord: the only thing that readers produce and writers take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Final, NamedTuple

from poker.cards.deck import UNKNOWN, Cards, combine
from poker.engine.actions import BOARD, DEAL, SHOW, Action, Post, card_action
from poker.engine.player import Seat
from poker.engine.rules import Rules
from poker.engine.variants import TEXAS_HOLDEM, Variant
from poker.history.verdict import Finding

HOLDEM: Final = TEXAS_HOLDEM.title
_LEVELS: Final = range(1, 400)


@dataclass(slots=True)
class Claim:
    """What the source says was paid. Each mapping is by seat number."""

    won: dict[int, int] = field(default_factory=dict)
    """Collected from the pots, after rake."""
    rake: int | None = None
    """All that the house took from the pots; None where the source does not say."""
    stacks: dict[int, int] = field(default_factory=dict)
    """Finishing stacks, for a source that states those instead of `won`."""
    outside: dict[int, int] = field(default_factory=dict)
    """Gained or lost outside the pot: cash-outs and 7-2 bounties."""
    may_include_uncalled: bool = False
    """The source may count a returned bet in `won`."""
    line: int = 0
    includes_uncalled: bool = False
    """The source always counts a returned bet in `won`."""


class BuyIn(NamedTuple):
    """What one entry to a tournament costs, in its three parts. A freeroll's are all 0."""

    prize: int
    fee: int = 0
    bounty: int = 0
    currency: str = ""


@dataclass(slots=True)
class Source:
    """Where and when a hand was played. Nothing here affects its result."""

    site: str = ""
    hand_id: str | None = None
    id_is_global: bool = False
    """Whether `hand_id` names this hand among all of the site's."""
    started_at: datetime | None = None
    """In UTC."""
    table: str = ""
    table_size: int = 0
    currency: str = ""
    """An ISO code or a name such as "play money"; empty where none is stated."""
    tournament_id: str = ""
    hero: int | None = None
    """The seat of the player whose export this is."""
    anonymous: bool = False
    """The names, but for the hero's, are hashes that stand for nobody in particular."""
    places: Mapping[int, int] | None = None
    """Tournament places taken in this hand, by seat."""
    unplaced_cards: Cards = ()
    """The exporter's hole cards, where the file does not say which seat held them."""
    line: int = 0
    """Where the hand starts in its file, from 1."""
    lines: Sequence[int] = ()
    """The line of each action."""
    level: int = 0
    """The tournament's level of blinds, from 1; 0 where none is stated."""
    buy_in: BuyIn | None = None
    zone_is_unknown: bool = False
    """The source's time may be local, but it names no known zone, so it was taken as UTC."""
    identity: str = ""
    """Tells a hand from its look-alikes, where it has neither a global id nor a time of day."""
    seat_labels: Mapping[int, int] | None = None
    """By seat, the number that the file gives it, where that is no place at the table."""

    def retold(self) -> "Source":
        """Return a copy without the actions' line numbers or the unplaced cards."""
        return Source(
            site=self.site,
            hand_id=self.hand_id,
            id_is_global=self.id_is_global,
            started_at=self.started_at,
            table=self.table,
            table_size=self.table_size,
            currency=self.currency,
            tournament_id=self.tournament_id,
            hero=self.hero,
            anonymous=self.anonymous,
            places=self.places,
            line=self.line,
            level=self.level,
            buy_in=self.buy_in,
            zone_is_unknown=self.zone_is_unknown,
            identity=self.identity,
            seat_labels=self.seat_labels,
        )


@dataclass(slots=True)
class HandRecord:
    """One hand, as its source tells it. Treat it as read-only."""

    rules: Rules
    seats: list[Seat]
    """In seat order, which is clockwise; it may start anywhere."""
    button: int
    """A seat number; the seat is empty if the button is dead (R24)."""
    posts: list[Post]
    actions: list[Action]
    claim: Claim | None = None
    source: Source = field(default_factory=Source)
    game: str = HOLDEM
    """The source's words for the game, or else its variant's title."""
    cut_off: str = ""
    """Why the source itself is not whole, as a sentence: it was cancelled, or stops short."""
    misdeal: int | None = None
    """How many actions precede a misdeal of hole cards that this record no longer holds."""

    def __post_init__(self) -> None:
        if self.game == HOLDEM:
            self.game = self.rules.variant.title

    @property
    def variant(self) -> Variant | None:
        """Return the game's variant; None for a game that is only added up, such as stud."""
        variant = self.rules.variant
        return None if variant is TEXAS_HOLDEM and self.game != HOLDEM else variant

    def hole_cards(self) -> dict[int, Cards]:
        """Return the private cards that this record knows, by seat."""
        return self._cards(DEAL)

    def shown_cards(self) -> dict[int, Cards]:
        """Return the cards that were turned face up, by seat."""
        return self._cards(SHOW)

    def known_cards(self) -> dict[int, Cards]:
        """Return the cards that this record knows, privately or as shown, by seat."""
        cards, variant = self.hole_cards(), self.variant
        for seat, shown in self.shown_cards().items():
            cards[seat] = variant.combine(cards.get(seat, ()), shown) if variant else shown
        return cards

    def boards(self) -> list[Cards]:
        """Return each board in full, with the cards that a second run shares with the first."""
        dealt: dict[int, Cards] = {}
        for action in self.actions:
            if action.kind == BOARD:
                dealt[action.board] = dealt.get(action.board, ()) + action.cards
        first = self.rules.boards
        return [
            cards if index < first else dealt.get(index % first, ())[: -len(cards)] + cards
            for index, cards in sorted(dealt.items())
        ]

    def with_hole_cards(self, cards: Mapping[int, Cards]) -> "HandRecord":
        """Return a copy that knows these private cards and no others."""
        deals = [
            card_action(DEAL, seat.number, cards[seat.number])
            for seat in self.seats
            if seat.number in cards
        ]
        public = [action for action in self.actions if action.kind != DEAL]
        return self.retold(deals + public, self.misdeal)

    def retold(self, actions: list[Action], misdeal: int | None) -> "HandRecord":
        """Return a copy with other actions, and without line numbers or unplaced cards."""
        # Every imported hand comes this way, and `dataclasses.replace` is many times slower.
        return HandRecord(
            rules=self.rules,
            seats=self.seats,
            button=self.button,
            posts=self.posts,
            actions=actions,
            claim=self.claim,
            source=self.source.retold(),
            game=self.game,
            cut_off=self.cut_off,
            misdeal=misdeal,
        )

    def _cards(self, kind: str) -> dict[int, Cards]:
        found: dict[int, Cards] = {}
        size = self.rules.variant.hole_cards
        for action in self.actions:
            if action.kind == kind and any(card != UNKNOWN for card in action.cards):
                found[action.seat] = combine(found.get(action.seat, ()), action.cards, size)
        return found


def as_level(number: int) -> int:
    """Return a file's number as a `Source.level`: 0, unless a tournament could reach it."""
    return number if number in _LEVELS else 0


class Unreadable(NamedTuple):
    """What a reader gives in place of a hand, or a file, that it cannot understand."""

    message: str
    line: int = 0
    hand_id: str | None = None
    code: str = "unreadable"

    @property
    def finding(self) -> Finding:
        return Finding(self.code, self.message, line=self.line or None)
