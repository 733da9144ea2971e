from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from club.common.errors import Conflict
from club.common.queue import queue_on_commit
from club.hands import tasks
from club.hands.models import HandPlayer
from club.hands.selectors.lookups import nights_of
from club.hands.selectors.nights import overviews_of
from club.members.models import Club, Member
from club.members.signals import HomeCard, finding_opponents, merging, players_changed, showing_home

_LATEST_NIGHTS = 4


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


@receiver(showing_home)
def show_latest_nights(club: Club, **_: Any) -> HomeCard | None:
    nights = nights_of(club).order_by("-date")
    figures = {"Hands": club.hands.count(), "Nights": nights.count()}
    if not figures["Hands"]:
        return None
    context = {"overviews": overviews_of(list(nights[:_LATEST_NIGHTS]))}
    return HomeCard("hands/home_card.html", context, order=30, figures=figures)


@receiver(showing_home)
def show_failures(club: Club, member: Member | None, **_: Any) -> HomeCard | None:
    count = club.failures.count() if member and member.is_manager else 0
    return HomeCard("hands/failures_card.html", {"count": count}, order=0) if count else None
