from typing import Any
from uuid import UUID

from django.dispatch import receiver

from club.errors import Conflict
from club.hands.models import HandPlayer
from club.members.signals import merging


@receiver(merging)
def refuse_opponents(ids: list[UUID], other_ids: list[UUID], **_: Any) -> None:
    together = HandPlayer.objects.filter(player__in=ids, hand__seats__player__in=other_ids)
    if together.exists():
        raise Conflict("These two sat in one hand, so they are two people.", code="played_together")
