from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from club.errors import Conflict
from club.hands import tasks
from club.hands.models import HandPlayer
from club.members.models import Club
from club.members.signals import finding_opponents, merging, players_changed
from club.queue import queue_on_commit


@receiver(merging)
def refuse_opponents(ids: list[UUID], other_ids: list[UUID], **_: Any) -> None:
    if _together(ids, other_ids).exists():
        raise Conflict("These two sat in one hand, so they are two people.", code="played_together")


@receiver(finding_opponents)
def name_opponents(ids: list[UUID], other_ids: list[UUID], **_: Any) -> list[Any]:
    return list(_together(ids, other_ids).values_list("player", "hand__seats__player").distinct())


def _together(ids: list[UUID], other_ids: list[UUID]) -> QuerySet[HandPlayer]:
    return HandPlayer.objects.filter(player__in=ids, hand__seats__player__in=other_ids)


@receiver(players_changed)
def follow_the_uploaders(club: Club, **_: Any) -> None:
    queue_on_commit(tasks.place_own_cards, club.pk)
