"""Finds the hands of a night that people talk about. Only public logs are read."""

from collections.abc import Iterator
from itertools import chain
from typing import Final, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from club.hands.models import Hand, HandPlayer, Night
from club.hands.models.hands import Seated, load_lineups
from club.hands.results import as_picked
from club.leagues.selectors.events import knockouts_of
from club.leagues.selectors.from_hands import steps_in, tournament_all_ins
from club.leagues.selectors.people import Labels, people
from poker.audit.settling import audit
from poker.cards.deck import Cards
from poker.cards.low import NO_LOW
from poker.engine.board import FULL_BOARD
from poker.engine.variants import LOW, TEXAS_HOLDEM, VARIANTS, Variant
from poker.league.scoring.steps import OUT
from poker.stats import flags
from poker.stats.all_in import chance_of
from poker.stats.holdings import category_at, known_hands

_CANDIDATES: Final = 200


class NotableHand(NamedTuple):
    """One player's part in a hand, with their cards if those were shown."""

    hand: Hand
    player: str
    net: int
    cards: Cards
    board: Cards
    made: str | None
    """The hand that the cards made, in words, and their low if they have one."""
    variant: Variant | None
    chance: float | None = None
    """Their share of the pot when the chips went in."""

    @property
    def face_down(self) -> Cards:
        return (self.variant or TEXAS_HOLDEM).face_down

    @property
    def winners(self) -> list[str]:
        return [each.name for each in _winners(self.hand)]


class RecapKnockout(NamedTuple):
    player: str
    by: str | None
    hand_id: UUID | None


class _ShownSeat(NamedTuple):
    hand_id: int
    seat: int
    flags: int
    luck: int
    pot: int
    variant: str
    category: int

    @property
    def is_beaten(self) -> bool:
        return self.flags & (flags.SHOWDOWN | flags.COLLECTED) == flags.SHOWDOWN


def counted_hands(night: Night) -> QuerySet[Hand]:
    return Hand.objects.filter(night=night, counted=True)


def winners_hand(hand: Hand) -> NotableHand:
    """Return the hand as its biggest winner played it."""
    biggest = max(_winners(hand) or hand.lineup, key=lambda each: each.net or 0)
    return _notable_hand(hand, biggest.seat)


def best_shown_in(hand: Hand, *, at_least: int) -> NotableHand | None:
    """Return the hand as its strongest shown cards played it, if they made this category."""
    strong = [
        _notable_hand(hand, seated.seat)
        for place, seated in enumerate(hand.lineup)
        if (category_at(hand.holdings, place) or 0) >= at_least
    ]
    return max(strong, key=_merit, default=None)


def best_and_worst(
    night: Night, names: Labels | None
) -> tuple[list[NotableHand], NotableHand | None]:
    """Return the best hand shown in each variant, Hold'em first, and the worst beat.

    The worst beat is the greatest favourite to lose an all-in, in any variant. Failing that, it is
    the best hand to lose in the first variant that has one, as hands compare only within a variant.
    """
    shown = list(_shown(night))
    beaten = [each for each in shown if each.is_beaten]
    unlucky = sorted(
        [each for each in beaten if each.luck < 0], key=lambda each: each.luck / each.pot
    )[:_CANDIDATES]
    bests, best_beaten = list(_highest(shown)), next(_highest(beaten), [])
    hands = Hand.objects.in_bulk({each.hand_id for each in chain(*bests, best_beaten, unlucky)})
    load_lineups(hands.values(), names)

    def strongest(candidates: list[_ShownSeat]) -> NotableHand:
        notables = [_notable_hand(hands[each.hand_id], each.seat) for each in candidates]
        return max(notables, key=_merit)

    def chance(each: _ShownSeat) -> float:
        record = hands[each.hand_id].public_record()
        return chance_of(record, audit(record), each.seat, each.luck)

    best = [strongest(candidates) for candidates in bests]
    favourite = max(unlucky, key=chance, default=None)
    if favourite is None or chance(favourite) <= 0.5:
        return best, strongest(best_beaten) if best_beaten else None
    worst = _notable_hand(hands[favourite.hand_id], favourite.seat)
    return best, worst._replace(chance=chance(favourite))


def knockouts(night: Night, names: Labels | None) -> list[RecapKnockout]:
    """Return the knockouts that the league recorded, then any others that the hands show."""
    recorded = [
        RecapKnockout(each.player.name, each.by.name if each.by else None, each.hand_id)
        for each in knockouts_of(night, names)
    ]
    outs = [
        (player, by, UUID(step.hand))
        for step in steps_in(tournament_all_ins(counted_hands(night)))
        if step.type == OUT
        for player, by in zip(step.players, step.by, strict=True)
    ]
    who = people((each for player, by, _ in outs for each in (player, by)), names)
    known = {each.player for each in recorded}
    return recorded + [
        RecapKnockout(who[player].name, who[by].name if by else None, hand_id)
        for player, by, hand_id in outs
        if who[player].name not in known
    ]


def _shown(night: Night) -> Iterator[_ShownSeat]:
    seats = HandPlayer.objects.filter(hand__in=counted_hands(night).exclude(holdings=""))
    rows = seats.order_by("hand", "seat").values_list(
        "place", "hand__holdings", "hand", "seat", "flags", "luck", "hand__pot", "hand__variant"
    )
    for place, held, hand_id, seat, marks, luck, pot, column in rows:
        if (category := category_at(held, place)) is not None:
            variant = column or TEXAS_HOLDEM.name
            yield _ShownSeat(hand_id, seat, marks, luck or 0, pot or 1, variant, category)


def _highest(shown: list[_ShownSeat]) -> Iterator[list[_ShownSeat]]:
    """Yield the seats with the highest categories, for each variant that has any."""
    for name in VARIANTS:
        if own := [each for each in shown if each.variant == name]:
            yield sorted(own, key=lambda each: -each.category)[:_CANDIDATES]


def _merit(notable: NotableHand) -> tuple[bool, int]:
    """Rank a hand by its strength, but below all others if it only plays the board."""
    variant, board = notable.variant or TEXAS_HOLDEM, notable.board
    made = variant.strength(notable.cards, board)
    return len(board) < FULL_BOARD or made > variant.strength((), board), made


def _notable_hand(hand: Hand, seat: int) -> NotableHand:
    record = hand.public_record()
    place, own = next((place, each) for place, each in enumerate(hand.lineup) if each.seat == seat)
    cards, board = known_hands(record).get(seat, ((), next(iter(record.boards()), ())))
    is_made = category_at(hand.holdings, place) is not None
    made = _in_words(record.rules.variant, cards, board) if is_made else None
    high_first = tuple(sorted(cards, reverse=True))
    return NotableHand(hand, own.name, own.net or 0, high_first, board, made, record.variant)


def _in_words(variant: Variant, cards: Cards, board: Cards) -> str:
    high = variant.describe(cards, board, kicker=False)
    has_low = variant.has_low and variant.strength(cards, board, LOW) != NO_LOW
    return f"{high}; {variant.describe(cards, board, LOW)}" if has_low else high


def _winners(hand: Hand) -> list[Seated]:
    """Return those who were paid from the pot. A net cannot tell, after a split or a cash-out."""
    payout = as_picked(audit(hand.public_record()), hand.pick).payout
    return [each for each in hand.lineup if payout and payout.won.get(each.seat)]
