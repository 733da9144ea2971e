"""The forms that plan a night, change the plan, and answer it."""

from datetime import datetime
from typing import Any

from django import forms

from club.common.text import NAME_LENGTH
from club.leagues.forms.events import EventForm, StepForm
from club.leagues.forms.fields import count_field
from club.leagues.limits import MAX_LISTED, MAX_WEEKS
from club.leagues.models import Event
from club.leagues.models.events import NOTE_LENGTH


class PlanForm(StepForm, EventForm):
    """Plans a night, or changes the plan of the `event` if that has one."""

    time = forms.TimeField(label="Starts at", widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    place = forms.CharField(max_length=NAME_LENGTH, required=False)
    note = forms.CharField(
        max_length=NOTE_LENGTH, required=False, widget=forms.Textarea({"rows": 2})
    )
    max_players = count_field(
        "Limit on players", least=2, most=MAX_LISTED, help_text="Any more go on a waiting list."
    )
    weeks = count_field(
        "Weeks in a row", least=1, most=MAX_WEEKS, initial=1, help_text="1 is just this once."
    )
    later_weeks = forms.BooleanField(label="Change the later weeks too", required=False)

    def __init__(self, data: Any, *, event: Event, **more: Any) -> None:
        super().__init__(data, event=event, **more)
        self._zone = event.club.zone
        self.fields["date"].label = "Day"
        if event.starts_at:
            del self.fields["weeks"]
        else:
            del self.fields["number"]
        if not event.series:
            del self.fields["later_weeks"]

    def clean_weeks(self) -> int:
        return self.cleaned_data["weeks"] or 1

    def plan(self) -> dict[str, Any]:
        """Return the form's values as the planning services take them."""
        given = dict(self.cleaned_data)
        starts_at = datetime.combine(given.pop("date"), given.pop("time"), self._zone)
        return given | {"starts_at": starts_at}


def plan_as_initial(event: Event) -> dict[str, Any]:
    """Return what a `PlanForm` shows for an event that was planned."""
    fields = ("name", "season", "buy_in", "big_blind", "multiplier", "place", "note", "max_players")
    initial = {field: getattr(event, field) for field in fields}
    if event.starts_at:
        start = event.starts_at.astimezone(event.club.zone)
        initial |= {"date": start.date(), "time": start.time()}
    return initial


class AnswerForm(forms.Form):
    player = forms.UUIDField(error_messages={"required": "Tap your name first."})
    coming = forms.TypedChoiceField(choices=[("yes", ""), ("no", "")], coerce="yes".__eq__)
