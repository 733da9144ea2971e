"""A guest's request to play, made through an open link."""

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH
from club.leagues.models import Event
from club.members.models import Club
from club.tables.models import Table


class SeatRequest(UUIDModel):
    """A name that waits for a seat at a table, or for an entry in a dealt tournament.

    The guest has their token already. It starts to work when a host lets them in.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="seat_requests")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="seat_requests")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="seat_requests")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    asked_at = models.DateTimeField(auto_now_add=True)

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> Table | Event:
        game = self.table or self.event
        assert game is not None, "a request is for one of the two"
        return game
