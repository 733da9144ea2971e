"""Background work that raised an error, kept for a manager to see."""

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.hands.models.hands import Hand
from club.hands.models.imports import Import, ImportPart
from club.members.models import Club


class Failure(UUIDModel):
    """Work that raised an error: settling a hand, an import or one part of an import."""

    MAX_ATTEMPTS = 3

    club = models.ForeignKey(Club, models.CASCADE, related_name="failures")
    hand = models.OneToOneField(Hand, models.CASCADE, null=True, related_name="failure")
    upload = models.ForeignKey(Import, models.CASCADE, null=True, related_name="failures")
    part = models.OneToOneField(ImportPart, models.CASCADE, null=True, related_name="failure")
    error = models.TextField()  # its type and place: a message could quote private cards
    attempts = models.IntegerField(default=0)
    failed_at = models.DateTimeField(auto_now=True)

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.error

    @property
    def is_given_up(self) -> bool:
        return self.attempts >= self.MAX_ATTEMPTS
