"""The forms that operate a tournament's clock, change its seats, and split its prizes."""

from collections.abc import Sequence
from typing import Any

from django import forms

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from club.leagues.forms.events import StepForm
from club.leagues.forms.fields import count_field
from club.leagues.forms.setup import seats_field
from club.leagues.selectors.events import ResultLine
from poker.league.tournament.clock import ACTIONS


class ClockForm(forms.Form):
    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    level = count_field("", least=1)


class DrawForm(StepForm):
    seats_per_table = seats_field()
    again = forms.BooleanField(required=False)


class SeatChangeForm(StepForm):
    """Holds one of: a move to a table, a swap of two players, or a table to break or record."""

    player = forms.CharField(max_length=NAME_LENGTH, required=False)
    to_table = count_field("", least=1)
    seat = count_field("", least=1)
    swap = forms.CharField(max_length=NAME_LENGTH, required=False)
    break_table = count_field("", least=1)
    record = count_field("", least=1)


class SplitForm(StepForm):
    def __init__(self, data: Any, *, playing: Sequence[ResultLine]) -> None:
        super().__init__(data)
        self._players = [line.placing.player for line in playing]
        for line in playing:
            self.fields[f"for_{line.placing.player}"] = AmountField(label=line.person.name)

    def split(self) -> dict[str, Any]:
        """Return the form's values as `add_step` takes them."""
        amounts = [self.cleaned_data[f"for_{player}"] for player in self._players]
        return {"players": self._players, "amounts": amounts, "number": self.cleaned_data["number"]}
