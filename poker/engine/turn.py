"""What a hand is waiting for, and from whom."""

from typing import Final, NamedTuple

from poker.engine.actions import BOARD, WIN, WIN_LOW
from poker.engine.hand import Hand, Option
from poker.engine.player import Player
from poker.engine.showdown import allows_low

DECISION: Final = "decision"
VOTE: Final = "vote"
SHOWDOWN: Final = "showdown"
WINNER: Final = "winner"
STAGES: Final = (DECISION, VOTE, BOARD, SHOWDOWN, WINNER)


class Turn(NamedTuple):
    """The stage that a hand is at, the player that it waits for, and what may be done."""

    stage: str
    player: Player | None
    """Nobody, while board cards or a declared winner are due."""
    options: list[Option]


def next_turn(hand: Hand) -> Turn | None:
    """Return what the hand is waiting for, or None once it is over."""
    if hand.to_act is not None:
        return Turn(DECISION, hand.to_act, hand.legal())
    if hand.is_over:
        return None
    voter = hand.to_vote
    if voter is not None:
        return Turn(VOTE, voter, hand.legal(voter.seat))
    shower = hand.to_show
    if hand.next_board is not None and not (shower and hand.must_show):
        return Turn(BOARD, None, [Option(BOARD)])
    if shower is not None:
        return Turn(SHOWDOWN, shower, hand.legal(shower.seat))
    has_low = hand.rules.variant.has_low and any(allows_low(board) for board in hand.boards)
    return Turn(WINNER, None, [Option(WIN), Option(WIN_LOW)] if has_low else [Option(WIN)])
