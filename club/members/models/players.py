"""Players, the names that sites know them by, and the merges that make two players one."""

from typing import Self
from uuid import UUID

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH, NAMELESS
from club.members.models.clubs import Club, Member


class PlayerQuerySet(ClubOwnedQuerySet["Player"]):
    def current(self) -> Self:
        """Leave out the players who were merged into another."""
        return self.filter(merged_into=None)

    def unclaimed(self) -> Self:
        """Return the players who are nobody's: guests, and those whose member has left."""
        free = models.Q(member=None) | models.Q(member__removed_at__isnull=False)
        return self.current().filter(free)

    def unmatched(self) -> Self:
        """Return the players whom an import created, and whom no manager has identified yet."""
        return self.current().filter(is_unmatched=True)


class Player(UUIDModel):
    """Someone who plays, with or without an account.

    A merge rewrites no hand and no result. They keep the player they were recorded for, and
    readers follow `merged_into`, which always leads to the current player in one step.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    member = models.OneToOneField(Member, models.SET_NULL, null=True, related_name="player")
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="absorbed")
    is_unmatched = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def active_member(self) -> Member | None:
        """The player's member, or None for a guest or if the member has left."""
        return self.member if self.member and self.member.removed_at is None else None

    @property
    def current(self) -> "Player":
        """The player whom this one was merged into, or else this one."""
        return self.merged_into or self

    @property
    def current_id(self) -> UUID:
        return self.merged_into_id or self.pk


class Alias(UUIDModel):
    """How a site knows a player: by an id where the site has them, and otherwise by name."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="aliases")
    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    site = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    site_id = models.CharField(max_length=NAME_LENGTH, blank=True)

    objects = ClubOwnedQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "site", "name"], condition=models.Q(site_id=""), name="one_name"
            ),
            models.UniqueConstraint(
                fields=["club", "site", "site_id"], condition=~models.Q(site_id=""), name="one_id"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} on {self.site_label}"

    @property
    def site_label(self) -> str:
        return "an unnamed site" if self.site == NAMELESS else self.site


class FormerName(models.Model):
    """A name, login name or alias that a player no longer has. Anonymising needs them all."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=NAME_LENGTH)
    # Only an alias has these.
    site = models.CharField(max_length=NAME_LENGTH, blank=True)
    site_id = models.CharField(max_length=NAME_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.name


class Merge(UUIDModel):
    """A manager's word that two players are one person. `Player.merged_into` follows from these."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="merges")
    player = models.ForeignKey(Player, models.CASCADE, related_name="merges_away")
    into = models.ForeignKey(Player, models.CASCADE, related_name="merges_in")
    moved_member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    made_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.player} into {self.into}"
