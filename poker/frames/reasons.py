"""Why each pot went where it did (R17, R19, R23, R31-R33)."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Final

from poker.cards.deck import Cards, are_known, card_names
from poker.cards.hand_names import RANK_NAMES, have_same_name, name_strength
from poker.cards.low import NO_LOW, name_low
from poker.cards.ranking import HIGH_CARD, ROYAL_FLUSH, category, playing_ranks, strength
from poker.engine.hand import Hand
from poker.engine.player import Player
from poker.engine.pots import Award
from poker.engine.showdown import allows_low, is_readable
from poker.engine.variants import HIGH, LOW, Omaha, Variant
from poker.frames.chips import stack_up
from poker.frames.shapes import AwardFrame, number
from poker.frames.words import listed, on_board, pot_name

_PARTS: Final = {2: "a quarter", 3: "a sixth", 4: "an eighth"}
"""What each of so many players who share a half gets of the whole."""


def explain(
    hand: Hand, award: Award, awards: Sequence[Award], chips: Mapping[str, int]
) -> AwardFrame:
    """Describe an award and its reason from shown cards only, so every viewer reads the same."""
    variant, board, half = hand.rules.variant, tuple(hand.boards[award.board]), award.half or HIGH
    players = [hand.by_seat[seat] for seat in award.seats]
    shown = {
        player.seat: player.shown
        for player in players
        if is_readable(board) and are_known(player.shown) and not player.mucked
    }
    winning = [shown[seat] for seat in award.shares if seat in shown and len(players) > 1]
    losing = [hole for seat, hole in shown.items() if seat not in award.shares]
    if not winning:
        why = _without_cards(players, award)
    elif half == LOW:
        why = _by_low(winning, losing, board, variant)
    else:
        why = _by_high(winning, losing, board, variant)
    if variant.has_low and sum(not player.mucked for player in players) > 1:
        why += _division(hand, award, awards, is_all_shown=len(shown) == len(players))
    boards = {other.board for other in awards if other.pot == award.pot}
    name = on_board(pot_name(award.pot, awards[-1].pot + 1), award.board, len(boards))
    playing = [card for hole in winning for card in variant.best_five(hole, board, half)]
    rake = rake_of(award)
    return {
        "name": f"{name}, {award.half}" if award.half else name,
        "board": award.board,
        "half": award.half,
        "amount": number(award.amount),
        "rake": number(rake),
        "shares": [
            {"seat": seat, "amount": number(share), "chips": stack_up(share, chips)}
            for seat, share in award.shares.items()
        ],
        "cards": card_names(dict.fromkeys(playing)),
        "why": why if rake else why + _odd_chips(hand, award),
    }


def rake_of(award: Award) -> int:
    """Return the part of an award that none of its winners was paid."""
    return award.amount - sum(award.shares.values())


def _without_cards(players: Sequence[Player], award: Award) -> str:
    """Say why a pot was won when no winning hand was shown."""
    others = [player for player in players if player.seat not in award.shares]
    if len(players) == 1:
        return "Everyone else folded."
    if others and all(player.mucked for player in others):
        return f"{listed([player.name for player in others])} mucked."
    return "The winning cards are not on record."


def _by_high(
    winning: Sequence[Cards], losing: Sequence[Cards], board: Cards, variant: Variant
) -> str:
    """Say how the winning hands beat the best of the losing ones, or why they split."""
    best = variant.strength(winning[0], board)
    if len(winning) > 1:
        is_board = not isinstance(variant, Omaha) and best == variant.strength((), board)
        what = "play the board," if is_board else "have"
        return f"Split: {_all_of(winning)} {what} {name_strength(best).lower()}."
    if not losing:
        return f"{name_strength(best)}; no other hand was shown."
    second = max(variant.strength(hole, board) for hole in losing)
    won, lost = name_strength(best, kicker=False), name_strength(second, kicker=False)
    # "Ace high beats…", but "One pair, aces, beats…".
    comma = "" if category(best) in (HIGH_CARD, ROYAL_FLUSH) else ","
    if second >= best:
        return f"{won}{comma} is paid, though another hand shown is at least as good."
    if not have_same_name(best, second):
        return (
            f"{won}{comma} beats {lost.lower()}.{_surprise(best, second, losing, board, variant)}"
        )
    ranks = zip(playing_ranks(best), playing_ranks(second), strict=True)
    high, low = next((own, other) for own, other in ranks if own != other)
    return f"Both have {won.lower()}; the {RANK_NAMES[high]} kicker beats the {RANK_NAMES[low]}."


def _surprise(
    best: int, second: int, losing: Sequence[Cards], board: Cards, variant: Variant
) -> str:
    """Give the rule, where somebody used to Hold'em would pay another hand (R31, R34)."""
    if isinstance(variant, Omaha):
        # `strength` takes seven cards at most.
        twos = [two for hole in losing for two in combinations(hole, 2)]
        if max(strength((*two, *board)) for two in twos) > best:
            return " Exactly two hole cards must play."
    elif category(best) < category(second):
        return " That is the order in short deck."
    return ""


def _by_low(
    winning: Sequence[Cards], losing: Sequence[Cards], board: Cards, variant: Variant
) -> str:
    best = variant.strength(winning[0], board, LOW)
    second = max((variant.strength(hole, board, LOW) for hole in losing), default=NO_LOW)
    if len(winning) > 1:
        return f"Split: {_all_of(winning)} have {name_low(best)}."
    if second == NO_LOW:
        return f"{name_low(best)} is the only low shown."
    return f"{name_low(best)} beats {name_low(second)}."


def _all_of(hands: Sequence[Cards]) -> str:
    return "both" if len(hands) == 2 else "all"


def _division(hand: Hand, award: Award, awards: Sequence[Award], *, is_all_shown: bool) -> str:
    """Say why a hi/lo pot was scooped, halved or quartered (R32)."""
    if not award.half:
        takes = "scoops" if len(award.shares) == 1 else "takes all"
        if not allows_low(hand.boards[award.board]):
            return f" The board allows no low, so the high {takes}."
        return f" Nobody has a low, so the high {takes}." if is_all_shown else ""
    high, low = (
        [*other.shares] for other in awards if (other.pot, other.board) == (award.pot, award.board)
    )
    if high == low:
        name = hand.by_seat[high[0]].name
        return f" With the high and the low, {name} scoops." if len(high) == 1 else ""
    if len(award.shares) > 1:
        part = _PARTS.get(len(award.shares), "a share")
        return f" They share the {award.half} half, which is {part} of the pot each."
    return " A low halves the pot."


def _odd_chips(hand: Hand, award: Award) -> str:
    """Say who got an odd chip, if anybody did."""
    least = min(award.shares.values())
    favoured = [hand.by_seat[seat].name for seat, share in award.shares.items() if share > least]
    if not favoured:
        return ""
    chips = "chip goes" if len(favoured) == 1 else "chips go"
    is_by_rule = [*award.shares.values()] == sorted(award.shares.values(), reverse=True)
    why = "first left of the button" if is_by_rule else "as the source has it"
    return f" The odd {chips} to {listed(favoured)}, {why}."
