"""The requests that people make through a club's join link."""

from typing import Self

from django.db import models

from club.common.caller import Caller
from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH
from club.members.models.accounts import User
from club.members.models.clubs import Club
from club.members.models.players import Player


class JoinRequestQuerySet(ClubOwnedQuerySet["JoinRequest"]):
    def waiting(self) -> Self:
        return self.filter(declined_at=None)

    def visible_to(self, caller: Caller) -> Self:
        """Return the requests to the caller's own clubs only, as login names are never public."""
        return self.in_clubs_of(caller)


class JoinRequest(UUIDModel):
    """An account's wish to be a member, and to play as a player of the club or under a new name.

    It gives no access. Approving deletes it, and a declined one stays so that its maker can tell.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="join_requests")
    user = models.ForeignKey(User, models.CASCADE, related_name="join_requests")
    # It has one of these two, or neither once it is declined or the player is erased.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    made_at = models.DateTimeField(auto_now_add=True)
    declined_at = models.DateTimeField(null=True)

    objects = JoinRequestQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_join_request")]

    def __str__(self) -> str:
        return f"{self.user} to join {self.club}"
