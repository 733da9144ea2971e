"""Applying a scorekeeper's queue of taps once, however often it is sent."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Problem, Refused
from club.hands.models import HandStatus
from club.members.models import Member
from club.tables.access import UNDO, require_running_tables
from club.tables.models import Table
from club.tables.services.actions import out_of_date, undo
from club.tables.services.corrections import void_play
from club.tables.services.deals import Deal, next_hand
from club.tables.services.locking import lock_table
from club.tables.services.play import LockedHand, lock_hand
from poker.engine.actions import SHOW, WIN
from poker.engine.refusals import Refusal
from poker.table.scorekeeping import Tap, play_tap

MAX_TAPS = 500
MISDEAL = "misdeal"
"""The tap that voids the hand in play."""
_REMEMBERED_SENDERS = 50


class Tapped(NamedTuple):
    """The outcome of a queue of taps, with the table's latest hand."""

    next: int
    """The number of the sender's next tap."""
    play: LockedHand | None


@transaction.atomic
def submit_taps(
    *,
    caller: Caller,
    table_id: UUID,
    sender: str,
    first: int,
    taps: Sequence[Tap | Deal],
    hand: UUID | None = None,
    number: int | None = None,
) -> Tapped:
    """Apply those of a sender's taps that have not been applied yet: all of them, or none.

    `first` is the number of `taps[0]`. `hand` and `number` are what the sender saw before that tap.
    """
    kinds = {tap.kind for tap in taps if isinstance(tap, Tap)}
    may_change_results = not kinds.isdisjoint((UNDO, SHOW, WIN, MISDEAL))
    table = lock_table(caller, table_id, with_results_lock=may_change_results)
    member = require_running_tables(caller, table.club_id)
    if table.is_dealt:
        raise Conflict("Only a recorded table takes taps.", code="recorded_only")
    counts = dict(table.tap_counts)
    done = counts.pop(sender, 0)
    if first > done:
        message = f"Tap {done} has not arrived."
        raise Conflict(message, code="taps_missing", field="first", next=done)
    play = lock_hand(table.current.hand.public_id) if table.current else None
    if first + len(taps) <= done:
        return Tapped(done, play)
    if play is not None:
        play.table = table
        is_other_hand = hand not in (None, play.hand.public_id)
        if first == done and (is_other_hand or number not in (None, play.next_number)):
            raise out_of_date(play)
    for index in range(done - first, len(taps)):
        try:
            play = _apply(table, play, taps[index], member)
        except Problem as problem:
            problem.extra["tap"] = index
            raise
    table.tap_counts = [[sender, first + len(taps)], *counts.items()][:_REMEMBERED_SENDERS]
    table.save(update_fields=["tap_counts"])
    return Tapped(first + len(taps), play)


def _apply(
    table: Table, play: LockedHand | None, tap: Tap | Deal, member: Member
) -> LockedHand | None:
    """Apply one tap or deal, and return the table's latest hand."""
    table.current = play.live if play else None
    if isinstance(tap, Deal):
        return next_hand(table, tap)
    if play is None or play.hand.status == HandStatus.VOID:
        raise Refused("Deal a hand first.", code="no_hand", legal=[])
    if tap.kind == MISDEAL:
        if play.hand.status != HandStatus.PLAYING:
            raise Refused("The hand is over.", code="hand_over", legal=[])
        void_play(play, member, "Misdeal")
        return play
    if tap.kind == UNDO and not play.record.actions:
        return _take_back_deal(table, play, member)
    if tap.kind == UNDO:
        undo(play, member)
    else:
        try:
            play.log_tap(play_tap(play.state, tap), member)
        except Refusal as refusal:
            raise play.refused(refusal) from None
    play.save()
    return play


def _take_back_deal(table: Table, play: LockedHand, member: Member) -> LockedHand | None:
    """Void a hand in which nobody has acted, and return the hand before it."""
    earlier = table.hands.filter(number__lt=play.live.number).select_related("hand")
    table.current = earlier.exclude(hand__status=HandStatus.VOID).order_by("-number").first()
    void_play(play, member, "The deal was taken back.")
    if table.current is None:
        return None
    previous = lock_hand(table.current.hand.public_id)
    previous.table = table
    return previous
