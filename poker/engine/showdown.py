"""Who shows when, and who wins each pot (R16, R17, R21-R23, R29, R32, R33)."""

from collections.abc import Mapping, Sequence

from poker.cards.deck import UNKNOWN, Card, are_known
from poker.cards.low import NO_LOW, low_bits
from poker.engine.board import FULL_BOARD
from poker.engine.player import Player
from poker.engine.pots import Award, Pot, divide, split_pot
from poker.engine.rules import SILENT_MUCK, Rules
from poker.engine.variants import HIGH, LOW, TEXAS_HOLDEM, Variant


def showing_order(players: Sequence[Player], aggressor: Player | None) -> list[Player]:
    """Order those still in from the last round's last raiser, side pots first (R21, R22)."""
    first = aggressor.index if aggressor else 0
    live = [player for player in (*players[first:], *players[:first]) if not player.folded]
    return sorted(live, key=lambda player: -player.paid)


def is_readable(board: Sequence[Card]) -> bool:
    """Say whether the board has all five cards, and each is known."""
    return len(board) == FULL_BOARD and UNKNOWN not in board


def allows_low(board: Sequence[Card]) -> bool:
    """Say whether a low can be made on this board, as far as its cards are known (R32)."""
    known = [card for card in board if card != UNKNOWN]
    return low_bits(known).bit_count() + FULL_BOARD - len(known) >= 3


def candidates(
    players: Sequence[Player],
    board: Sequence[Card],
    variant: Variant = TEXAS_HOLDEM,
    half: str = HIGH,
) -> list[Player]:
    """Return a pot's players who have neither mucked nor been beaten by a shown hand (R23)."""
    claimants = [player for player in players if not player.mucked]
    if not claimants:
        return [max(players, key=lambda player: player.mucked)]
    if len(claimants) == 1 or not is_readable(board):
        return claimants
    shown = {
        p.seat: variant.strength(p.shown, board, half) for p in claimants if are_known(p.shown)
    }
    best = max([NO_LOW + 1, *shown.values()])
    return [player for player in claimants if shown.get(player.seat, best) == best]


def winners(
    players: Sequence[Player], board: Sequence[Card], declared: Mapping[int, int], rules: Rules
) -> list[Player]:
    """Return who has the best high hand by what all could see; nobody, if that cannot tell."""
    left = candidates(players, board, rules.variant)
    shown = _shown(left, board)
    if len(left) == 1 or len(shown) == len(left):
        return left
    if named := _best_declared(left, declared):
        return named
    if SILENT_MUCK in rules.house and len(shown) == sum([player.tabled for player in left]):
        return shown
    return []


def low_winners(
    players: Sequence[Player], board: Sequence[Card], declared: Mapping[int, int], variant: Variant
) -> list[Player]:
    """Return who has the best low that was declared or shown; nobody, if there is none (R32)."""
    if sum([not player.mucked for player in players]) < 2 or not allows_low(board):
        return []
    left = candidates(players, board, variant, LOW)
    shown = _shown(left, board)
    return shown if len(shown) == len(left) else _best_declared(left, declared) or shown


def _shown(players: list[Player], board: Sequence[Card]) -> list[Player]:
    """Return those whose hands can be read."""
    return [player for player in players if are_known(player.shown)] if is_readable(board) else []


def _best_declared(players: list[Player], declared: Mapping[int, int]) -> list[Player]:
    places = [declared[player.seat] for player in players if player.seat in declared]
    return [p for p in players if declared.get(p.seat) == min(places)] if places else []


def award_pots(
    pots: Sequence[Pot],
    by_seat: Mapping[int, Player],
    boards: Sequence[Sequence[Card]],
    declared: Mapping[int, Mapping[int, int]],
    rules: Rules,
    declared_lows: Mapping[int, Mapping[int, int]] | None = None,
) -> list[Award]:
    """Divide each pot between the boards, then the high and the low, then the winners (R33).

    The places of declared winners are given by board, then by seat.
    """
    awards = []
    for number, pot in enumerate(pots):
        players = [by_seat[seat] for seat in pot.seats]
        if len(players) == 1:
            awards.append(Award(number, 0, pot.amount, pot.seats, {pot.seats[0]: pot.amount}))
            continue
        for index, part in enumerate(divide(pot.amount, len(boards), chip=rules.chip)):
            high = winners(players, boards[index], declared.get(index, {}), rules)
            halves = [("", high, part)]
            if high and rules.variant.has_low:
                lows = (declared_lows or {}).get(index, {})
                if low := low_winners(players, boards[index], lows, rules.variant):
                    larger, smaller = divide(part, 2, chip=rules.chip)
                    halves = [(HIGH, high, larger), (LOW, low, smaller)]
            for half, best, amount in halves:
                shares = split_pot(amount, [p.seat for p in best], chip=rules.chip) if best else {}
                awards.append(Award(number, index, amount, pot.seats, shares, half))
    return awards


def can_win(
    player: Player,
    pots: Sequence[Pot],
    by_seat: Mapping[int, Player],
    boards: Sequence[list[Card]],
    variant: Variant = TEXAS_HOLDEM,
) -> bool:
    """Say whether no hand shown so far beats the player's, in some half of a pot on some board."""
    for pot in pots:
        if player.seat in pot.seats:
            shown = [by_seat[seat].shown for seat in pot.seats if are_known(by_seat[seat].shown)]
            for board in boards:
                if not is_readable(board) or not are_known(player.cards):
                    return True
                for half in variant.halves:
                    own = variant.strength(player.cards, board, half)
                    best = max([variant.strength(cards, board, half) for cards in shown], default=0)
                    if own != NO_LOW and own >= best:
                        return True
    return False
