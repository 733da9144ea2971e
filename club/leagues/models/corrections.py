"""The log of corrections, with the snapshots that undoing one needs."""

from typing import Any, Final

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.leagues.models.events import Event, Status
from club.leagues.models.seasons import REASON_LENGTH, Season
from club.members.models import Club, Member

_DETAILS: Final = ("name", "date", "season", "multiplier", "buy_in", "big_blind")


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

    @property
    def dropped_from(self) -> list[Event]:
        """The events that lost this correction's results by being reopened.

        It is known only of a correction that `corrections_for` gave.
        """
        reopened: list[Change] = [] if self.undone_at else getattr(self, "reopened_since", [])
        return [change.event for change in reopened if change.event and change.sets_results]


class Change(models.Model):
    """Snapshots of one event, or else of a season's settings, before and after a correction."""

    correction = models.ForeignKey(Correction, models.CASCADE, related_name="changes")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="changes")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="changes")
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return f"Change to {self.event or self.season}"

    @property
    def details(self) -> set[str]:
        """The details of its event that this changed."""
        return {field for field in _DETAILS if self.before[field] != self.after[field]}

    @property
    def is_reopening(self) -> bool:
        return bool(self.before["status"] != self.after["status"] == Status.RUNNING)

    @property
    def sets_results(self) -> bool:
        """Whether this gave its event results, which reopening the event would replace."""
        if self.after["status"] == Status.RUNNING:
            return False
        is_finishing = self.before["status"] != self.after["status"] == Status.FINISHED
        return is_finishing or self.has_other_results(self.before)

    @property
    def decides_results(self) -> bool:
        """Whether this set its event's results, or removed or reopened the event."""
        return self.before["status"] != self.after["status"] or self.sets_results

    def has_other_results(self, snapshot: dict[str, Any]) -> bool:
        """Say whether a snapshot's results differ from this change's by more than its stakes."""
        stakes = {"big_blinds": 0}
        if snapshot["buy_in"] != self.after["buy_in"]:
            stakes["buy_in"] = 0
        one, other = ([row | stakes for row in each["results"]] for each in (snapshot, self.after))
        field = ("players", "entries", "from_hands")
        return one != other or any(snapshot[key] != self.after[key] for key in field)

    def builds_on(self, earlier: "Change") -> bool:
        """Say whether this must be undone before an earlier change to the same thing can be."""
        if self.event_id is None or earlier.before["status"] == Status.REMOVED:
            return True
        return bool(self.details & earlier.details) or (
            self.decides_results and earlier.decides_results
        )
