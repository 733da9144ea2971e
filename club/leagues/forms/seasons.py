"""The forms for a season's settings and adjustments."""

import re
from collections.abc import Sequence
from typing import Any, Final

from django import forms

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from club.leagues.forms.fields import count_field, date_field, reason_field
from club.leagues.limits import MAX_LISTED
from club.leagues.models import Season
from club.leagues.selectors.people import Person
from poker.engine.amounts import format_amount
from poker.league.scoring.formula import MAX_LENGTH
from poker.league.scoring.scheme import BIG_BLINDS, NET, POINTS, PRESETS, PREVIEW_BUY_IN, RANKINGS
from poker.league.scoring.tie_breaks import TIE_BREAKS

_TABLE: Final = "table"
_OWN_FORMULA: Final = "formula"
_SCORINGS: Final = {name: preset.title for name, preset in PRESETS.items()} | {
    _OWN_FORMULA: "Your own formula",
    NET: f"Cash: {RANKINGS[NET].lower()}",
    BIG_BLINDS: f"Cash: {RANKINGS[BIG_BLINDS].lower()}",
}
_TIE_BREAKS: Final = {"": "Nothing"} | {name: rule.title for name, rule in TIE_BREAKS.items()}
_BONUS_POINTS: Final = ("attendance_points", "knockout_points")
_AS_TYPED: Final = ("name", "best_of", "qualifiers", "starts_on", "ends_on")


class ScoringForm(forms.Form):
    """The settings of a season that its preview of points by place depends on."""

    scoring = forms.ChoiceField(label="Scoring", choices=_SCORINGS, widget=forms.RadioSelect)
    place_points = forms.CharField(
        label="Points for 1st, 2nd, 3rd and so on",
        required=False,
        max_length=10 * MAX_LISTED,
        help_text="Separated by spaces. Places beyond the list get none.",
    )
    formula = forms.CharField(
        required=False,
        max_length=MAX_LENGTH,
        widget=forms.TextInput({"autocapitalize": "off", "spellcheck": "false"}),
        help_text="It may use place, players, entries, buy_in and knockouts, with sqrt, log10, "
        "min, max, round and comparisons.",
    )
    buy_in = AmountField(label="With a buy-in of", required=False, initial=PREVIEW_BUY_IN)

    def clean(self) -> None:
        scoring = self.cleaned_data.get("scoring")
        if scoring == _OWN_FORMULA and self.cleaned_data.get("formula") == "":
            self.add_error("formula", "Write a formula, such as players - place + 1.")
        if scoring == _TABLE and "place_points" in self.cleaned_data:
            try:
                self.cleaned_data["place_points"] = _read_points(self.cleaned_data["place_points"])
            except forms.ValidationError as error:
                self.add_error("place_points", error)

    def settings(self) -> dict[str, Any]:
        """Return the keyword arguments for the services that draft, create and update a season."""
        scoring = self.cleaned_data["scoring"]
        if scoring in RANKINGS:
            return {"ranking": scoring}
        if scoring == _TABLE:
            return {"ranking": POINTS, "place_points": self.cleaned_data["place_points"]}
        formula = self.cleaned_data["formula"] if scoring == _OWN_FORMULA else scoring
        return {"ranking": POINTS, "formula": formula}


def _read_points(text: str) -> list[int]:
    """Read a typed list of points, first place first."""
    # A comma with no space after it may be grouping digits, so it separates nothing.
    written = [each for each in re.split(r",?(?:[\s;]+|$)", text) if each]
    if not 0 < len(written) <= MAX_LISTED:
        raise forms.ValidationError(f"List the points of 1 to {MAX_LISTED:,} places.")
    return [AmountField(signed=True).clean(each) for each in written]


class SeasonForm(ScoringForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    attendance_points = AmountField(label="For turning up", required=False)
    knockout_points = AmountField(label="For each knockout", required=False)
    best_of = count_field("Best results that count", least=1, help_text="Empty: all of them.")
    qualifiers = count_field("Players who qualify", least=1, help_text="Draws the line.")
    min_nights = count_field("Nights needed to qualify")
    starts_on = date_field("First day", required=False)
    ends_on = date_field("Last day", required=False)
    reason = reason_field(required=False)

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data, initial=_initial(season))
        for at in range(min(max(len(season.tie_breaks) + 1, 3), len(TIE_BREAKS))):
            self.fields[f"tie_break_{at}"] = forms.ChoiceField(
                label="Then by" if at else "First by", choices=_TIE_BREAKS, required=False
            )

    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("tie_break_")]

    def settings(self) -> dict[str, Any]:
        given, scoring = self.cleaned_data, super().settings()
        has_bonuses = scoring["ranking"] == POINTS
        return (
            scoring
            | {field: given[field] for field in _AS_TYPED}
            | {field: (has_bonuses and given[field]) or 0 for field in _BONUS_POINTS}
            | {"min_nights": given["min_nights"] or 0}
            | {"tie_breaks": [given[each.name] for each in self.tie_breaks() if given[each.name]]}
        )


def _initial(season: Season) -> dict[str, Any]:
    presets = {preset.formula: name for name, preset in PRESETS.items()}
    table = season.place_points or PRESETS[_TABLE].place_points
    return (
        {
            field: getattr(season, field) or None
            for field in (*_AS_TYPED, *_BONUS_POINTS, "min_nights")
        }
        | {f"tie_break_{at}": rule for at, rule in enumerate(season.tie_breaks)}
        | {
            "scoring": season.ranking
            if season.is_cash
            else presets.get(season.formula, _OWN_FORMULA),
            "formula": season.formula,
            "place_points": " ".join(map(format_amount, table)),
        }
    )


class AdjustmentForm(forms.Form):
    player = forms.ChoiceField()
    points = AmountField(signed=True, help_text="With a minus to take points away.")
    day = date_field("Counts from", required=False, help_text="Empty: the latest night.")
    reason = reason_field("Everyone who opens the player's total will see it.")

    def __init__(self, data: Any, players: Sequence[Person]) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ChoiceField(choices=[("", "Choose…"), *players])


class ImportedNightsForm(forms.Form):
    day = date_field("From the night of")


class AsOfForm(forms.Form):
    as_of = date_field("As of", required=False)
