"""The forms that start an event, and record what happens in it."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from club.leagues.forms.fields import count_field, date_field
from club.leagues.forms.names import TypedNames
from club.leagues.limits import MAX_LISTED, MAX_NUMBER
from club.leagues.models import Event, Play, Season
from club.leagues.selectors.events import ResultLine
from club.leagues.selectors.people import Person
from poker.engine.amounts import WHOLE
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.places import MAX_FIELD
from poker.league.tournament.presets import online_structure

_LENGTHS = [(30, "Half an hour"), (60, "An hour"), (120, "Two hours"), (180, "Three hours")]
_TIME_BANK = 60


class EventForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Only needed for a night's second game."
    )
    date = date_field("Night")
    season = forms.ModelChoiceField(Season.objects.none())
    buy_in = AmountField(label="Buy-in", required=False)
    big_blind = AmountField(required=False)
    multiplier = AmountField(initial=WHOLE, help_text="2 is double points.")

    def __init__(
        self, data: Any, *, event: Event, initial: dict[str, Any], last: Event | None = None
    ) -> None:
        """Offer the set-up of `last`, if there is such a tournament."""
        super().__init__(data, initial=initial)
        self._last = last
        if last:
            self.fields["setup_of"] = forms.BooleanField(
                label="Use last time's set-up",
                help_text=f"The levels, stacks and prizes of {last}."
                + (f" Its game, too: {last.other_game}." if last.other_game else ""),
                initial=True,
                required=False,
            )
        seasons = event.club.seasons.open().only("name", "club").order_by("-created_at")
        self.fields["season"] = forms.ModelChoiceField(
            seasons, label="Counts in", empty_label="No season", required=False
        )
        if not event.is_cash:
            del self.fields["big_blind"]
        self._is_new_and_dealt = event.is_dealt and not event.structure
        if self._is_new_and_dealt:
            self.fields["field"] = count_field(
                "Players expected", least=2, most=MAX_LISTED, initial=6, required=True
            )
            self.fields["minutes"] = forms.TypedChoiceField(
                label="It lasts about", choices=_LENGTHS, coerce=int, initial=60
            )

    def clean(self) -> None:
        """Turn a dealt tournament's field and length into a set-up, unless it has last time's."""
        given = self.cleaned_data
        if self._is_new_and_dealt and not self.errors:
            wishes = given.pop("field"), given.pop("minutes")
            given["play"] = Play.DEALT
            if not given.get("setup_of"):
                try:
                    built = online_structure(*wishes)
                except LeagueError as error:
                    raise forms.ValidationError(error.message) from None
                given |= {"levels": built.levels, "stack": built.stack, "time_bank": _TIME_BANK}

    def clean_setup_of(self) -> Event | None:
        return self._last if self.cleaned_data["setup_of"] else None

    def clean_buy_in(self) -> int:
        return self.cleaned_data["buy_in"] or 0


class StepForm(forms.Form):
    """The base of a form that changes an event. `number` is the event's when the page was drawn."""

    number = count_field("", most=MAX_NUMBER, widget=forms.HiddenInput)
    _has_been_told = False

    def add_error(self, field: str | None, error: Any) -> None:
        """Show the errors of hidden fields, and of those that buttons fill in, at the top."""
        self._has_been_told |= field == "number"
        is_hidden = field is not None and self[field].is_hidden
        super().add_error(None if is_hidden else field, error)

    def number_seen(self) -> int | None:
        """Return the number that was sent, which a page keeps when it is drawn again.

        Only once a page has said that it was out of date may it take the event's new number.
        """
        if not self.is_bound or (self.errors and self._has_been_told):
            return None
        number: int | None = self.cleaned_data.get("number")
        return number


