"""What a finished hand means for the table: the stacks, and who is out (R27)."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.audit.claims import gross_winnings
from poker.engine.hand import Hand
from poker.engine.pots import Award


class Knockout(NamedTuple):
    seat: int
    stack: int
    """At the start of the hand: of those out in one hand, the larger stack finishes higher."""
    by: tuple[int, ...]


def nets(hand: Hand) -> dict[int, int]:
    """Won minus put in, by seat."""
    won = gross_winnings(hand.awards())
    return {p.seat: won.get(p.seat, 0) - p.paid - p.dead for p in hand.players}


def knockouts(hand: Hand) -> list[Knockout]:
    """Who has no chips left, the lowest finisher first. Equal stacks tie."""
    awards, results = hand.awards(), nets(hand)
    out = [
        Knockout(player.seat, player.start, knocked_out_by(player.seat, awards))
        for player in hand.players
        if player.start + results[player.seat] == 0
    ]
    return sorted(out, key=lambda knockout: knockout.stack)


def knocked_out_by(seat: int, awards: Sequence[Award]) -> tuple[int, ...]:
    """The seats that won the last pot that this one was in."""
    last_pot = max((award.pot for award in awards if seat in award.seats), default=0)
    return tuple(sorted({won for award in awards if award.pot == last_pot for won in award.shares}))
