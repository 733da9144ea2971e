"""Adds to the log of a club's changes."""

from uuid import UUID

from club.common.notify import announce
from club.members.models import ChangeType, LoggedChange


def record_change(club_id: UUID, type: ChangeType, **ids: UUID) -> None:
    """Log a change, and tell the club's live pages once it commits.

    Call it with the club's row locked, which makes the order of the log that of the commits.
    """
    data = {name: str(pk) for name, pk in ids.items()}
    LoggedChange.objects.create(club_id=club_id, type=type, data=data)
    announce(club_id)
