"""The filters of the statistics: those that search has too, and a season."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Final

from django import forms

from club.hands.search import Scope, ScopeFilters
from club.hands.search.filters import ANY, IdFilter, LookUpFilter, Menu, as_id
from club.hands.search.scope import FilterForm
from club.leagues.models import Season
from club.leagues.selectors.seasons import seasons_of
from club.members.models import Club

_NO_DAYS: Final = (date.max, date.min)


class SeasonFilter(LookUpFilter):
    schema = IdFilter.schema


class SeasonFirstForm(FilterForm):
    field_order = ("season",)


class StatFilters(ScopeFilters):
    season = SeasonFilter("Season", "The nights from a season's first day to its last.")

    class Meta:
        form = SeasonFirstForm

    def __init__(self, data: Mapping[str, Any], *, club: Club) -> None:
        super().__init__(data, club=club)
        menu = Menu(choices=lambda: [ANY, *seasons_of(club).values_list("pk", "name")])
        self.filters["season"].extra.update(find=self._find_season, widget=menu)

    @property
    def scope(self) -> Scope:
        scope, season = super().scope, self.chosen["season"]
        return scope.within(*season.span or _NO_DAYS) if season else scope

    def _find_season(self, text: str) -> Season:
        if (pk := as_id(text)) is None:
            raise forms.ValidationError("This is not an id.")
        if season := seasons_of(self.club).defer("table").filter(pk=pk).first():
            return season
        raise forms.ValidationError("The club has no such season.")
