"""The dealer: deals from a deck it is handed, and does all that is no player's choice."""

from collections.abc import Collection

from poker.cards.deck import Cards
from poker.engine.actions import BOARD, CHECK, DEAL, FOLD, MUCK, RUN_ONCE, SHOW, Action
from poker.engine.board import cards_due
from poker.engine.hand import Hand
from poker.engine.player import Player
from poker.engine.refusals import WrongCards
from poker.engine.turn import DECISION, SHOWDOWN, VOTE, next_turn
from poker.engine.variants import Variant


def deck_for(variant: Variant, shuffled: Cards) -> Cards:
    """Return a shuffled deck without the cards that the variant does not use (R34)."""
    used = frozenset(variant.deck)
    return tuple([card for card in shuffled if card in used])


def deal_hole_cards(hand: Hand, deck: Cards) -> dict[int, Cards]:
    """Deal one card at a time from the left of the button (B12), and return them by seat."""
    count, end = len(hand.players), _hole_cards_dealt(hand)
    dealt: dict[int, Cards] = {p.seat: deck[p.index : end : count] for p in hand.players}
    for seat, cards in dealt.items():
        hand.apply(Action(DEAL, seat, cards=cards))
    return dealt


def play_on(
    hand: Hand, deck: Cards, *, players_choose: bool = False, absent: Collection[int] = ()
) -> list[Action]:
    """Play until a player has a choice or the hand is over, and return what was played.

    Hands are shown or mucked in the order of R21 unless `players_choose`. An `absent` seat is
    folded when its turn comes (R25).
    """
    played = []
    while (turn := next_turn(hand)) is not None:
        player = turn.player
        if player is None:
            action = _board_cards(hand, deck)
        elif player.seat in absent:
            is_decision = turn.stage == DECISION
            action = Action(FOLD, player.seat) if is_decision else on_timeout(hand, player)
        elif turn.stage == SHOWDOWN and (hand.must_show or not players_choose):
            action = _show_or_muck(hand, player)
        else:
            break
        played.append(hand.apply(action))
    return played


def on_timeout(hand: Hand, player: Player) -> Action:
    """Return what is played for a player whose action clock runs out. No winner is mucked."""
    turn = next_turn(hand)
    if turn is not None and turn.stage == VOTE:
        return Action(RUN_ONCE, player.seat)
    if player is hand.to_act:
        return check_or_fold(hand, player)
    return _show_or_muck(hand, player)


def to_call_ahead(hand: Hand, seat: int) -> int | None:
    """Return what a seat would have to call if the bet stood, or None if it will not act."""
    player = next((player for player in hand.players if player.seat == seat), None)
    if player is None or hand.is_betting_over or player.folded or not player.stack:
        return None
    return min(hand.betting.to_call(player), player.stack)


def may_show_after(hand: Hand, seat: int) -> bool:
    """Say whether a seat was still in at the end of a hand, and has cards left to turn up."""
    return hand.is_over and any(p.seat == seat and not (p.folded or p.tabled) for p in hand.players)


def show_after(hand: Hand, seat: int, cards: Cards = ()) -> Action | None:
    """Return the action that shows some or all of a seat's cards, or None if they are face up."""
    player = hand.by_seat[seat]
    # The engine's own refusals would tell whether another player holds the card.
    if len(set(cards).intersection(player.cards)) < len(cards):
        raise WrongCards(f"These are not the cards that {player.name} was dealt.", "R20")
    is_face_up = set(cards or player.cards) <= set(player.shown)
    return None if is_face_up else Action(SHOW, seat, cards=cards)


def check_or_fold(hand: Hand, player: Player) -> Action:
    return Action(FOLD if hand.betting.to_call(player) else CHECK, player.seat)


def _show_or_muck(hand: Hand, player: Player) -> Action:
    return Action(SHOW if hand.must_show or hand.can_win(player) else MUCK, player.seat)


def _hole_cards_dealt(hand: Hand) -> int:
    return hand.rules.variant.hole_cards * len(hand.players)


def _board_cards(hand: Hand, deck: Cards) -> Action:
    """Return the action that deals the next street, after one burned card (B20, R20)."""
    index = hand.next_board
    assert index is not None, "with every hand known, nothing else can be due"
    out = [deck.index(card) for board in hand.boards for card in board]
    burned = max(out) + 1 if out else _hole_cards_dealt(hand)
    cards = deck[burned + 1 : burned + 1 + cards_due(hand.boards[index])]
    return Action(BOARD, cards=cards, board=index)
