"""Who won a pot that the shown cards do not settle: by private cards, or by the source's word."""

from poker.audit.claims import gross_winnings, take_rake
from poker.cards.deck import are_known
from poker.cards.low import NO_LOW
from poker.engine import showdown
from poker.engine.actions import WIN, WIN_LOW, Action
from poker.engine.hand import Hand
from poker.engine.player import Player
from poker.engine.pots import Award, split_pot
from poker.engine.variants import LOW
from poker.history.verdict import Payout


def wins_by_unshown_cards(hand: Hand, awards: list[Award]) -> list[Action]:
    """Where a record knows every hand but logs no showdown, declare what the cards say."""
    variant = hand.rules.variant
    best: dict[tuple[str, int], dict[int, int]] = {}
    for award in awards:
        board, left = hand.boards[award.board], _candidates(hand, award)
        if award.shares or not showdown.is_readable(board):
            continue
        if all(are_known(player.cards) for player in left):
            for half in reversed(variant.halves):
                held = {player.seat: variant.strength(player.cards, board, half) for player in left}
                top = max(held.values())
                if top != NO_LOW:
                    winners = {seat: top for seat in held if held[seat] == top}
                    best.setdefault((half, award.board), {}).update(winners)
    return [
        Action(
            WIN_LOW if half == LOW else WIN,
            seat,
            board=index,
            place=len({other for other in held.values() if other > own}),
        )
        for (half, index), held in best.items()
        for seat, own in held.items()
    ]


def with_stated_winners(hand: Hand, awards: list[Award], stated: Payout | None) -> list[Award]:
    """Give each undecided pot to those of its candidates whom the source paid."""
    if stated is None:
        return awards
    chip = hand.rules.chip
    decided = gross_winnings(awards)
    unexplained = {seat: won - decided.get(seat, 0) for seat, won in stated.won.items()}
    filled = []
    # Side pots first: fewer players can have won them.
    for award in reversed(awards):
        if not award.shares:
            left = [player.seat for player in _candidates(hand, award)]
            most = max([unexplained.get(seat, 0) for seat in left])
            paid = [seat for seat in left if unexplained.get(seat, 0) >= min(most, 2 * chip)]
            shares = split_pot(award.amount, paid, chip=chip)
            if most > 0 and hand.rules.variant.has_low:  # halves and quarters need not be equal
                owed = {seat: unexplained[seat] for seat in paid}
                shares = take_rake(owed, sum(owed.values()) - award.amount, chip=chip)
            award = award._replace(shares=shares)
            for seat, share in shares.items():
                unexplained[seat] = unexplained.get(seat, 0) - share
        filled.append(award)
    return filled[::-1]


def _candidates(hand: Hand, award: Award) -> list[Player]:
    """Return those who may have won any half of a pot."""
    variant, board = hand.rules.variant, hand.boards[award.board]
    players = [hand.by_seat[seat] for seat in award.seats]
    left = [showdown.candidates(players, board, variant, half) for half in variant.halves]
    return [player for player in players if any(player in each for each in left)]
