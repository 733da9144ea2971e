"""Asking the engine what each player could have done."""

from dataclasses import replace

from poker.engine.actions import CHECK, DECISIONS, FOLD, Action
from poker.engine.rules import FIXED_LIMIT, RAISE_UNANSWERED
from poker.history.playback import Playback
from poker.history.record import HandRecord


class Options:
    """The decisions at which players had less than a free choice, by index in the actions."""

    def __init__(self) -> None:
        self.no_raise: set[int] = set()
        self.no_choice: set[int] = set()  # a check or fold written for one who was not asked
        self.all_in: set[int] = set()  # seats


def is_deep(record: HandRecord, actions: list[Action]) -> bool:
    """Say whether the betting stayed clear of every stack and cap, so every choice was free."""
    rules = record.rules
    if rules.betting == FIXED_LIMIT or rules.cap:
        return False
    reach = rules.big_blind
    for post in record.posts:
        reach += post.amount
    highest = 0
    for action in actions:
        if action.cards:
            reach += highest
            highest = 0
        elif action.to > highest:
            highest = action.to
    return reach + highest < min([seat.stack for seat in record.seats])


def ask_engine(record: HandRecord, actions: list[Action]) -> Options:
    """Replay the hand to find who was all-in, and who could not raise or had no choice."""
    # A raise that nobody could call is no real chance, even where a site lets it be made.
    if RAISE_UNANSWERED in record.rules.house:
        rules = replace(record.rules, house=record.rules.house - {RAISE_UNANSWERED})
        record = replace(record, rules=rules)
    playback = Playback(record)
    hand = playback.hand
    options = Options()
    options.all_in.update([player.seat for player in hand.players if not player.stack])
    for index, action in enumerate(actions):
        player = hand.by_seat.get(action.seat)
        if player is not None and action.kind in DECISIONS:
            if action.kind in (CHECK, FOLD) and (hand.to_act is None or not player.stack):
                options.no_choice.add(index)
            if not hand.can_raise(player):
                options.no_raise.add(index)
            if action.to and action.to == player.bet + player.stack:
                options.all_in.add(player.seat)
        playback.step(action)
    return options
