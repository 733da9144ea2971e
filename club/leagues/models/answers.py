"""Who is coming to a planned event."""

from django.db import models

from club.leagues.models.events import Event
from club.members.models import Player


class Answer(models.Model):
    """One player's yes or no. A changed answer is a new row, so ids order the waiting list."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="answers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="answers")
    is_coming = models.BooleanField()
    answered_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_answer")]

    def __str__(self) -> str:
        return f"{self.player}: {'yes' if self.is_coming else 'no'}"
