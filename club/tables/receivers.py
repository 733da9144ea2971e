from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from club.common.errors import Conflict
from club.common.queue import queue_on_commit, try_on_commit
from club.hands.signals import hands_settled
from club.members.models import Club, Member
from club.members.signals import HomeCard, member_removed, merging, players_changed, showing_home
from club.tables.models import Sitting
from club.tables.notify import announce
from club.tables.selectors import tables_of
from club.tables.signals import clock_started
from club.tables.tasks import run_clock

_TABLES_AT_HOME = 4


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


@receiver(players_changed)
def show_new_names(club: Club, **_: Any) -> None:
    try_on_commit(_touch_tables, club)


def _touch_tables(club: Club) -> None:
    """Afterwards and one by one, so that this waits for no lock while it holds another."""
    for pk in list(club.tables.filter(is_closed=False).values_list("pk", flat=True)):
        with transaction.atomic():
            club.tables.filter(pk=pk).update(version=F("version") + 1)


@receiver(clock_started)
def queue_clock(hand_id: UUID, seconds: int, **_: Any) -> None:
    queue_on_commit(run_clock, hand_id, countdown=seconds)


@receiver(hands_settled)
def announce_settlement(hands: Iterable[tuple[Any, ...]], **_: Any) -> None:
    for table_id in {getattr(hand, "table_id", None) for hand, *_ in hands}:
        if table_id:
            announce(table_id)


@receiver(showing_home)
def show_open_tables(club: Club, **_: Any) -> HomeCard | None:
    tables = list(tables_of(club).filter(is_closed=False).order_by("-created_at")[:_TABLES_AT_HOME])
    return HomeCard("tables/home_card.html", {"tables": tables}, order=10) if tables else None
