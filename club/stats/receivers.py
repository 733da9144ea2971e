from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from club.hands.signals import club_rebuilt, hands_settled, nights_changed
from club.queue import queue_on_commit
from club.stats import tasks, totals


@receiver(hands_settled)
def add_new_hands(club_id: UUID, hands: Sequence[totals.Settled], **_: Any) -> None:
    totals.add_hands(club_id=club_id, hands=hands)


@receiver(nights_changed)
def recount_nights(club_id: UUID, dates: Sequence[date], **_: Any) -> None:
    totals.recount_nights(club_id=club_id, dates=dates)


@receiver(club_rebuilt)
def recount_club(club_id: UUID, **_: Any) -> None:
    totals.recount_club(club_id=club_id)
    queue_on_commit(tasks.adjust_all_ins, club_id)
