"""What a viewer can work out at one step, from the cards that they can see at that step."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from poker.cards.deck import UNKNOWN, Cards, are_known, rank_of, suit_of
from poker.cards.hand_names import RANK_NAMES
from poker.cards.low import NO_LOW, name_low
from poker.engine.board import FULL_BOARD
from poker.engine.hand import Hand
from poker.engine.pots import build_pots
from poker.engine.variants import HIGH, LOW, TEXAS_HOLDEM, Variant
from poker.frames.shapes import Holding, Outs, Price, number
from poker.frames.words import listed
from poker.odds.equity import equities
from poker.odds.outs import Draw, draws, low_draw, winning_cards

_SUIT_NAMES = ("club", "diamond", "heart", "spade")


def percent(share: Fraction) -> float:
    """Return a share as a percentage to one decimal, never 0 or 100 unless it is certain."""
    rounded = round(float(100 * share), 1)
    return min(max(rounded, 0.1), 99.9) if 0 < share < 1 else rounded


def price_of_call(hand: Hand) -> Price | None:
    """Return the pot odds of the player to act, counting only the chips that they can win."""
    player = hand.to_act
    call = hand.betting.to_call(player) if player else 0
    if player is None or not call:
        return None
    paid = {other.seat: other.paid for other in hand.players}
    dead = hand.pot - sum(paid.values())
    paid[player.seat] += call
    level = paid[player.seat]
    matched = {seat: min(amount, level) for seat, amount in paid.items()}
    pot = build_pots(matched, [player.seat], dead=dead)[0].amount
    return {
        "call": number(call),
        "pot": number(pot - call),
        "odds": round((pot - call) / call, 1),
        "percent": percent(Fraction(call, pot)),
    }


class Insight:
    """Works out equities and draws from the `visible` hole cards of the `live` seats."""

    def __init__(
        self,
        visible: Mapping[int, Cards],
        live: Sequence[int],
        boards: Sequence[Cards],
        variant: Variant = TEXAS_HOLDEM,
    ) -> None:
        self.boards = boards
        self.variant = variant
        held = [card for cards in visible.values() for card in cards if card != UNKNOWN]
        on_boards = {card for board in boards for card in board}
        self.seen = {*held, *on_boards}
        is_readable = (
            self.seen.issubset(variant.deck)
            and len(self.seen) == len(held) + len(on_boards)
            and all(len({*board}) == len(board) for board in boards)
        )
        self.hands = {
            seat: visible[seat]
            for seat in live
            if is_readable
            and len(visible.get(seat, ())) == variant.hole_cards
            and are_known(visible[seat])
        }
        # A record that deals more cards than the deck holds has no odds.
        can_finish = all(len(variant.deck) - len(self.seen) >= FULL_BOARD - len(b) for b in boards)
        self.sees_all = len(self.hands) == len(live) > 1 and can_finish

    def equities(self) -> dict[int, float]:
        """Return each live hand's share of a pot that all contest, over every board."""
        if not self.sees_all:
            return {}
        hands = tuple(self.hands.values())
        by_board = [
            equities(hands, board, dead=self._dead_cards(board, *hands), variant=self.variant)
            for board in self.boards
        ]
        return {
            seat: percent(sum(shares, Fraction()) / len(shares))
            for seat, shares in zip(self.hands, zip(*by_board, strict=True), strict=True)
        }

    def holdings(self, seat: int, *, outs: bool = True) -> list[Holding]:
        """Describe what a seat's hand has made on each board, and what it can still become."""
        hole = self.hands.get(seat)
        if hole is None:
            return []
        variant = self.variant
        return [
            {
                "board": index,
                "name": variant.describe(hole, board),
                "low": self._low(hole, board),
                "draws": _draws(hole, board, self._dead_cards(board, hole), variant)
                if outs
                else [],
                "to_lead": self._to_lead(seat, board, HIGH) if outs else None,
                "to_lead_low": self._to_lead(seat, board, LOW) if outs else None,
            }
            for index, board in enumerate(self.boards)
            if board or not index
        ]

    def _low(self, hole: Cards, board: Cards) -> str:
        low = self.variant.strength(hole, board, LOW) if self.variant.has_low else NO_LOW
        return "" if low == NO_LOW else name_low(low)

    def _dead_cards(self, *used: Cards) -> Cards:
        """Return the cards that the viewer has seen, other than these."""
        return tuple(sorted(self.seen.difference(*used)))

    def _to_lead(self, seat: int, board: Cards, half: str) -> Outs | None:
        """Return the next cards that would put a hand that is behind in the lead, if any."""
        if not self.sees_all or len(board) not in (3, 4) or half not in self.variant.halves:
            return None
        hands = tuple(self.hands.values())
        dead = self._dead_cards(board, *hands)
        cards = _winning_cards(hands, board, dead, self.variant, half)[[*self.hands].index(seat)]
        if not cards:
            return None
        which = name_outs(cards, set(self.variant.deck) - self.seen)
        name = f"the best {half}" if self.variant.has_low else "the best hand"
        return {"name": name, "outs": len(cards), "which": which, "percent": None}


# Most steps change no card, so they ask the same again.
@lru_cache(maxsize=256)
def _winning_cards(
    hands: tuple[Cards, ...], board: Cards, dead: Cards, variant: Variant, half: str
) -> list[Cards]:
    return winning_cards(hands, board, dead=dead, variant=variant, half=half)


@lru_cache(maxsize=256)
def _draws(hole: Cards, board: Cards, seen: Cards, variant: Variant) -> list[Outs]:
    unseen = set(variant.deck).difference(hole, board, seen)
    found, left = [], set(unseen)
    for draw in draws(hole, board, seen=seen, variant=variant):
        found.append(_outs_of(draw, left))
        left.difference_update(draw.outs)
    low = low_draw(hole, board, seen=seen, variant=variant)
    return [*found, _outs_of(low, unseen)] if low else found


def _outs_of(draw: Draw, unseen: Collection[int]) -> Outs:
    which = name_outs(draw.outs, unseen) if draw.outs else "both cards to come"
    return {
        "name": draw.name,
        "outs": len(draw.outs),
        "which": which,
        "percent": percent(draw.chance),
    }


def name_outs(outs: Collection[int], unseen: Collection[int]) -> str:
    """Name cards as players count them: "any heart or nine, or the two of clubs"."""
    left = set(outs)
    groups = [
        *((name, {c for c in unseen if suit_of(c) == at}) for at, name in enumerate(_SUIT_NAMES)),
        *reversed(
            [(name, {c for c in unseen if rank_of(c) == at}) for at, name in enumerate(RANK_NAMES)]
        ),
    ]
    whole = []
    for name, cards in groups:
        if cards & left and cards.issubset(outs):
            whole.append(name)
            left -= cards
    parts = [f"any {listed(whole, 'or')}"] if whole else []
    for suit, name in enumerate(_SUIT_NAMES):
        ranks = [RANK_NAMES[rank_of(c)] for c in sorted(left, reverse=True) if suit_of(c) == suit]
        if ranks:
            parts.append(f"the {listed(ranks, 'or')} of {name}s")
    return ", or ".join(parts)
