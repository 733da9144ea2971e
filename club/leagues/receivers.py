from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from club.hands.signals import club_rebuilt, hands_settled, nights_changed
from club.leagues.services import following
from club.members.models import Club
from club.members.signals import merging, players_changed


@receiver(merging)
def refuse_rivals(ids: list[UUID], other_ids: list[UUID], **_: Any) -> None:
    following.refuse_rivals(ids=ids, other_ids=other_ids)


@receiver(players_changed)
def follow_players(club: Club, **_: Any) -> None:
    following.refresh_league(club=club)


@receiver(club_rebuilt)
def follow_rebuild(club_id: UUID, **_: Any) -> None:
    following.refresh_league(club=Club.objects.get(pk=club_id))


@receiver(hands_settled)
def follow_new_hands(club_id: UUID, hands: Sequence[tuple[Any, date, Any]], **_: Any) -> None:
    if dates := {day for hand, day, _rows in hands if not hand.tournament}:
        following.follow_nights(club_id=club_id, dates=dates)


@receiver(nights_changed)
def follow_changed_hands(club_id: UUID, dates: Sequence[date], **_: Any) -> None:
    following.follow_nights(club_id=club_id, dates=dates)
