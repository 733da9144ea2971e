"""Why each pot went where it did (R17, R19, R23)."""

from collections.abc import Mapping, Sequence

from poker.cards.deck import Cards, are_known, card_names
from poker.cards.hand_names import RANK_NAMES, best_five, describe, have_same_name
from poker.cards.ranking import HIGH_CARD, ROYAL_FLUSH, category, playing_ranks, strength
from poker.engine.hand import Hand
from poker.engine.player import Player
from poker.engine.pots import Award
from poker.engine.showdown import is_readable
from poker.frames.chips import stack_up
from poker.frames.shapes import AwardFrame, number
from poker.frames.words import listed, on_board, pot_name


def explain(
    hand: Hand, award: Award, awards: Sequence[Award], chips: Mapping[str, int]
) -> AwardFrame:
    """Describe an award and its reason from shown cards only, so every viewer reads the same."""
    board = tuple(hand.boards[award.board])
    players = [hand.by_seat[seat] for seat in award.seats]
    # Board first: where a hole card only equals a board card, it is the board that plays.
    shown = {
        player.seat: (*board, *player.shown)
        for player in players
        if is_readable(board) and are_known(player.shown) and not player.mucked
    }
    winning = [shown[seat] for seat in award.shares if seat in shown and len(players) > 1]
    losing = [cards for seat, cards in shown.items() if seat not in award.shares]
    parts = sum(other.pot == award.pot for other in awards)
    name = on_board(pot_name(award.pot, awards[-1].pot + 1), award.board, parts)
    why = _by_cards(winning, losing, board) if winning else _without_cards(players, award)
    rake = rake_of(award)
    return {
        "name": name,
        "board": award.board,
        "amount": number(award.amount),
        "rake": number(rake),
        "shares": [
            {"seat": seat, "amount": number(share), "chips": stack_up(share, chips)}
            for seat, share in award.shares.items()
        ],
        "cards": card_names(dict.fromkeys(card for cards in winning for card in best_five(cards))),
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


def _by_cards(winning: Sequence[Cards], losing: Sequence[Cards], board: Cards) -> str:
    """Say how the winning hands beat the best of the losing ones, or why they split."""
    best = winning[0]
    if len(winning) > 1:
        who = "both" if len(winning) == 2 else "all"
        if strength(best) == strength(board):
            return f"Split: {who} play the board, {describe(best).lower()}."
        return f"Split: {who} have {describe(best).lower()}."
    if not losing:
        return f"{describe(best)}; no other hand was shown."
    second = max(losing, key=strength)
    won, lost = describe(best, kicker=False), describe(second, kicker=False)
    # "Ace high beats…", but "One pair, aces, beats…".
    comma = "" if category(strength(best)) in (HIGH_CARD, ROYAL_FLUSH) else ","
    if strength(second) >= strength(best):
        return f"{won}{comma} is paid, though another hand shown is at least as good."
    if not have_same_name(strength(best), strength(second)):
        return f"{won}{comma} beats {lost.lower()}."
    ranks = zip(playing_ranks(strength(best)), playing_ranks(strength(second)), strict=True)
    high, low = next((own, other) for own, other in ranks if own != other)
    return f"Both have {won.lower()}; the {RANK_NAMES[high]} kicker beats the {RANK_NAMES[low]}."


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
