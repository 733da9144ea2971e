"""The tournament structures that a club keeps for another night."""

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH
from club.members.models import Club


class SavedStructure(UUIDModel):
    """A structure under a name. An event takes a copy, so neither changes with the other."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="structures")
    name = models.CharField(max_length=NAME_LENGTH)
    structure = models.JSONField()  # as `Event.structure`

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
