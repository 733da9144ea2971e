"""Submitting one action. Its number ensures that a retry never acts twice, and one racer wins."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, NotFound, Refused
from club.hands.locks import lock_results
from club.hands.models import HandStatus
from club.hands.payloads import HandJson
from club.members.models import Member
from club.tables.access import UNDO, plays_seat, require_acting, require_own_seat
from club.tables.selectors import get_live_hand
from club.tables.services.play import LockedHand, keep_warm, lock_hand, refused, signature
from club.tables.services.results import is_latest_hand
from poker.cards.deck import Cards
from poker.engine.actions import BOARD, MUCK, SHOW, WINS
from poker.engine.refusals import Refusal
from poker.engine.turn import next_turn
from poker.table.dealing import show_after
from poker.table.scorekeeping import Tap, exact_actions


class Submission(NamedTuple):
    """The hand after an action, as its sender may see it, and whether the request was a repeat."""

    hand: HandJson
    is_repeat: bool


@transaction.atomic
def submit_action(*, caller: Caller, hand_id: UUID, number: int, tap: Tap) -> Submission:
    """Append an action to a hand. Raises Conflict for a wrong number, Refused if it is illegal."""
    if tap.kind == UNDO:
        lock_results(get_live_hand(caller, hand_id).table.club_id)
    # Two phones may send the same turn at once; the lock lets only one through.
    try:
        play = lock_hand(hand_id)
    except NotFound:
        get_live_hand(caller, hand_id)  # says so if it is an imported hand
        raise
    member = require_acting(caller, play.table, play.live, tap)
    if number != play.next_number:
        if play.live.rows.filter(number=number, sent=signature(tap)).exists():
            return Submission(play.as_json(caller), is_repeat=True)
        raise out_of_date(play)
    _check_allowed(caller, play, tap)
    if tap.kind == UNDO:
        undo(play, member)
    else:
        try:
            play.log_tap(
                [play.state.apply(each) for each in exact_actions(play.state, tap)], member
            )
        except Refusal as refusal:
            raise play.refused(refusal) from None
    play.mark_sent(number, tap)
    play.note_turn_taken(tap.seat)
    play.let_dealer_play()
    play.save()
    submission = Submission(play.as_json(caller), is_repeat=False)
    keep_warm(play)
    return submission


@transaction.atomic
def show_cards(*, caller: Caller, hand_id: UUID, cards: Cards = ()) -> HandJson:
    """Turn up some or all of the caller's cards after a dealt hand, until the next is dealt."""
    lock_results(get_live_hand(caller, hand_id).table.club_id)
    play = lock_hand(hand_id)
    seat, member = require_own_seat(caller, play.live), caller.membership(play.table.club_id)
    if not (play.table.is_dealt and play.state.is_over and play.hand.status != HandStatus.VOID):
        raise Conflict("Cards are shown this way once a dealt hand is over.", code="hand_not_over")
    try:
        show = show_after(play.state, seat, cards)
    except Refusal as refusal:
        raise refused(refusal, field="cards") from None
    if show:
        if play.table.current_id != play.live.pk:
            raise Conflict("The next hand has been dealt.", code="later_hand")
        play.log_tap([play.state.apply(show)], member)
        play.save_shown_cards()
    return play.as_json(caller)


def undo(play: LockedHand, by: Member | None) -> None:
    """Undo the last tap. Call it with the results lock held, as the hand may be settled."""
    if play.table.is_closed or not is_latest_hand(play.table, play.live):
        raise Conflict("Play has moved on, so correct this hand instead.", code="later_hand")
    if (
        play.table.is_directed
        and play.table.sittings.filter(
            pk__in=play.live.sitting_ids(), left_at__isnull=False
        ).exists()
    ):
        raise Conflict("Players have moved since, so correct this hand instead.", code="later_hand")
    play.undo(by)
    play.table.current = play.live


def out_of_date(play: LockedHand) -> Conflict:
    """Return the error for a request that names another number than the hand's next."""
    return Conflict(
        f"The hand's next number is {play.next_number}.",
        code="out_of_date",
        field="number",
        next_number=play.next_number,
    )


def _check_allowed(caller: Caller, play: LockedHand, tap: Tap) -> None:
    """Refuse what the engine would accept in a history, but a table does not accept in play."""
    status, is_dealt = play.hand.status, play.table.is_dealt
    if status == HandStatus.VOID:
        code, message = "hand_void", "This hand is void."
    elif is_dealt and (tap.kind in (BOARD, *WINS, UNDO) or tap.ruling or tap.cards):
        code, message = "recorded_only", "A dealt table takes no cards, winner, ruling or undo."
    elif status != HandStatus.PLAYING and tap.kind != UNDO:
        code, message = "hand_over", "The hand is over."
    elif is_dealt and tap.kind in (SHOW, MUCK) and not _may_show(caller, play, tap):
        code, message = "out_of_turn", f"Seat {tap.seat} is not due to show or muck."
    else:
        return
    raise Refused(message, code=code, rule="R1", legal=play.legal())


def _may_show(caller: Caller, play: LockedHand, tap: Tap) -> bool:
    """Say whether the caller may show or muck for a seat: their own, or one that is due to."""
    if plays_seat(caller, play.live, tap.seat):
        return True
    turn = next_turn(play.state)
    if turn is None or turn.player is None or turn.player.seat != tap.seat:
        return False
    return any(option.kind == tap.kind for option in turn.options)
