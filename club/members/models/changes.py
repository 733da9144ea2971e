"""The log of a club's changes, which the pages that follow live are woken by."""

from django.db import models

from club.members.models.clubs import Club


class ChangeType(models.TextChoices):
    CLUB_CHANGED = "club.changed"
    PLAYERS_CHANGED = "players.changed"
    EVENT_CHANGED = "event.changed"
    EVENT_FINISHED = "event.finished"
    STANDINGS_CHANGED = "standings.changed"


class LoggedChange(models.Model):
    """One thing that changed. Rows are only added, and a club's ids rise in the order of commit."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="changes", db_index=False)
    type = models.CharField(max_length=32, choices=ChangeType)
    at = models.DateTimeField(auto_now_add=True)
    data = models.JSONField(default=dict)  # only ids, so no name and no card

    class Meta:
        indexes = [models.Index(fields=["club", "id"], name="changes_in_order")]

    def __str__(self) -> str:
        return self.type
