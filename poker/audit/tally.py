"""Adding up what each seat put in, for a hand that the engine cannot vouch for."""

from typing import NamedTuple

from poker.engine.actions import BOARD, HOUSE_CHIPS, STRADDLE, WAGERS
from poker.engine.posts import LIVE_POSTS
from poker.engine.pots import uncalled_bet
from poker.history.record import HandRecord


class Stakes(NamedTuple):
    """What is at stake when the betting is over."""

    paid: dict[int, int]
    """By seat, less what came back."""
    pot: int
    returned: tuple[int, int]
    """The seat and amount of the last uncalled bet."""


def tally(record: HandRecord) -> Stakes | None:
    """Add up the amounts as stated, in any game; return None if a seat overspends its stack."""
    stacks = {seat.number: seat.stack for seat in record.seats}
    paid = dict.fromkeys(stacks, 0)
    bets = dict.fromkeys(stacks, 0)
    house = 0
    returned = (0, 0)

    def close_round() -> None:
        nonlocal returned
        seat, amount = uncalled_bet(bets)
        if amount:
            bets[seat] -= amount
            returned = seat, amount
        for seat, bet in bets.items():
            paid[seat] += bet
            bets[seat] = 0

    for kind, seat, amount in record.posts:
        if kind == HOUSE_CHIPS:
            house += amount
        elif seat not in stacks:
            return None
        elif kind in LIVE_POSTS:
            bets[seat] = amount if kind == STRADDLE else bets[seat] + amount
        else:
            paid[seat] += amount
    for action in record.actions:
        seat = action.seat
        if action.kind == BOARD:
            close_round()
        elif action.kind in WAGERS:
            if seat not in stacks:
                return None
            behind = stacks[seat] - paid[seat]
            to = bets[seat] + action.adds if action.adds else action.to
            bets[seat] = max(bets[seat], to or min(max(bets.values()), behind))
    close_round()
    if any(paid[seat] > stack for seat, stack in stacks.items()):
        return None
    return Stakes(paid, house + sum(paid.values()), returned)
