"""Gives a hand that was stored as `unsupported` the log that today's readers make of it.

It keeps its id, its players and its nets. Call `upgrade_hands` with the results lock held.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import TypeAlias
from uuid import UUID

from django.db.models import Q

from club.common.signals import send
from club.hands.importing.keys import second_of
from club.hands.importing.prepare import PreparedHand
from club.hands.models import Hand, Pick
from club.hands.services.settling import announce_change, write_results
from club.hands.signals import HandRekeyed
from poker.audit.settling import audit
from poker.engine.actions import BET_OR_RAISE, CHECK_OR_CALL, DECISIONS, FOLD, PUT_IN
from poker.history.packing import unpack
from poker.history.record import HandRecord
from poker.history.verdict import MISMATCH, UNSUPPORTED

_BETTING = DECISIONS | {BET_OR_RAISE, CHECK_OR_CALL, PUT_IN}

Moment: TypeAlias = int | str
"""A hand's second or, where its file gives no time, its number."""


def upgrade_hands(club_id: UUID, prepared_hands: Sequence[PreparedHand]) -> dict[int, PreparedHand]:
    """Upgrade the stored twin of each of these hands, and return those that had one, by its id.

    Each hand with a twin is given the twin's key, so that it is not stored a second time.
    """
    readable = [each for each in prepared_hands if each.row.variant]
    stored = _unsupported_hands(club_id, readable)
    upgraded, nights = {}, []
    for prepared in readable if stored else ():
        started, source = prepared.started_at, prepared.source
        alike = stored[second_of(started) if started else source.hand_id or ""]
        twin = next((hand for hand in alike if _is_twin(hand, prepared)), None)
        if twin is None:
            continue
        alike.remove(twin)
        if _keeps_nets(twin, prepared.public):
            _upgrade(twin, prepared)
            upgraded[twin.pk] = prepared
            nights.append(twin.night_id)
        prepared.key = twin.key or prepared.key
    if nights:
        announce_change(club_id, nights)
    return upgraded


def _unsupported_hands(club_id: UUID, wanted: Sequence[PreparedHand]) -> dict[Moment, list[Hand]]:
    found: dict[Moment, list[Hand]] = defaultdict(list)
    if not wanted:
        return found
    times = [each.started_at for each in wanted if each.started_at]
    numbers = {each.source.hand_id or "" for each in wanted if not each.started_at}
    near = Q(is_dated=False, number__in=numbers)
    if times:
        second = timedelta(seconds=1)
        near |= Q(is_dated=True, started_at__range=(min(times) - second, max(times) + second))
    for hand in Hand.objects.filter(near, club=club_id, audit=UNSUPPORTED).order_by("pk"):
        found[second_of(hand.started_at) if hand.is_dated else hand.number].append(hand)
    return found


def _is_twin(hand: Hand, prepared: PreparedHand) -> bool:
    """Say whether two hands of one moment are the same. Their keys differ with their readers."""
    if hand.key == prepared.key:
        return True
    old, new = unpack(hand.log), prepared.public
    return (
        (hand.site, hand.number) == (new.source.site, new.source.hand_id or "")
        and _stacks(new) <= _stacks(old)
        and (old.game, _turns(old)) == (new.game, _turns(new))
        and (not any(old.boards()) or old.boards() == new.boards())  # it may have kept no cards
        and (hand.is_dated or _keeps_nets(hand, new))
    )


def _stacks(record: HandRecord) -> set[tuple[int, int]]:
    return {(seat.number, seat.stack) for seat in record.seats}


def _turns(record: HandRecord) -> list[tuple[int, bool]]:
    """List who acted and whether they folded, which every reader of a file agrees on."""
    return [(each.seat, each.kind == FOLD) for each in record.actions if each.kind in _BETTING]


def _keeps_nets(hand: Hand, new: HandRecord) -> bool:
    """Say whether the new log has no new seat, and gives any result that has been counted."""
    old = unpack(hand.log)
    if not {seat.number for seat in new.seats} <= {seat.number for seat in old.seats}:
        return False
    return not hand.counted or _stated_nets(old) == _stated_nets(new)


def _stated_nets(record: HandRecord) -> dict[int, int] | None:
    payout = audit(record).as_stated().payout
    return {seat: net for seat, net in payout.nets.items() if net} if payout else None


def _upgrade(hand: Hand, prepared: PreparedHand) -> None:
    row, old_key = prepared.row, hand.key
    if not Hand.objects.filter(key=prepared.key).exists():
        hand.key = prepared.key
    if hand.counted and row.audit == MISMATCH:
        hand.pick = Pick.SOURCE
    hand.log, hand.next_number = row.log, row.next_number
    hand.size, hand.big_blind = row.size, row.big_blind
    hand.save(update_fields=["key", "pick", "log", "next_number", "size", "big_blind"])
    if old_key and hand.key != old_key:
        send(HandRekeyed(hand, old_key))
    hand.seats.exclude(seat__in=[seat.number for seat in prepared.lineup]).delete()
    hand.links.update(log="")  # or undoing an import could bring an old log back
    write_results(hand)
