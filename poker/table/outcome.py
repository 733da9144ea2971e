"""What a finished hand means for the table: the stacks, and who is out (R27)."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.audit.claims import gross_winnings
from poker.engine.hand import Hand
from poker.engine.pots import Award
from poker.engine.variants import LOW


class Knockout(NamedTuple):
    """A seat that lost its last chips, and the seats that took them."""

    seat: int
    stack: int
    """The stack before the hand. Of those out in one hand, the larger finishes higher."""
    by: tuple[int, ...]


def nets(hand: Hand) -> dict[int, int]:
    """Return what each seat won less what it put in."""
    won = gross_winnings(hand.awards())
    return {p.seat: won.get(p.seat, 0) - p.paid - p.dead for p in hand.players}


def knockouts(hand: Hand) -> list[Knockout]:
    """List who has no chips left, the lowest finisher first. Equal stacks tie."""
    awards, results = hand.awards(), nets(hand)
    out = [
        Knockout(player.seat, player.start, knocked_out_by(player.seat, awards))
        for player in hand.players
        if player.start + results[player.seat] == 0
    ]
    return sorted(out, key=lambda knockout: knockout.stack)


def knocked_out_by(seat: int, awards: Sequence[Award]) -> tuple[int, ...]:
    """Return the seats that won the last pot that this one was in; in hi/lo, its high half."""
    last_pot = max((award.pot for award in awards if seat in award.seats), default=0)
    deciding = [award for award in awards if award.pot == last_pot and award.half != LOW]
    return tuple(sorted({won for award in deciding for won in award.shares}))
