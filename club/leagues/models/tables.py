"""The link between a tournament and each table that plays in it."""

from django.db import models

from club.leagues.models.events import Event
from club.members.models import Member
from club.tables.models import Table


class EventTable(models.Model):
    """A table whose hands decide who goes out of an event.

    One with a `number` was opened for that table of the event's seating, and takes its players and
    blinds from the event. One without was opened alone, and tells the event who sits down.
    """

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="link")
    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField(null=True)
    opened_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.table} in {self.event}"
