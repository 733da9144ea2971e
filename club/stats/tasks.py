"""Works out all-in adjusted results in the background."""

from uuid import UUID

from celery import shared_task

from club.common.queue import long_work, queue_on_commit, sweep
from club.hands.models import Hand, Import
from club.hands.services.failures import unless_busy
from club.stats.services import all_ins


@long_work
@shared_task(name="club.stats.tasks.adjust_all_ins")
def adjust_all_ins(club_id: str) -> None:
    """Adjust a club's all-ins in short turns until none is left, unless the club is importing."""

    def take_a_turn() -> None:
        if all_ins.adjust_some(club_id=UUID(club_id)):
            queue_on_commit(adjust_all_ins, club_id)

    if not Import.objects.pending().filter(club=UUID(club_id)).exists():
        unless_busy(UUID(club_id), take_a_turn)


@sweep(every=5)
@shared_task(name="club.stats.tasks.sweep_all_ins")
def sweep_all_ins(starting: bool) -> None:
    """Queue the adjustment for every club that has all-ins waiting."""
    waiting = Hand.objects.filter(luck_pending=True).values_list("club", flat=True)
    for club_id in list(waiting.distinct()):
        queue_on_commit(adjust_all_ins, club_id)
