"""Works out all-in adjusted results. A seat's luck is its net less its adjusted result."""

import logging
import random
import time
from typing import Final
from uuid import UUID

from club.common.transactions import one_batch
from club.hands.locks import lock_results
from club.hands.models import Hand, HandPlayer
from club.hands.results import as_picked
from club.hands.services.failures import describe_error
from club.stats.services.totals import TotalChanges
from poker.audit.settling import audit
from poker.history.packing import unpack
from poker.stats.all_in import adjusted_nets

_SECONDS: Final = 0.2
"""How long one turn lasts: a worker that also settles live hands is soon free again."""
_AT_HAND: Final = 200
logger = logging.getLogger(__name__)


def adjust_some(*, club_id: UUID) -> bool:
    """Take one turn at the club's waiting all-ins, and say whether there were any."""
    waiting = Hand.objects.filter(club=club_id, luck_pending=True).order_by("-pk")
    hands = list(waiting.values_list("pk", "log", "pick")[:_AT_HAND])
    random.shuffle(hands)  # so that two workers seldom work out the same hand
    deadline = time.monotonic() + _SECONDS
    found = {}
    for pk, log, pick in hands:
        found[pk, log, pick] = _luck(pk, log, pick)
        if time.monotonic() > deadline:
            break
    if found:
        _store(club_id, found)
    return bool(found)


def _luck(pk: int, log: str, pick: str) -> dict[int, int]:
    """Return each seat's luck. It reads the public log, so no hidden card can sway a figure."""
    try:
        public = unpack(log)
        verdict = as_picked(audit(public), pick)
        nets = verdict.payout.nets if verdict.payout else {}
        return {seat: nets[seat] - net for seat, net in adjusted_nets(public, verdict).items()}
    except Exception as error:  # noqa: BLE001 - one odd hand must not hold up all the others
        logger.error("Hand %d keeps its net, unadjusted: %s", pk, describe_error(error))
        return {}


@one_batch()
def _store(club_id: UUID, found: dict[tuple[int, str, str], dict[int, int]]) -> None:
    """Store the seats' luck, and change the totals to match."""
    lock_results(club_id)
    waiting = Hand.objects.filter(pk__in=[pk for pk, _, _ in found], luck_pending=True)
    # One that was corrected meanwhile waits for another turn.
    hands = [
        hand
        for hand in waiting.select_related("night").prefetch_related("seats")
        if (hand.pk, hand.log, hand.pick) in found
    ]
    counted = [(hand, hand.night.date, hand.seats.all()) for hand in hands if hand.counted]
    changes = TotalChanges()
    changes.add_hands(counted, -1)
    seats = []
    for hand in hands:
        for seat in hand.seats.all():
            seat.luck = found[hand.pk, hand.log, hand.pick].get(seat.seat)
            seats.append(seat)
    changes.add_hands(counted)
    changes.write(club_id)
    HandPlayer.objects.bulk_create(
        seats, update_conflicts=True, unique_fields=["hand", "seat"], update_fields=["luck"]
    )
    Hand.objects.filter(pk__in=[hand.pk for hand in hands]).update(luck_pending=False)
