"""The games that the engine plays: their decks, hole cards and best hands (R19, R31-R34).

Nothing else may assume two hole cards, or rank hole cards and board together: ask the variant.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Final

from poker.cards.deck import DECK, UNKNOWN, Card, Cards, combine
from poker.cards.hand_names import cards_making, in_rank_order, name_strength
from poker.cards.low import NO_LOW, low_ranks, low_strength, name_low
from poker.cards.omaha import omaha_strength
from poker.cards.ranking import strength
from poker.cards.short_deck import SHORT_CARDS, short_deck_strength

HIGH: Final = "high"
LOW: Final = "low"

_BOARD_AND_BURNS: Final = 8


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """Texas Hold'em, in which any five of the seven cards play. The other games extend it."""

    name: str
    """What the API and the database call it."""
    title: str
    rule: str
    """The rule that says what is dealt."""
    hole_cards: int = 2
    halves: tuple[str, ...] = (HIGH,)
    """The hands that each pot is divided between."""
    trips_beat_straight: bool = False

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    def __reduce__(self) -> tuple[object, ...]:
        """Keep each variant one object, when a record is copied or sent to another process."""
        return variant_named, (self.name, self.trips_beat_straight)

    @property
    def deck(self) -> Cards:
        return DECK

    @property
    def hole_count(self) -> str:
        """Return the number of hole cards as a word."""
        return {2: "two", 4: "four", 5: "five", 6: "six"}[self.hole_cards]

    @property
    def has_low(self) -> bool:
        return LOW in self.halves

    @property
    def ranking_rule(self) -> str:
        """Return the rule that says who wins a showdown."""
        return "R32" if self.has_low else "R19" if self is TEXAS_HOLDEM else self.rule

    @property
    def face_down(self) -> Cards:
        """Return a player's hole cards, none of them known."""
        return (UNKNOWN,) * self.hole_cards

    def combine(self, first: Cards, second: Cards) -> Cards:
        """Merge two looks at one player's hole cards, with UNKNOWN for those that neither saw."""
        return combine(first, second, self.hole_cards)

    def most_seats(self, boards: int = 1) -> int:
        """Return how many players the deck serves beside so many boards or runs, burns included."""
        return (len(self.deck) - boards * _BOARD_AND_BURNS) // self.hole_cards

    def strength(self, hole: Sequence[Card], board: Sequence[Card], half: str = HIGH) -> int:
        """Return a number that is greater for a better hand, or NO_LOW. All cards are known."""
        return strength((*hole, *board))

    def best_five(self, hole: Sequence[Card], board: Sequence[Card], half: str = HIGH) -> Cards:
        """Return the cards that play, in the order in which they decide; none for no low."""
        # Board first: where a hole card only equals a board card, it is the board that plays.
        return cards_making(self.strength(hole, board), (*board, *hole))

    def describe(
        self, hole: Sequence[Card], board: Sequence[Card], half: str = HIGH, *, kicker: bool = True
    ) -> str:
        """Name the best hand: "Two pair, kings and fives, ace kicker", or "7-5-4-2-A low"."""
        made = self.strength(hole, board, half)
        return name_low(made) if half == LOW else name_strength(made, kicker=kicker)


class Omaha(Variant):
    """The games in which exactly two hole cards and three of the board play (R31, R32)."""

    def strength(self, hole: Sequence[Card], board: Sequence[Card], half: str = HIGH) -> int:
        return low_strength(hole, board) if half == LOW else omaha_strength(hole, board)

    def best_five(self, hole: Sequence[Card], board: Sequence[Card], half: str = HIGH) -> Cards:
        best = self.strength(hole, board, half)
        if half == LOW and best == NO_LOW:
            return ()
        five = next(
            two + three
            for two in combinations(hole, 2)
            for three in combinations(board, min(3, len(board)))
            if self.strength(two, three, half) == best
        )
        return in_rank_order(low_ranks(best), five) if half == LOW else cards_making(best, five)


class ShortDeck(Variant):
    """Hold'em without the twos to fives, in which a flush beats a full house (R34)."""

    @property
    def deck(self) -> Cards:
        return SHORT_CARDS

    def strength(self, hole: Sequence[Card], board: Sequence[Card], half: str = HIGH) -> int:
        return short_deck_strength((*hole, *board), trips_beat_straight=self.trips_beat_straight)


TEXAS_HOLDEM: Final = Variant("holdem", "Texas Hold'em", "B12")
OMAHA: Final = Omaha("omaha", "Omaha", "R31", 4)
OMAHA_5: Final = Omaha("omaha5", "5 Card Omaha", "R31", 5)
OMAHA_6: Final = Omaha("omaha6", "6 Card Omaha", "R31", 6)
OMAHA_HI_LO: Final = Omaha("omaha-hi-lo", "Omaha Hi/Lo", "R31", 4, (HIGH, LOW))
OMAHA_5_HI_LO: Final = Omaha("omaha5-hi-lo", "5 Card Omaha Hi/Lo", "R31", 5, (HIGH, LOW))
SHORT_DECK: Final = ShortDeck("short-deck", "Short Deck", "R34")
SHORT_DECK_TRIPS_HIGH: Final = replace(SHORT_DECK, trips_beat_straight=True)
"""Short deck at a table where three of a kind beats a straight."""

VARIANTS: Final[dict[str, Variant]] = {
    variant.name: variant
    for variant in (TEXAS_HOLDEM, OMAHA, OMAHA_5, OMAHA_6, OMAHA_HI_LO, OMAHA_5_HI_LO, SHORT_DECK)
}
MOST_HOLE_CARDS: Final = max(variant.hole_cards for variant in VARIANTS.values())


def variant_named(name: str, trips_beat_straight: bool = False) -> Variant:
    """Return one of VARIANTS, or raise KeyError. The setting matters to short deck alone."""
    variant = VARIANTS[name]
    return SHORT_DECK_TRIPS_HIGH if trips_beat_straight and variant is SHORT_DECK else variant
