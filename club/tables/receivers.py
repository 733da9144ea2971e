from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from club.errors import Conflict
from club.hands.signals import hands_settled
from club.members.models import Member
from club.members.signals import member_removed, merging
from club.tables.models import Sitting
from club.tables.news import announce


@receiver(merging)
def refuse_neighbours(ids: list[UUID], other_ids: list[UUID], **_: Any) -> None:
    seated = Sitting.objects.seated()
    tables = seated.filter(player__in=ids).values("table")
    if seated.filter(player__in=other_ids, table__in=tables).exists():
        raise Conflict(
            "These two sit at one table, so they are two people.", code="played_together"
        )


@receiver(member_removed)
def revoke_seat_tokens(member: Member, **_: Any) -> None:
    Sitting.objects.filter(host=member, is_personal=True).update(digest=None)


@receiver(hands_settled)
def announce_settlement(hands: Iterable[tuple[Any, ...]], **_: Any) -> None:
    for table_id in {getattr(hand, "table_id", None) for hand, *_ in hands}:
        if table_id:
            announce(table_id)
