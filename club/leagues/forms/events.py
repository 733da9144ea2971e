"""The forms that start an event, and record what happens in it."""

import re
from collections.abc import Sequence
from typing import Any, Final

from django import forms

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from club.leagues.forms.fields import count_field, date_field
from club.leagues.limits import MAX_LISTED
from club.leagues.models import Event, Season
from club.leagues.selectors.events import ResultLine
from club.leagues.selectors.people import Person
from poker.engine.amounts import WHOLE
from poker.league.scoring.places import MAX_FIELD

_LINE_WITH_PLACE: Final = re.compile(
    r"(?:(?P<tie>=)|(?P<place>\d{1,5})(?:st|nd|rd|th|[.):]|(?=\t)))\s+(?P<name>.+)"
)


class EventForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Only needed for a night's second game."
    )
    date = date_field("Night")
    season = forms.ModelChoiceField(Season.objects.none())
    buy_in = AmountField(label="Buy-in", required=False)
    big_blind = AmountField(required=False)
    multiplier = AmountField(initial=WHOLE, help_text="2 is double points.")

    def __init__(self, data: Any, *, event: Event, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        seasons = event.club.seasons.open().only("name", "club").order_by("-created_at")
        self.fields["season"] = forms.ModelChoiceField(
            seasons, label="Counts in", empty_label="No season", required=False
        )
        if not event.is_cash:
            del self.fields["big_blind"]

    def clean_buy_in(self) -> int:
        return self.cleaned_data["buy_in"] or 0


class StepForm(forms.Form):
    """The base of a step's form. `number` is the log's length when the page was drawn."""

    number = count_field("")

    def add_error(self, field: str | None, error: Any) -> None:
        """Show errors of fields that buttons fill in at the top of the form."""
        super().add_error(None if field in ("number", "by", "players") else field, error)


class CheckInForm(StepForm):
    names = forms.CharField(
        label="Anyone else",
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One name to a line. A new name adds a player to the club.",
    )
    amount = AmountField(label="Each buys in for", required=False)

    def __init__(self, data: Any, *, event: Event, regulars: Sequence[Person]) -> None:
        super().__init__(data, initial={"amount": event.buy_in or None})
        self.fields["players"] = forms.MultipleChoiceField(choices=regulars, required=False)
        self.fields["amount"].required = event.is_cash

    def clean(self) -> None:
        given = self.cleaned_data
        given["players"] = [*given.get("players", ()), *_lines(given.pop("names", ""))]
        if not given["players"]:
            raise forms.ValidationError("Tick or type at least one player.")


class OutForm(StepForm):
    """Asks who knocked the players out and, if several went out together, for their stacks."""

    by = forms.CharField(max_length=NAME_LENGTH, required=False)

    def __init__(self, data: Any, *, leaving: Sequence[ResultLine]) -> None:
        super().__init__(data)
        for at, line in enumerate(leaving if len(leaving) > 1 else ()):
            self.fields[f"stack_{at}"] = AmountField(label=line.person.name, required=False)

    def stack_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("stack_")]

    def stacks(self) -> list[int]:
        given = (self.cleaned_data[field.name] for field in self.stack_fields())
        return [stack for stack in given if stack is not None]


class ChipCountForm(StepForm):
    """Asks for a cash player's chips, counted by colour or typed as an amount."""

    amount = AmountField(label="Or type the amount", required=False)

    def __init__(self, data: Any, *, chip_set: Sequence[dict[str, Any]]) -> None:
        super().__init__(data)
        self._chip_set = chip_set
        for at, chip in enumerate(chip_set):
            field = self.fields[f"chips_{at}"] = count_field(chip["colour"].capitalize())
            field.widget.attrs["data-chip"] = chip["value"]

    def chip_fields(self) -> list[tuple[dict[str, Any], forms.BoundField]]:
        return [(chip, self[f"chips_{at}"]) for at, chip in enumerate(self._chip_set)]

    def chips(self) -> dict[str, int]:
        counts = {chip["colour"]: self.cleaned_data[each.name] for chip, each in self.chip_fields()}
        return {colour: count for colour, count in counts.items() if count is not None}


class OrderForm(forms.Form):
    """Reads a finishing order that is typed with one name to a line."""

    results = forms.CharField(
        label="Finishing order",
        widget=forms.Textarea({"rows": 8}),
        help_text="One name to a line, the winner first. “= Jan” ties with the line above, and "
        "“12. Jan” gives a place. A new name adds a player to the club.",
    )
    players = count_field(
        "Size of the field", least=1, most=MAX_FIELD, help_text="If you list only some of it."
    )

    def __init__(self, data: Any, *, lines: Sequence[ResultLine], **options: Any) -> None:
        super().__init__(data, **options)
        self._ids: dict[str, list[str]] = {}
        for line in lines:
            self._ids.setdefault(line.person.name, []).append(line.placing.player)

    def clean_results(self) -> list[dict[str, Any]]:
        results: list[dict[str, Any]] = []
        place = filled = 0
        for text in _lines(self.cleaned_data["results"]):
            marked = None if text in self._ids else _LINE_WITH_PLACE.fullmatch(text)
            if not (marked and marked["tie"] and results):
                place = max(int(marked["place"] or 1), 1) if marked else filled + 1
            filled = max(filled + 1, place)
            name = marked["name"] if marked else text
            # Namesakes in the event are told apart by keeping their order.
            player = self._ids[name].pop(0) if self._ids.get(name) else name
            results.append({"player": player, "place": place})
        return results


def order_text(lines: Sequence[ResultLine]) -> str:
    """Write results as the text that an `OrderForm` reads."""
    written, place, filled = [], 0, 0
    for line in lines:
        own = line.placing.place
        mark = "= " if own == place else "" if own == filled + 1 else f"{own}. "
        written.append(mark + line.person.name)
        place, filled = own, max(filled + 1, own)
    return "\n".join(written)


def _lines(text: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_LISTED:
        raise forms.ValidationError(f"List at most {MAX_LISTED:,} players.")
    return lines
