"""A scorekeeper's shorthand: what one tap stands for, and the amounts worth a key."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from poker.cards.deck import UNKNOWN, Cards, are_known
from poker.engine.actions import (
    BET,
    BET_OR_RAISE,
    BOARD,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    DEALER,
    FOLD,
    MUCK,
    RAISE,
    SHOW,
    WIN,
    WIN_LOW,
    WINS,
    Action,
)
from poker.engine.board import cards_due
from poker.engine.hand import Hand
from poker.engine.player import Player
from poker.engine.refusals import (
    BettingClosed,
    NotInHand,
    OutOfTurn,
    Refusal,
    WrongAction,
    WrongCards,
)
from poker.engine.showdown import allows_low
from poker.engine.turn import next_turn
from poker.engine.variants import HIGH, LOW, TEXAS_HOLDEM
from poker.table.dealing import check_or_fold

CLOSE_ROUND: Final = "close_round"
"""Everyone still to act folds, or checks where that is free."""
SIZES: Final = ("minimum", "half_pot", "pot", "all_in")
_DECISIONS: Final = frozenset({FOLD, CHECK, CALL, BET, RAISE, CHECK_OR_CALL, BET_OR_RAISE})


class Tap(NamedTuple):
    """One press of a scorekeeper's key: an action that may leave out its seat, amount or cards."""

    kind: str
    seat: int | None = None
    """By default whoever is next. Those before a later seat fold or check."""
    to: int = 0
    size: str = ""
    """One of SIZES, in place of `to`."""
    cards: Cards = ()
    board: int | None = None
    """By default the board that is due cards or, for a WIN, every board."""
    places: Sequence[Sequence[int]] = ()
    """For a WIN or a WIN_LOW, the seats from best to worst; those listed together tie."""
    place: int | None = None
    """For a WIN by one `seat`, as a hand's log lists them. It may follow the first winner."""
    ruling: bool = False
    """It stands exactly as given, out of turn if need be, and nothing is implied."""


def play_tap(hand: Hand, tap: Tap) -> list[Action]:
    """Play all that the tap stands for, its own action last.

    After a Refusal the implied actions may have been played, so discard the hand.
    """
    if hand.is_over and tap.kind == WIN_LOW and hand.rules.variant.has_low:
        raise BettingClosed("The hand is over. Declare the low before the high.", "R32")
    if hand.is_over and tap.kind != SHOW and (tap.kind != WIN or tap.place is None):
        raise BettingClosed("The hand is over.", "R1")
    if tap.kind == CLOSE_ROUND:
        if hand.to_act is None:
            raise BettingClosed("Nobody is still to act.", "R1")
        return pass_to(hand, None)
    if tap.kind in _DECISIONS:
        return _decide(hand, tap)
    played = [] if tap.ruling else pass_to(hand, None)
    return played + [hand.apply(action) for action in exact_actions(hand, tap)]


def first_ignored(hand: Hand, played: Sequence[Action]) -> tuple[int, Refusal] | None:
    """Return the index of the first action that a finished hand's result ignores, and why."""
    shown: set[int] = set()
    places: dict[str, dict[tuple[int, int], int]] = {WIN: {}, WIN_LOW: {}}
    for action in played:
        if action.kind in WINS:
            places[action.kind].setdefault((action.board, action.seat), action.place)
    for index, action in enumerate(played):
        if action.kind == SHOW and are_known(action.cards):
            shown.add(action.seat)
        if action.kind not in (MUCK, WIN, WIN_LOW):
            continue
        player = hand.by_seat[action.seat]
        if action.kind == MUCK:
            if action.seat not in shown or player.mucked or player.folded:
                continue
            why = f"{player.name} has shown, so the cards count. Take out the show or the muck."
        elif places[action.kind][action.board, action.seat] != action.place:
            why = f"{player.name} has a place already."
        elif _is_overruled(hand, action, places[action.kind]):
            why = (
                "The cards decide this pot, and not as this says. "
                "Change the cards that were shown or mucked, or take this out."
            )
        else:
            continue
        return index, WrongAction(why, "R23")
    return None


def _is_overruled(hand: Hand, win: Action, places: Mapping[tuple[int, int], int]) -> bool:
    """Say whether a pot for which this is the best declared place went to other players."""
    for award in hand.awards():
        if award.half == (HIGH if win.kind == WIN_LOW else LOW):
            continue
        winners = set(award.shares)
        is_contested = sum(not hand.by_seat[seat].mucked for seat in award.seats) > 1
        if win.kind == WIN_LOW and not award.half and is_contested:
            winners = set()  # the cards made no low
        declared = {s: places[win.board, s] for s in award.seats if (win.board, s) in places}
        if award.board == win.board and win.seat in declared:
            best = {seat for seat, place in declared.items() if place == min(declared.values())}
            # A lower place leaves room above it for winners who are not declared.
            is_below_others = win.place > 0 and not declared.keys() & winners
            if win.seat in best and best != winners and not is_below_others:
                return True
    return False


