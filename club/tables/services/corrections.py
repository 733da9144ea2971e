"""Correcting and voiding hands. The log keeps the earlier rows, and who changed them and why."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db import transaction

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid, Refused
from club.common.text import storable
from club.hands.locks import lock_results
from club.hands.models import HandStatus
from club.hands.services.live import mark_hand, void_hand
from club.members.models import Member
from club.tables.access import hand_to_amend
from club.tables.models import RowKind
from club.tables.services.deals import DEBT_FIELDS, play_taps
from club.tables.services.play import LockedHand, lock_hand, refused
from club.tables.services.results import apply_result, is_latest_hand
from poker.engine.refusals import Refusal
from poker.table.opening import with_stacks
from poker.table.scorekeeping import Tap

REASON_LENGTH = 500


@transaction.atomic
def correct_hand(
    *,
    caller: Caller,
    hand_id: UUID,
    reason: str,
    taps: Sequence[Tap] | None = None,
    stacks: Mapping[int, int] | None = None,
    highlight: bool | None = None,
    estimated: bool | None = None,
) -> LockedHand:
    """Replay a finished hand from its posts with other actions, stacks or flags.

    Whatever is not given stays as it was.
    """
    play, member = _lock_to_amend(caller, hand_id)
    hand, stored_actions = play.hand, play.record.actions
    if play.table.is_dealt:
        raise Conflict("A dealt hand can be voided, but not corrected.", code="recorded_only")
    if hand.status in (HandStatus.PLAYING, HandStatus.VOID):
        raise Conflict("Only a finished hand can be corrected.", code=f"hand_{hand.status}")
    play.add_row(RowKind.CORRECTION, member, reason=_clean_reason(reason))
    try:
        play.restart(with_stacks(play.record, stacks or {}))
        if taps is None:
            for action in stored_actions:
                play.log_tap([play.state.apply(action)], member)
    except Refusal as refusal:
        raise refused(refusal, field="stacks") from None
    play_taps(play, taps or (), member)
    if not play.state.is_over:
        message = "The corrected hand stops before its end."
        raise Refused(message, code="unfinished", field="actions", legal=play.legal())
    play.save()
    mark_hand(
        hand=hand,
        highlight=hand.highlight if highlight is None else highlight,
        estimated=hand.estimated if estimated is None else estimated,
    )
    return play


@transaction.atomic
def void(*, caller: Caller, hand_id: UUID, reason: str) -> LockedHand:
    """Void a hand and return its chips. Do nothing if it is void already."""
    play, member = _lock_to_amend(caller, hand_id)
    if play.table.is_directed and play.table.is_dealt and play.state.is_over:
        detail = "A running tournament's finished hand stands, as its players have gone on."
        raise Conflict(detail, code="table_directed")
    if play.hand.status != HandStatus.VOID:
        void_play(play, member, _clean_reason(reason))
    return play


def void_play(play: LockedHand, by: Member | None, reason: str) -> None:
    """Void a locked hand. If nothing was dealt since, put back the button, game and debts."""
    table, live, hand = play.table, play.live, play.hand
    play.add_row(RowKind.VOID, by, reason=reason)
    hand.next_number = play.next_number
    hand.save(update_fields=["next_number"])
    play.store_rows()
    void_hand(hand=hand)
    play.set_action_clock()
    if is_latest_hand(table, live):
        table.markers = live.before["markers"]
        if live.before.get("rotation") == table.rotation:
            table.rotation_at = live.before["rotation_at"]
        for sitting in table.sittings.filter(pk__in=live.before["debts"]):
            sitting.debts = live.before["debts"][str(sitting.pk)]
            sitting.save(update_fields=DEBT_FIELDS)
    apply_result(table, live, None)


def _lock_to_amend(caller: Caller, hand_id: UUID) -> tuple[LockedHand, Member | None]:
    club_id = hand_to_amend(caller, hand_id).table.club_id
    lock_results(club_id)
    return lock_hand(hand_id), caller.membership(club_id)


def _clean_reason(reason: str) -> str:
    if not reason.strip():
        raise Invalid("Say why.", field="reason")
    return storable(reason.strip())
