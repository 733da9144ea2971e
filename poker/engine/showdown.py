"""Who shows when, and who wins each pot (R16, R17, R21-R23, R29)."""

from collections.abc import Mapping, Sequence

from poker.cards.deck import UNKNOWN, Card, are_known
from poker.cards.ranking import strength
from poker.engine.board import FULL_BOARD
from poker.engine.player import Player
from poker.engine.pots import Award, Pot, divide, split_pot
from poker.engine.rules import SILENT_MUCK, Rules


def showing_order(players: Sequence[Player], aggressor: Player | None) -> list[Player]:
    """Order those still in from the last round's last raiser, side pots first (R21, R22)."""
    first = aggressor.index if aggressor else 0
    live = [player for player in (*players[first:], *players[:first]) if not player.folded]
    return sorted(live, key=lambda player: -player.paid)


def is_readable(board: Sequence[Card]) -> bool:
    """Say whether the board has all five cards, and each is known."""
    return len(board) == FULL_BOARD and UNKNOWN not in board


def candidates(players: Sequence[Player], board: Sequence[Card]) -> list[Player]:
    """Return a pot's players who have neither mucked nor been beaten by a shown hand (R23)."""
    claimants = [player for player in players if not player.mucked]
    if not claimants:
        return [max(players, key=lambda player: player.mucked)]
    if len(claimants) == 1 or not is_readable(board):
        return claimants
    shown = {p.seat: strength((*p.shown, *board)) for p in claimants if are_known(p.shown)}
    best = max(shown.values(), default=0)
    return [player for player in claimants if shown.get(player.seat, best) == best]


def winners(
    players: Sequence[Player], board: Sequence[Card], declared: Mapping[int, int], rules: Rules
) -> list[Player]:
    """Return who takes a pot on one board by what all could see; nobody, if that cannot tell."""
    left = candidates(players, board)
    shown = [player for player in left if are_known(player.shown)] if is_readable(board) else []
    if len(left) == 1 or len(shown) == len(left):
        return left
    places = [declared[player.seat] for player in left if player.seat in declared]
    if places:
        return [player for player in left if declared.get(player.seat) == min(places)]
    if SILENT_MUCK in rules.house and len(shown) == sum([player.tabled for player in left]):
        return shown
    return []


def award_pots(
    pots: Sequence[Pot],
    by_seat: Mapping[int, Player],
    boards: Sequence[Sequence[Card]],
    declared: Mapping[int, Mapping[int, int]],
    rules: Rules,
) -> list[Award]:
    """Divide each pot between the boards, then each part between its winners."""
    awards = []
    for number, pot in enumerate(pots):
        players = [by_seat[seat] for seat in pot.seats]
        if len(players) == 1:
            awards.append(Award(number, 0, pot.amount, pot.seats, {pot.seats[0]: pot.amount}))
            continue
        for index, part in enumerate(divide(pot.amount, len(boards), chip=rules.chip)):
            best = winners(players, boards[index], declared.get(index, {}), rules)
            shares = split_pot(part, [p.seat for p in best], chip=rules.chip) if best else {}
            awards.append(Award(number, index, part, pot.seats, shares))
    return awards


def can_win(
    player: Player, pots: Sequence[Pot], by_seat: Mapping[int, Player], boards: Sequence[list[Card]]
) -> bool:
    """Say whether no hand shown so far beats the player's, in some pot on some board."""
    for pot in pots:
        if player.seat in pot.seats:
            shown = [by_seat[seat].shown for seat in pot.seats if are_known(by_seat[seat].shown)]
            for board in boards:
                if not is_readable(board) or not are_known(player.cards):
                    return True
                own = strength((*player.cards, *board))
                if all(strength((*cards, *board)) <= own for cards in shown):
                    return True
    return False
