"""Finds players who sat in one hand."""

from uuid import UUID

from club.hands.models import HandPlayer
from club.members.meetings import Meeting, finds_meetings


@finds_meetings
def in_one_hand(ids: list[UUID], other_ids: list[UUID]) -> list[Meeting]:
    seats = HandPlayer.objects.filter(player__in=ids, hand__seats__player__in=other_ids)
    pairs = seats.values_list("player", "hand__seats__player").distinct()
    return [Meeting(one, other, "These two sat in one hand") for one, other in pairs]
