"""Hands for tests, in PHH notation: p1 is left of the button, and the last player has it."""

from poker.audit.claims import gross_winnings
from poker.engine.amounts import chips
from poker.engine.hand import Hand
from poker.engine.player import Seat
from poker.engine.posts import blind_seats, forced_posts
from poker.engine.rules import Rules
from poker.history.notation import parse_action
from poker.history.record import Claim, HandRecord


def record(
    *actions,
    blinds=(5, 10),
    stacks=(500, 500, 500),
    cards=None,
    ante=0,
    big_blind_ante=0,
    straddle=None,
    missed=(),
    button_blind=False,
    won=None,
    rake=0,
    house=(),
    **rules,
):
    """Actions are Action objects or strings such as "p3 cbr 30, p1 f". Amounts are whole chips.

    `cards` is "AsAh KsKh ????", from p1. Other keywords are Rules fields, in hundredths.
    """
    settings = Rules(
        small_blind=chips(blinds[0]),
        big_blind=chips(blinds[1]),
        house=frozenset(house),
        **{"straddle": straddle is not None} | rules,
    )
    seats = [Seat(number, f"p{number}", chips(stack)) for number, stack in enumerate(stacks, 1)]
    small, big = (None, None) if button_blind else blind_seats(seats, len(seats))
    posts = forced_posts(
        settings,
        seats,
        small_blind=small,
        big_blind=big,
        ante=chips(ante),
        big_blind_ante=chips(big_blind_ante),
        straddle=straddle,
        missed=missed,
        button_blind=len(seats) if button_blind else None,
    )
    deals = [f"d dh p{number} {pair}" for number, pair in enumerate((cards or "").split(), 1)]
    claim = won and Claim({seat: chips(amount) for seat, amount in won.items()}, chips(rake))
    return HandRecord(settings, seats, len(seats), posts, parse(*deals, *actions), claim)


def parse(*actions):
    return [
        parse_action(part) if isinstance(part, str) else part
        for action in actions
        for part in (action.split(",") if isinstance(action, str) else [action])
    ]


def play(*actions, **table):
    """The engine's Hand after these actions; takes what `record` takes."""
    told = record(*actions, **table)
    hand = Hand(told.rules, told.seats, told.button, told.posts)
    for action in told.actions:
        hand.apply(action)
    return hand


def final_stacks(hand):
    """In whole chips, from p1, once the pots are paid."""
    assert hand.is_over
    won = gross_winnings(hand.awards())
    return [(player.chips + won.get(player.seat, 0)) / 100 for player in hand.players]
