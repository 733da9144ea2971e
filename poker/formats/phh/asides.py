"""Finds what plain PHH would refuse or get wrong, and so must go in comments and `_` fields."""

from collections.abc import Callable

from poker.cards.deck import UNKNOWN
from poker.engine.actions import (
    ANTE,
    BIG_BLIND,
    BUTTON_BLIND,
    CALL,
    CHECK,
    DEAD_BLIND,
    DEAL,
    DECISIONS,
    FOLD,
    HOUSE_CHIPS,
    MUCK,
    RAISE,
    SHOW,
    TABLE_ANTE,
    WINS,
    Action,
    last_decision,
)
from poker.engine.refusals import CannotRaise
from poker.engine.variants import OMAHA
from poker.formats.declarations import with_house
from poker.formats.phh.codes import betting_of, code_for
from poker.history.playback import Playback
from poker.history.record import HandRecord


def find_asides(
    record: HandRecord, actions: list[Action], leave_out: Callable[[str], None]
) -> set[int]:
    """Return the indexes of actions to write as comments, and report what others will miss."""
    unanswered, by_house_rule = _departures(record, actions)
    rules, variant, code = record.rules, record.rules.variant, code_for(record.rules)
    if variant.hole_cards > OMAHA.hole_cards:
        leave_out(f"PHH has no code for {variant.title}, so other programs may refuse its cards.")
    gaps = {
        "A raise that nobody could call is written as a call; its size": bool(unanswered),
        "The house rule that allows one of the actions": by_house_rule,
        "Each board after the first": any(action.board for action in actions),
        "Who won without showing": any(action.kind in WINS for action in actions),
        f"That the game is {rules.betting}": rules.betting != betting_of(code),
        "That three of a kind beats a straight": variant.trips_beat_straight,
        "What part of an ante can win": _has_part_of_an_ante_beside_dead_chips(record),
        "The betting cap": rules.cap > 0,
        "What the site added to the pot": any(post.kind == HOUSE_CHIPS for post in record.posts),
        "What was won outside the pot": bool(record.claim and any(record.claim.outside.values())),
    }
    for gap, applies in gaps.items():
        if applies:
            leave_out(f"{gap} is only in a comment or a `_` field, which other programs ignore.")
    return unanswered | _unusual_calls(record, actions) | _unusual_showings(record, actions)


def _has_part_of_an_ante_beside_dead_chips(record: HandRecord) -> bool:
    """Say whether a hand has both kinds of ante (R12, R13), of which PHH holds one to a hand."""
    antes = {post.amount for post in record.posts if post.kind == ANTE}
    return len(antes) > 1 and any(post.kind in (TABLE_ANTE, DEAD_BLIND) for post in record.posts)


def _departures(record: HandRecord, actions: list[Action]) -> tuple[set[int], bool]:
    """Return the raises that nobody could call (R15), and whether other rules are bent too."""
    if not record.rules.house:
        return set(), False
    standard = Playback(record, with_house(record.rules, frozenset()))
    unanswered, has_others = set(), False
    for at, action in enumerate(actions):
        if action.kind == DEAL:  # no house rule is about the deal
            continue
        exact = standard.step(action)
        if action.kind in DECISIONS and exact.ruling and not action.ruling:
            refusal = standard.hand.rulings[-1]
            if action.kind == RAISE and isinstance(refusal, CannotRaise) and refusal.rule == "R15":
                unanswered.add(at)
            else:
                has_others = True
    return unanswered, has_others or standard.is_broken


def _unusual_calls(record: HandRecord, actions: list[Action]) -> set[int]:
    """Return the calls that a bare `cc` may misstate: wrong ones, or of a short big blind."""
    big_blind = record.rules.big_blind
    blinds = [post.amount for post in record.posts if post.kind in (BIG_BLIND, BUTTON_BLIND)]
    is_short = all(blind < big_blind for blind in blinds)
    return {
        at
        for at, action in enumerate(actions)
        if action.kind in (CHECK, CALL) and (action.ruling or (is_short and action.to == big_blind))
    }


def _unusual_showings(record: HandRecord, actions: list[Action]) -> set[int]:
    """Return the shows and mucks other than PHH's one for each player at a showdown."""
    if not any(action.kind in (SHOW, MUCK) for action in actions):
        return set()
    last = last_decision(actions)
    waiting = {seat.number for seat in record.seats} - {a.seat for a in actions if a.kind == FOLD}
    live, size = len(waiting), record.rules.variant.hole_cards
    unusual = set()
    for at, action in enumerate(actions):
        if action.kind in (SHOW, MUCK):
            is_partial = 0 < len(action.cards) - action.cards.count(UNKNOWN) < size
            if at < last or live < 2 or action.seat not in waiting or is_partial:
                unusual.add(at)
            else:
                waiting.remove(action.seat)
                live -= action.kind == MUCK
    return unusual
