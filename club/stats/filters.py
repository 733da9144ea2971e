"""The filters of the statistics: those that search has too, and a season."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Final

from django import forms

from club.hands.search import Scope, ScopeForm
from club.hands.search.fields import Id, Text
from club.leagues.models import Season
from club.leagues.selectors.seasons import seasons_of
from club.members.models import Club

_NO_DAYS: Final = (date.max, date.min)


class SeasonId(Id):
    def write(self, value: Any) -> str:
        return str(value.pk)

    def word(self, value: Any) -> str:
        return str(value)


_FIELDS: Final[dict[str, Text]] = {
    "season": SeasonId("Season", "The nights from a season's first day to its last."),
    **ScopeForm.filters(),
}


class Filters(ScopeForm):
    def __init__(self, data: Mapping[str, Any], *, club: Club) -> None:
        super().__init__(data, club=club)
        self.offer("season", self._seasons)

    @classmethod
    def filters(cls) -> Mapping[str, Text]:
        return _FIELDS

    @property
    def scope(self) -> Scope:
        scope, season = super().scope, self.chosen["season"]
        return scope.within(*season.span or _NO_DAYS) if season else scope

    def clean_season(self) -> Season | None:
        if (pk := self.cleaned_data["season"]) is None:
            return None
        if season := seasons_of(self.club).defer("table").filter(pk=pk).first():
            return season
        raise forms.ValidationError("The club has no such season.")

    def _seasons(self) -> dict[str, str]:
        return {str(pk): name for pk, name in seasons_of(self.club).values_list("pk", "name")}
