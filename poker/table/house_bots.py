"""Decides for house bots, which look at their cards and play each in their own way."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import Final, NamedTuple

from poker.cards.deck import Card, rank_of, suit_of
from poker.cards.low import NO_LOW
from poker.cards.ranking import ONE_PAIR, category, playing_ranks, strength
from poker.engine.actions import CALL, CHECK, FOLD, Action
from poker.engine.board import FULL_BOARD
from poker.engine.hand import Hand, Option
from poker.engine.player import Player
from poker.engine.variants import LOW, Omaha, Variant


class Style(NamedTuple):
    """Describes how somebody plays, in shares from 0 to 1."""

    plays: float
    """The share of starting hands played in an unraised pot."""
    raises: float
    """The share of good hands that are bet or raised."""
    bluffs: float
    """The share of poor hands that are bet."""
    calls: float
    """How much worse than the price a hand may be, and still call."""


ROCK: Final = Style(plays=0.16, raises=0.55, bluffs=0.06, calls=0.0)
SHARK: Final = Style(plays=0.25, raises=0.85, bluffs=0.28, calls=0.05)
REGULAR: Final = Style(plays=0.32, raises=0.6, bluffs=0.16, calls=0.1)
CALLER: Final = Style(plays=0.52, raises=0.22, bluffs=0.05, calls=0.24)
MANIAC: Final = Style(plays=0.5, raises=0.9, bluffs=0.42, calls=0.16)


def house_bot_action(hand: Hand, player: Player, chance: Random) -> Action:
    """Return the action of a bot at a table. Each seat keeps to a style of its own."""
    styles = REGULAR, CALLER, SHARK, MANIAC
    return decide(hand, player, styles[player.seat % len(styles)], chance)


def decide(hand: Hand, player: Player, style: Style, chance: Random) -> Action:
    """Return a legal fold, check, call, bet or raise by the player whose turn it is."""
    _, stay, *wager = hand.legal()
    judge = _after_the_flop if hand.street else _before_the_flop
    stays, raises = judge(hand, player, style, stay.amount, chance)
    if raises and wager:
        return Action(wager[0].kind, player.seat, _size(hand, wager[0], chance))
    return Action(CHECK if stay.kind == CHECK else CALL if stays else FOLD, player.seat)


def _before_the_flop(
    hand: Hand, player: Player, style: Style, owed: int, chance: Random
) -> tuple[bool, bool]:
    blinds = hand.current_bet / hand.rules.big_blind
    is_short = player.start < 30 * hand.rules.big_blind
    lateness = 0.75 + 0.5 * player.index / len(hand.players) if player.index > 1 else 1.1
    discount = 1 + player.bet / hand.current_bet
    playable = style.plays * lateness * discount / min(blinds, 12 if is_short else 60) ** 0.5
    better = _share_of_better_hands(hand.rules.variant, player.cards)
    raisable = playable * (0.8 if blinds <= 1 else 0.35) * style.raises
    return better < playable, better < max(raisable, 0.015)


def _after_the_flop(
    hand: Hand, player: Player, style: Style, owed: int, chance: Random
) -> tuple[bool, bool]:
    worth = max(_worth(hand.rules.variant, player.cards, board) for board in hand.boards)
    worth += chance.uniform(-0.08, 0.08)
    if not owed:
        bluffs = style.bluffs * 2 / hand.betting.live
        return True, chance.random() < (0.25 + 0.7 * style.raises if worth > 0.55 else bluffs)
    price = owed / (hand.pot + owed)
    is_bluff = not player.bet and chance.random() < style.bluffs / 8
    raises = is_bluff or (worth > 0.8 and chance.random() < style.raises)
    return worth + style.calls > 0.2 + price + (0.12 if player.bet else 0), raises


def _size(hand: Hand, wager: Option, chance: Random) -> int:
    """Return a round sum to bet, or everything if little would be left."""
    if hand.current_bet:
        to = hand.current_bet * chance.choice((2.5, 3, 3, 3.5, 4))
    else:
        to = hand.pot * chance.choice((0.35, 0.5, 0.5, 0.65, 0.75, 1))
    step = hand.rules.small_blind or hand.rules.big_blind
    if to > 0.6 * wager.maximum:
        return wager.maximum
    return max(wager.minimum, round(to / step) * step)


def _share_of_better_hands(variant: Variant, cards: Sequence[Card]) -> float:
    """Judge a starting hand by its best two cards. With more cards, others have better ones too."""
    scores = _all_scores(variant)
    best = max(_score(*two) for two in combinations(cards, 2))
    return 1 - (bisect_left(scores, best) / len(scores)) ** (len(cards) - 1)


@cache
def _all_scores(variant: Variant) -> list[float]:
    return sorted(_score(*cards) for cards in combinations(variant.deck, 2))


def _score(first: Card, second: Card) -> float:
    """Score a starting hand. High cards, a pair, one suit and small gaps all count."""
    low, high = sorted((rank_of(first), rank_of(second)))
    if low == high:
        return 25 + 2 * high
    suited = 3.5 if suit_of(first) == suit_of(second) else 0
    return 2 * high + low + suited - 0.7 * min(high - low, 5)


def _worth(variant: Variant, cards: Sequence[Card], board: Sequence[Card]) -> float:
    """Estimate how often the hand will turn out best, from 0 to 1."""
    # The more cards everyone holds, the less the same hand is worth.
    high = _high_worth(variant, cards, board) - 0.05 * (len(cards) - 2)
    has_low = variant.has_low and variant.strength(cards, board, LOW) != NO_LOW
    return max(high + 0.15, 0.55) if has_low else high


def _high_worth(variant: Variant, cards: Sequence[Card], board: Sequence[Card]) -> float:
    made = variant.strength(cards, board)
    gain = category(made) - category(strength(board))
    if gain > ONE_PAIR:
        return min(0.62 + 0.09 * gain, 1)
    if gain == ONE_PAIR:
        own = {rank_of(card) for card in cards}
        paired = next((rank for rank in playing_ranks(made) if rank in own), 0)
        above = len({rank_of(card) for card in board if rank_of(card) > paired})
        return max(0.68 - 0.14 * above, 0.3)
    if len(board) < FULL_BOARD and _has_draw(variant, cards, board):
        return 0.56 if len(board) == 3 else 0.42
    return 0.02 * max(map(rank_of, cards))


def _has_draw(variant: Variant, cards: Sequence[Card], board: Sequence[Card]) -> bool:
    if not isinstance(variant, Omaha):
        return _is_drawing(cards, board)
    # Four cards to a flush or a straight count only as two and two (R31).
    return any(
        _is_drawing(two, others)
        for two in combinations(cards, 2)
        for others in combinations(board, 2)
    )


def _is_drawing(cards: Sequence[Card], board: Sequence[Card]) -> bool:
    suits = Counter(map(suit_of, (*cards, *board)))
    ranks = set(map(rank_of, (*cards, *board)))
    return any(suits[suit_of(card)] == 4 for card in cards) or any(
        ranks.issuperset(range(low, low + 4)) for low in range(9)
    )
