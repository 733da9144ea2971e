"""Works out the rules by which a hand in PokerStars' layout was played."""

from functools import lru_cache
from typing import Final

from poker.engine import rules
from poker.engine.actions import (
    BIG_BLIND,
    BUTTON_BLIND,
    DECISIONS,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Post,
    starts_on_flop,
)
from poker.engine.amounts import WHOLE
from poker.engine.player import Seat
from poker.engine.rules import FIXED_LIMIT, Rules
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM
from poker.formats.currencies import PLAY_MONEY
from poker.formats.pokerstars.header import GGPOKER, GameHeader

_HOUSE: Final = frozenset(
    {rules.RAISE_UNANSWERED, rules.MUCK_ALL_IN, rules.FOLD_ABSENT_ALL_IN, rules.MATCH_ALL_IN_ONLY}
)


def blinds_of(game: GameHeader, seats: list[Seat], posts: list[Post]) -> tuple[int, int]:
    """Return the small and big blind: the header's, unless only the posts can tell."""
    if game.variant is SHORT_DECK and _has_button_blind(game, posts):
        posted = _full_post(BUTTON_BLIND, seats, posts)
        is_stated = game.site != GGPOKER and not game.low_stake  # GGPoker's figure may be the ante
        return 0, (game.high_stake or posted) if is_stated else (posted or game.high_stake)
    if game.variant is not None and not game.high_stake and game.variant is not TEXAS_HOLDEM:
        return _full_post(SMALL_BLIND, seats, posts), _full_post(BIG_BLIND, seats, posts)
    if game.betting == FIXED_LIMIT:
        half = game.low_stake // 2
        return _full_post(SMALL_BLIND, seats, posts) or half, game.low_stake
    if game.site == GGPOKER and game.tournament_id:  # its header can be a level ahead
        return (
            _full_post(SMALL_BLIND, seats, posts) or game.low_stake,
            _full_post(BIG_BLIND, seats, posts) or game.high_stake,
        )
    return game.low_stake, game.high_stake


def _has_button_blind(game: GameHeader, posts: list[Post]) -> bool:
    """Say whether short deck is played with a button blind, even if the button could not pay."""
    kinds = {post.kind for post in posts}
    return BUTTON_BLIND in kinds or not (game.low_stake or BIG_BLIND in kinds)


def _full_post(kind: str, seats: list[Seat], posts: list[Post]) -> int:
    """Return the first post of a kind, or 0 if it was all-in and so may be short."""
    for post in posts:
        if post.kind == kind:
            posted = sum([other.amount for other in posts if other.seat == post.seat])
            is_all_in = any(seat.number == post.seat and seat.stack <= posted for seat in seats)
            return 0 if is_all_in else post.amount
    return 0


def counts_cents(
    game: GameHeader, seats: list[Seat], posts: list[Post], actions: list[Action]
) -> bool:
    return (
        _is_money(game)
        or any(seat.stack % WHOLE for seat in seats)
        or any(post.amount % WHOLE for post in posts)
        or any((action.to + action.adds) % WHOLE for action in actions)
    )


def _is_money(game: GameHeader) -> bool:
    return game.currency not in ("", PLAY_MONEY)


def is_bomb_pot(posts: list[Post], actions: list[Action]) -> bool:
    if any(post.kind in (SMALL_BLIND, BIG_BLIND, STRADDLE) for post in posts) or not posts:
        return False
    return starts_on_flop(actions)


def has_betting_on_boards(actions: list[Action]) -> bool:
    """Say whether several boards were bet on, rather than run out after the betting."""
    first = next(at for at, action in enumerate(actions) if action.board)
    return any(action.kind in DECISIONS for action in actions[first:])


@lru_cache(maxsize=256)
def usual_rules(game: GameHeader, small_blind: int, big_blind: int, in_cents: bool) -> Rules:
    return Rules(
        small_blind=small_blind,
        big_blind=big_blind,
        variant=game.variant or TEXAS_HOLDEM,
        betting=game.betting,
        chip=1 if in_cents or _is_money(game) or small_blind % WHOLE else WHOLE,
        tournament=bool(game.tournament_id),
        big_bet=game.high_stake if game.betting == FIXED_LIMIT and game.low_stake else 0,
        cap=game.cap,
        house=_HOUSE,
    )
