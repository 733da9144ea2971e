"""The one-time links that set up a server, invite a member or reset a password."""

from typing import Self

from django.db import models
from django.utils import timezone

from club.common.caller import Caller
from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.roles import Role
from club.members.models.accounts import User
from club.members.models.clubs import Club, Member
from club.members.models.players import Player


class Purpose(models.TextChoices):
    """What a link is for. Each value is also the name of the page that such a link opens."""

    SETUP = "setup"
    INVITE = "invite"
    RESET = "reset"


class LinkQuerySet(ClubOwnedQuerySet["Link"]):
    def live(self) -> Self:
        """Leave out the links that have expired."""
        return self.filter(expires_at__gt=timezone.now())

    def visible_to(self, caller: Caller) -> Self:
        return self.in_clubs_of(caller)


class Link(UUIDModel):
    """A link that works once, in place of an email. Only a hash of its secret is stored."""

    purpose = models.CharField(max_length=16, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    made_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # Only an invitation has these.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="invites")
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # Only a password reset has this.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    objects = LinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.purpose} link"