def exact_actions(hand: Hand, tap: Tap) -> list[Action]:
    """Return the tap's own actions with their gaps filled in, but none that it implies."""
    if tap.kind == BOARD:
        index = (hand.next_board or 0) if tap.board is None else tap.board
        due = cards_due(hand.boards[index]) if index < len(hand.boards) else 1
        return [Action(BOARD, cards=tap.cards or (UNKNOWN,) * due, board=index, ruling=tap.ruling)]
    if tap.kind in WINS:
        places = tap.places or ([[tap.seat]] if tap.seat else [])
        if not any(places):
            raise WrongAction("Say which seat won.", "R23")
        return [
            Action(tap.kind, seat, board=board, place=place)
            for board in _boards_won(hand, tap)
            for place, seats in enumerate(places, tap.place or 0)
            for seat in seats
        ]
    seat = tap.seat or _next_seat(hand, tap.kind)
    if tap.kind == SHOW and tap.cards:
        _check_whole_hand(hand, seat, tap.cards)
    to = _sized(hand, seat, tap.size) if tap.size else tap.to
    return [Action(tap.kind, seat, to, tap.cards, ruling=tap.ruling)]


def _boards_won(hand: Hand, tap: Tap) -> Sequence[int]:
    """List the boards that a declared winner takes. A low passes over those that allow none."""
    if tap.board is not None:
        return [tap.board]
    every = range(len(hand.boards))
    with_low = [index for index in every if allows_low(hand.boards[index])]
    return with_low if tap.kind == WIN_LOW and with_low else every


def _check_whole_hand(hand: Hand, seat: int, cards: Cards) -> None:
    """Refuse too few cards from a player at a showdown. Hold'em alone takes one at a time."""
    variant, player = hand.rules.variant, hand.by_seat.get(seat)
    if variant is TEXAS_HOLDEM or player is None or len(cards) >= variant.hole_cards:
        return
    if hand.is_betting_over and not (hand.is_over or player.folded or player.mucked):
        message = f"{player.name} shows {variant.hole_count} hole cards, not {len(cards)}."
        raise WrongCards(f"{message} Write ?? for one that was not seen.", variant.rule)


def pass_to(hand: Hand, seat: int | None) -> list[Action]:
    """Fold or check everyone who acts before this seat; with no seat, to the end of the round."""
    played = []
    while (player := hand.to_act) is not None and player.seat != seat:
        played.append(hand.apply(check_or_fold(hand, player)))
    return played


def shortcuts(hand: Hand, player: Player) -> dict[str, int]:
    """Return the legal total for each of SIZES, or nothing if the player may not raise."""
    if not hand.can_raise(player):
        return {}
    least, most = hand.betting.raise_range(player)
    after_call = hand.pot + hand.betting.to_call(player)
    chip = hand.rules.chip
    half, whole = (hand.current_bet + part // chip * chip for part in (after_call // 2, after_call))
    totals = (least, half, whole, most)
    return {size: min(max(to, least), most) for size, to in zip(SIZES, totals, strict=True)}


def _decide(hand: Hand, tap: Tap) -> list[Action]:
    """Play a betting tap, after the board cards, folds and checks that it implies."""
    played = []
    if not tap.ruling:
        # Play that goes on without board cards means that nobody wrote them down.
        while hand.to_act is None and not hand.is_betting_over:
            played.append(hand.apply(exact_actions(hand, Tap(BOARD))[0]))
        player = hand.by_seat.get(tap.seat or DEALER)
        if player is not None and player.stack and not player.folded and hand.to_act is not None:
            played += pass_to(hand, player.seat)
            if hand.to_act is None:
                raise OutOfTurn(f"The round would end before {player.name} acts.", "R1")
    return [*played, hand.apply(exact_actions(hand, tap)[0])]


def _next_seat(hand: Hand, kind: str) -> int:
    turn = next_turn(hand)
    player = hand.to_show if kind in (SHOW, MUCK) else turn and turn.player
    if not player:
        raise BettingClosed("It is no player's turn.", "R1")
    return player.seat


def _sized(hand: Hand, seat: int, size: str) -> int:
    """Return the total that one of SIZES stands for at this seat."""
    player = hand.by_seat.get(seat)
    if player is None:
        raise NotInHand(f"Seat {seat} was not dealt in.", "R1")
    # Where no raise is open, the engine says why.
    return shortcuts(hand, player).get(size, player.bet + player.stack)
