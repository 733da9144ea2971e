"""The forms that correct an event, one for each tab of its correction page."""

from collections.abc import Sequence
from typing import Any, Final

from django import forms

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from club.leagues.forms.events import (
    EventForm,
    StepForm,
    field_size_field,
    order_field,
    order_text,
    typed_results,
)
from club.leagues.forms.fields import count_field, reason_field
from club.leagues.forms.names import TypedNames
from club.leagues.models import Event, Status
from club.leagues.selectors.events import ResultLine
from poker.ordinals import ordinal


class CorrectionForm(StepForm):
    """The base of every tab's form, which asks for a reason. `title` names the tab."""

    title = ""
    reason = reason_field()

    def __init__(
        self, data: Any, event: Event, lines: Sequence[ResultLine], typed: TypedNames
    ) -> None:
        super().__init__(data)
        self.typed = typed

    def changes(self) -> dict[str, Any]:
        """Return the keyword arguments for `correct_event`."""
        return dict(self.cleaned_data)


class SwapForm(CorrectionForm):
    title = "Swap"

    def __init__(
        self, data: Any, event: Event, lines: Sequence[ResultLine], typed: TypedNames
    ) -> None:
        super().__init__(data, event, lines, typed)
        places = [("", "Choose…")] + [
            (str(line.placing.place), f"{ordinal(line.placing.place)}: {line.person.name}")
            for line in lines
            if not line.is_tied
        ]
        for name, label in (("first", "Swap"), ("second", "With")):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=places, coerce=int)
        self.order_fields(["first", "second"])

    def changes(self) -> dict[str, Any]:
        given = super().changes()
        return {"swap": (given.pop("first"), given.pop("second"))} | given


class ReorderForm(CorrectionForm):
    title = "Order"
    results = order_field()
    players = field_size_field()

    def __init__(
        self, data: Any, event: Event, lines: Sequence[ResultLine], typed: TypedNames
    ) -> None:
        super().__init__(data, event, lines, typed)
        self.initial["results"] = order_text(lines)
        self.fields["results"].widget.attrs["rows"] = min(len(lines) + 2, 16)

    def clean_results(self) -> list[dict[str, Any]]:
        return typed_results(self.typed, self.cleaned_data["results"])


class FiguresForm(CorrectionForm):
    """A grid with a row of figures for each player, and in a cash game one for a new player."""

    title = "Figures"

    def __init__(
        self, data: Any, event: Event, lines: Sequence[ResultLine], typed: TypedNames
    ) -> None:
        super().__init__(data, event, lines, typed)
        self._lines, self._is_cash = lines, event.is_cash
        self.columns = {"knockouts": "KOs", "entries": "Entries", "rebuys": "Rebuys"}
        if event.is_cash:
            self.columns = {"buy_in": "Bought", "cash_out": "Cashed"}
            self.fields["added"] = forms.CharField(max_length=NAME_LENGTH, required=False)
            self.fields["added"].widget.attrs["placeholder"] = "Add a player"
            self._add_row("added", "Added player", {})
        for line in lines:
            figures = line.placing._asdict() | {"cash_out": line.cash_out}
            self._add_row(line.placing.player, line.person.name, figures)

    def _add_row(self, key: str, name: str, figures: dict[str, Any]) -> None:
        for column, heading in self.columns.items():
            label = f"{name}: {heading}"
            field = count_field(label, least=int(column == "entries"))
            if self._is_cash:
                field = AmountField(label=label, required=False)
            field.initial, field.widget.attrs["aria-label"] = figures.get(column), label
            self.fields[f"{column}_{key}"] = field

    def clean_added(self) -> str:
        name = self.cleaned_data["added"]
        return self.typed.player(name) if name else ""

    def rows(self) -> list[tuple[Any, list[forms.BoundField]]]:
        """Return each row of the grid as its heading and its fields."""
        heads: dict[str, Any] = {line.placing.player: line.person.name for line in self._lines}
        if self._is_cash:
            heads["added"] = self["added"].as_widget(attrs={"aria-label": "Add a player"})
        return [(head, [self[f"{c}_{key}"] for c in self.columns]) for key, head in heads.items()]

    def _figures(self, key: str) -> dict[str, int]:
        given = {column: self.cleaned_data.get(f"{column}_{key}") for column in self.columns}
        return {column: figure for column, figure in given.items() if figure is not None}

    def changes(self) -> dict[str, Any]:
        """Return the edited results, without any cash player whose figures were both emptied."""
        results = [
            {"player": line.placing.player, "place": line.placing.place, **figures}
            for line in self._lines
            if (figures := self._figures(line.placing.player)) or not self._is_cash
        ]
        if added := self.cleaned_data.get("added"):
            results.append({"player": added, "buy_in": 0, "cash_out": 0, **self._figures("added")})
        return {"results": results} | {key: self.cleaned_data[key] for key in ("reason", "number")}


class DetailsForm(CorrectionForm, EventForm):
    title = "Details"

    def __init__(
        self, data: Any, event: Event, lines: Sequence[ResultLine], typed: TypedNames
    ) -> None:
        stored = {field: getattr(event, field) for field in EventForm.base_fields}
        EventForm.__init__(self, data, event=event, initial=stored)

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data.items()
        return {field: value for field, value in given if value != self.initial.get(field)}


class ReopenForm(CorrectionForm):
    title = "Reopen"
    lead = "It leaves the standings and runs on from its last step. Corrections to its results go."

    def changes(self) -> dict[str, Any]:
        return super().changes() | {"status": Status.RUNNING}


class RemoveForm(CorrectionForm):
    title = "Remove"
    lead = "It leaves the standings and the lists. Undoing the correction brings it back."

    def changes(self) -> dict[str, Any]:
        return super().changes() | {"status": Status.REMOVED}


PARTS: Final = ("swap", "order", "figures", "details", "reopen", "remove")


def forms_for(event: Event) -> dict[str, type[CorrectionForm]]:
    """Return the forms that suit this event, in tab order, by the last word of their address."""
    fitting: dict[str, type[CorrectionForm]] = {}
    if not event.is_running:
        if not event.is_cash:
            fitting |= {"swap": SwapForm, "order": ReorderForm}
        fitting["figures"] = FiguresForm
    fitting["details"] = DetailsForm
    if event.log and not event.is_running:
        fitting["reopen"] = ReopenForm
    return fitting | {"remove": RemoveForm}
