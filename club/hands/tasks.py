"""Each task takes ids, and may run twice, or twice at once, with the same outcome."""

from celery import shared_task

from club.hands.models import Failure, Hand, HandStatus
from club.hands.services.failures import PASSING, note_failure
from club.hands.services.settling import settle_hand
from club.queue import queue_on_commit, sweep


@shared_task
def settle(hand_id: int) -> None:
    hand = Hand.objects.filter(pk=hand_id, status=HandStatus.COMPLETE).only("club").first()
    if hand is None:
        return
    try:
        settle_hand(hand=hand)
    except PASSING:
        raise
    except Exception as error:  # noqa: BLE001 - it is shown to the manager
        note_failure(error, club_id=hand.club_id, hand_id=hand_id)


@sweep(every=10)
@shared_task
def sweep_hands(starting: bool) -> None:
    waiting = Hand.objects.filter(status=HandStatus.COMPLETE).order_by("completed_at")
    given_up = Failure.objects.filter(attempts__gte=Failure.MAX_ATTEMPTS, hand__isnull=False)
    for pk in list(waiting.exclude(pk__in=given_up.values("hand")).values_list("pk", flat=True)):
        queue_on_commit(settle, pk)
