"""Keeps the totals in step with the hands."""

from club.common.queue import queue_on_commit
from club.common.signals import receiver
from club.hands.signals import ClubRebuilt, HandsDropping, HandsSettled, NightsChanged
from club.stats import tasks
from club.stats.services import totals


@receiver(HandsSettled)
def add_new_hands(signal: HandsSettled) -> None:
    totals.add_hands(club_id=signal.club_id, hands=signal.hands)


@receiver(HandsDropping)
def drop_hands(signal: HandsDropping) -> None:
    totals.drop_hands(club_id=signal.club_id, ids=signal.ids)


@receiver(NightsChanged)
def recount_nights(signal: NightsChanged) -> None:
    totals.recount_nights(club_id=signal.club_id, dates=signal.dates)


@receiver(ClubRebuilt)
def recount_club(signal: ClubRebuilt) -> None:
    totals.recount_club(club_id=signal.club_id)
    queue_on_commit(tasks.adjust_all_ins, signal.club_id)
