"""Works out what the sites' files leave unsaid, in the ways that they have in common."""

import re
from functools import lru_cache
from typing import Final

from poker.audit.tally import tally
from poker.cards.deck import are_known
from poker.engine import rules
from poker.engine.actions import (
    ANTE,
    BETTING,
    BIG_BLIND,
    BOARD,
    BUTTON_BLIND,
    CALL,
    DEAL,
    FOLD,
    LIVE_BLIND,
    MUCK,
    SHOW,
    SMALL_BLIND,
    Action,
    Post,
)
from poker.engine.amounts import WHOLE
from poker.engine.posts import LIVE_POSTS
from poker.engine.variants import Variant
from poker.formats.builder import CENT, HandBuilder
from poker.formats.currencies import PLAY_MONEY
from poker.formats.games import variant_called
from poker.formats.spelling import moment_of
from poker.formats.times import find_zone
from poker.history.record import HOLDEM

ONLINE_RULES: Final = frozenset(
    {
        rules.RAISE_UNANSWERED,
        rules.MUCK_ALL_IN,
        rules.MATCH_ALL_IN_ONLY,
        rules.FOLD_ABSENT_ALL_IN,
        rules.COMPLETE_SHORT_BET,
        rules.UNCAPPED_HEADS_UP,
        rules.BUTTON_BIG_BLIND,
    }
)
ALL_IN_POST: Final = "all_in_post"
"""A post that took a whole stack, of which the source does not say what it was for."""
HERO: Final = "Hero"
CUT_SHORT: Final = "The hand's text stops before its result."

_HOLDEM: Final = re.compile(r"(?:texas )?hold ?['\u2019]?em", re.I)
_STRUCTURES: Final = {
    "n": rules.NO_LIMIT,
    "c": rules.NO_LIMIT,
    "a": rules.NO_LIMIT,
    "p": rules.POT_LIMIT,
}


def set_game(hand: HandBuilder, name: str, limit: str) -> None:
    """Set the game, and its betting by a word such as `No Limit`, `PL`, `Cap` or `Fix Limit`."""
    hand.game, hand.variant = _game(name)
    hand.betting = _STRUCTURES.get(limit[:1].lower(), rules.FIXED_LIMIT)


@lru_cache(maxsize=64)
def _game(name: str) -> tuple[str, Variant | None]:
    name = HOLDEM if _HOLDEM.fullmatch(name) else name
    return name, variant_called(name)


def set_time(hand: HandBuilder, found: re.Match[str]) -> None:
    """Set the start to the time that `find_time` found, and note if it has no known zone."""
    source, zone = hand.source, found["zone"]
    source.started_at = moment_of(found)
    source.zone_is_unknown = source.started_at is not None and not (zone and find_zone(zone))


def set_stakes(hand: HandBuilder, low: int, high: int) -> None:
    """Set the blinds by a header's two figures, which in fixed-limit are the sizes of the bets."""
    if hand.betting == rules.FIXED_LIMIT:
        hand.small_blind, hand.big_blind, hand.big_bet = 0, low, high
    else:
        hand.small_blind, hand.big_blind = low, high


def settle(hand: HandBuilder) -> None:
    """Finish a hand: its players, its blinds, its button and its smallest chip."""
    source = hand.source
    if not hand.cut_off or any(action.kind == BOARD for action in hand.actions):
        hand.unseat_idle(hand.seats)
    if source.hero is None and len(hand.dealt) == 1:
        source.hero = hand.dealt[0]
    if hand.tournament:
        source.currency = ""
    elif source.currency not in ("", PLAY_MONEY):
        hand.chip = CENT
    _name_all_ins(hand)
    _take_blinds(hand)
    hand.name_posts()
    blinds = [post.seat for post in hand.posts if post.kind in (SMALL_BLIND, BIG_BLIND)]
    if blinds and not hand.button:  # a dead button lies just before the first blind (R24)
        hand.button = blinds[0] - 1 or rules.MAX_PLAYERS


def mark_anonymous(hand: HandBuilder, label: re.Pattern[str]) -> None:
    """Mark a hand in which every opponent has only the site's label for a seat as a name."""
    own = hand.dealt[0] if len(hand.dealt) == 1 else hand.source.hero
    others = [seat.name for seat in hand.seats.values() if seat.number != own]
    hand.source.anonymous = all(name == HERO or label.fullmatch(name) for name in others)


