"""Finds players who sit at one table now."""

from uuid import UUID

from club.members.meetings import Meeting, finds_meetings
from club.tables.models import Sitting


@finds_meetings
def at_one_table(ids: list[UUID], other_ids: list[UUID]) -> list[Meeting]:
    seated = Sitting.objects.seated()
    others = list(seated.filter(player__in=other_ids))
    return [
        Meeting(one.player_id, other.player_id, "These two sit at one table")
        for one in seated.filter(player__in=ids)
        for other in others
        if one.table_id == other.table_id
    ]
