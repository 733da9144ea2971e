"""The tournament summaries and ledgers that an upload may hold besides hands."""

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH
from club.hands.models.imports import Import
from club.hands.models.nights import Night
from club.members.models import Club


class TournamentSummary(UUIDModel):
    """A site's account of how a tournament ended, which a league may take as its result."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="summaries")
    upload = models.ForeignKey(Import, models.CASCADE, related_name="summaries")
    night = models.ForeignKey(Night, models.RESTRICT, related_name="summaries")
    site = models.CharField(max_length=NAME_LENGTH)
    tournament_id = models.CharField(max_length=NAME_LENGTH)
    entries = models.BigIntegerField()
    buy_in = models.BigIntegerField()
    currency = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_finished = models.BooleanField()
    finishes = models.JSONField()  # each the fields of a `formats.Finish`, by name

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.site} tournament {self.tournament_id}"


class Ledger(UUIDModel):
    """A site's account of each player's stays at one game."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="ledgers")
    upload = models.ForeignKey(Import, models.CASCADE, related_name="ledgers")
    night = models.ForeignKey(Night, models.RESTRICT, related_name="ledgers")
    site = models.CharField(max_length=NAME_LENGTH)
    started_at = models.DateTimeField()
    stays = models.JSONField()  # each a name, a site id and a net in the game's smallest chips

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.site} ledger"
