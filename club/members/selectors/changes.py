"""Reads the log of a club's changes."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import OuterRef, Subquery

from club.members.models import Club, LoggedChange


def latest_changes(club_ids: Iterable[UUID]) -> dict[UUID, int]:
    """Return the id of each club's latest change, or 0 if it has had none."""
    latest = LoggedChange.objects.filter(club=OuterRef("pk")).order_by("-id").values("id")[:1]
    clubs = Club.objects.filter(pk__in=club_ids).values_list("pk", Subquery(latest))
    return {pk: change_id or 0 for pk, change_id in clubs}


def latest_change(club_id: UUID) -> int:
    return latest_changes([club_id]).get(club_id, 0)