def _name_all_ins(hand: HandBuilder) -> None:
    """Name each all-in post by where it stands: among the antes, or for the next blind due."""
    kinds = [post.kind for post in hand.posts]
    if ALL_IN_POST not in kinds:
        return
    anted = {post.seat for post in hand.posts if post.kind in (ANTE, ALL_IN_POST)}
    has_antes = ANTE in kinds and anted.issuperset(hand.seats)
    for at, post in enumerate(hand.posts):
        if post.kind == ALL_IN_POST:
            if has_antes and all(
                each.kind != ANTE or each.seat != post.seat for each in hand.posts
            ):
                kinds[at] = ANTE
            elif BIG_BLIND in kinds[:at]:
                kinds[at] = LIVE_BLIND
            else:
                is_followed = BIG_BLIND in kinds or ALL_IN_POST in kinds[at + 1 :]
                kinds[at] = SMALL_BLIND if is_followed and SMALL_BLIND not in kinds else BIG_BLIND
            hand.posts[at] = Post(kinds[at], post.seat, post.amount)


def _take_blinds(hand: HandBuilder) -> None:
    """Take the blinds from the posts, as a header may be a level ahead, rounded or silent."""
    if button_blind := hand.full_post(BUTTON_BLIND):
        hand.small_blind, hand.big_blind = 0, button_blind
        return
    small = hand.full_post(SMALL_BLIND) or hand.small_blind
    big = hand.full_post(BIG_BLIND) or hand.big_blind or _first_call(hand)
    if not big:
        big = max([2 * small, *[post.amount for post in hand.posts if post.kind in LIVE_POSTS]])
    unit = hand.chip or (CENT if big % WHOLE else WHOLE)
    hand.small_blind, hand.big_blind = small or big // (2 * unit) * unit, big or WHOLE


def _first_call(hand: HandBuilder) -> int:
    """Return the big blind as the first to limp shows it, or 0 if nobody did."""
    for action in hand.actions:
        if action.kind not in (DEAL, FOLD):
            own = [post for post in hand.posts if post.seat == action.seat]
            spent = action.adds + sum([post.amount for post in own])
            if action.kind != CALL or spent >= hand.seats[action.seat].stack:
                return 0
            return action.adds + sum([post.amount for post in own if post.kind in LIVE_POSTS])
    return 0


def count_mucked_cards(hand: HandBuilder) -> None:
    """Let the cards judge a muck that the site paid, as there a muck only hides a hand."""
    for seat in hand.claim.won:
        if any(action.kind == DEAL and action.seat == seat for action in hand.actions):
            hand.retract(Action(MUCK, seat))


def end_showdown(hand: HandBuilder) -> None:
    """Play a showdown of which the source gives the cards, but does not say who showed them.

    A winner did. So did everybody in an all-in that was run out in a tournament (R22), or that
    was cashed out of. Any other hand may have been mucked, so it stays private. A hand whose cards
    are not given was mucked.
    """
    played = [each for each in hand.actions if each.kind in BETTING or each.kind == BOARD]
    active = {post.seat for post in hand.posts} | {action.seat for action in played}
    folded = {action.seat for action in played if action.kind == FOLD}
    live = [seat for seat in hand.seats if seat in active and seat not in folded]
    held = {a.seat: a.cards for a in hand.actions if a.kind == DEAL and are_known(a.cards)}
    if hand.cut_off or len(live) < 2 or held.keys().isdisjoint(live):
        return
    is_run_out = bool(played) and played[-1].kind == BOARD
    all_show = is_run_out and (hand.tournament or bool(hand.claim.outside))
    stated = {action.seat for action in hand.actions if action.kind in (SHOW, MUCK)}
    winners = _winners(hand)
    for seat in [seat for seat in live if seat not in stated]:
        if seat not in held:
            hand.act(Action(MUCK, seat))
        elif all_show or seat in winners:
            hand.show(seat, held[seat])


def _winners(hand: HandBuilder) -> list[int]:
    """Return the seats that were paid, but for one that only got back a bet that nobody called."""
    stakes = tally(hand.record()) if len(hand.claim.won) > 1 else None
    return [paid[0] for paid in hand.claim.won.items() if not stakes or paid != stakes.returned]