class NamingForm(StepForm):
    """The base of a form with typed names. It is valid only once the new ones are confirmed."""

    add_players = forms.CharField(required=False)
    typed: TypedNames

    @property
    def new_players(self) -> list[str]:
        return self.typed.new

    @property
    def new_players_key(self) -> str:
        return hashlib.sha256(repr(self.new_players).encode()).hexdigest()

    def clean(self) -> None:
        is_confirmed = self.cleaned_data.pop("add_players", "") == self.new_players_key
        if self.new_players and not is_confirmed:
            self.add_error("add_players", "Confirm the new names.")


class CheckInForm(NamingForm):
    names = forms.CharField(
        label="Anyone else",
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One name to a line, or with commas between.",
    )
    amount = AmountField(label="Each buys in for", required=False)
    overrule = forms.BooleanField(label="Let them in all the same", required=False)

    def __init__(
        self, data: Any, *, event: Event, choices: Sequence[Person], typed: TypedNames
    ) -> None:
        super().__init__(data, initial={"amount": event.buy_in or None})
        self.typed = typed
        self.fields["players"] = forms.MultipleChoiceField(
            choices=choices, required=False, widget=forms.MultipleHiddenInput
        )
        self.fields["amount"].required = event.is_cash

    def clean_names(self) -> list[str]:
        return [player for player, _ in self.typed.order(self.cleaned_data["names"])]

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        given["players"] = [*given.get("players", ()), *given.pop("names", ())]
        if not given["players"] and not self.errors:
            raise forms.ValidationError("Tick or type at least one player.")


class OutForm(StepForm):
    """Asks who knocked the players out and, if several went out together, for their stacks."""

    by = forms.CharField(max_length=NAME_LENGTH, required=False, widget=forms.HiddenInput)

    keep_tables = forms.BooleanField(label="Do not break a table yet", required=False)

    def __init__(
        self, data: Any, *, leaving: Sequence[ResultLine], playing: Sequence[ResultLine]
    ) -> None:
        super().__init__(data)
        for at, line in enumerate(leaving if len(leaving) > 1 else ()):
            others = [(each.placing.player, each.person.name) for each in playing if each != line]
            self.fields[f"stack_{at}"] = AmountField(label=line.person.name, required=False)
            self.fields[f"by_{at}"] = forms.ChoiceField(
                label=f"{line.person.name}, by", choices=[("", "Nobody"), *others], required=False
            )

    def knocker_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("by_")]

    def knockers(self) -> dict[str, Any]:
        """Return who knocked them all out or, if no name was tapped, who did for each."""
        if by := self.cleaned_data["by"]:
            return {"by": by}
        return {"by_each": [self.cleaned_data[each.name] or None for each in self.knocker_fields()]}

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


def order_field() -> forms.Field:
    return forms.CharField(
        label="Finishing order",
        widget=forms.Textarea({"rows": 8}),
        help_text="One name to a line, the winner first. “= Jan” ties with the line above, and "
        "“12. Jan” gives a place.",
    )


def field_size_field() -> forms.Field:
    return count_field(
        "Size of the field", least=1, most=MAX_FIELD, help_text="If you list only some of it."
    )


def typed_results(typed: TypedNames, text: str) -> list[dict[str, Any]]:
    """Return the results that a typed finishing order gives, for the services."""
    results = [{"player": player, "place": place} for player, place in typed.order(text)]
    if not results:
        raise forms.ValidationError("Type at least one name.")
    return results


class OrderForm(NamingForm):
    """Reads a typed finishing order."""

    results = order_field()
    players = field_size_field()

    def __init__(self, data: Any, *, typed: TypedNames) -> None:
        super().__init__(data)
        self.typed = typed

    def clean_results(self) -> list[dict[str, Any]]:
        return typed_results(self.typed, self.cleaned_data["results"])


def order_text(lines: Sequence[ResultLine]) -> str:
    """Write results as the text that an `OrderForm` reads."""
    written, place, filled = [], 0, 0
    for line in lines:
        own = line.placing.place
        mark = "= " if own == place else "" if own == filled + 1 else f"{own}. "
        written.append(mark + line.person.name)
        place, filled = own, max(filled + 1, own)
    return "\n".join(written)
