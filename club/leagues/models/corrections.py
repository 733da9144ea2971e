"""The log of corrections, with the snapshots that undoing one needs."""

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.leagues.models.events import Event
from club.leagues.models.seasons import REASON_LENGTH, Season
from club.members.models import Club, Member


class Correction(UUIDModel):
    """One change by a manager to results or rules. It is undone as a whole."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="league_corrections")
    reason = models.CharField(max_length=REASON_LENGTH)
    summary = models.JSONField(default=list)  # what changed, as sentences
    made_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    undone_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    undone_at = models.DateTimeField(null=True)

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.reason


class Change(models.Model):
    """Snapshots of one event, or else of a season's settings, before and after a correction."""

    correction = models.ForeignKey(Correction, models.CASCADE, related_name="changes")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="changes")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="changes")
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return f"Change to {self.event or self.season}"
