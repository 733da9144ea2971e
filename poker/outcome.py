"""What a finished hand means for the table: the stacks, and who is out (R27)."""

from typing import NamedTuple

from poker.claims import gross_winnings
from poker.hand import Hand


class Knockout(NamedTuple):
    seat: int
    stack: int
    """At the start of the hand: of those out in one hand, the larger stack finishes higher."""
    by: tuple[int, ...]
    """The seats that won the last pot that the player was in."""


def nets(hand: Hand) -> dict[int, int]:
    """Won minus put in, by seat."""
    won = gross_winnings(hand.awards())
    return {p.seat: won.get(p.seat, 0) - p.paid - p.dead for p in hand.players}


def knockouts(hand: Hand) -> list[Knockout]:
    """Who has no chips left, the lowest finisher first. Equal stacks tie."""
    awards, results = hand.awards(), nets(hand)
    out = []
    for player in hand.players:
        if player.start + results[player.seat] == 0:
            last_pot = max((a.pot for a in awards if player.seat in a.seats), default=0)
            winners = {seat for award in awards if award.pot == last_pot for seat in award.shares}
            out.append(Knockout(player.seat, player.start, tuple(sorted(winners))))
    return sorted(out, key=lambda knockout: knockout.stack)
