"""The filters of the statistics: those that search has too, a season and a table."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any, Final
from uuid import UUID

from django import forms

from club.hands.search import Scope, ScopeFilters
from club.hands.search.filters import ANY, IdFilter, LookUpFilter, Menu, as_id
from club.hands.search.scope import FilterForm
from club.leagues.models import Season
from club.leagues.selectors.seasons import seasons_of
from club.members.models import Club
from club.tables.models import Table

_NO_DAYS: Final = (date.max, date.min)


class LookUpByIdFilter(LookUpFilter):
    schema = IdFilter.schema


class SeasonFirstForm(FilterForm):
    field_order = ("season",)


class StatFilters(ScopeFilters):
    season = LookUpByIdFilter("Season", "The nights from a season's first day to its last.")
    table = LookUpByIdFilter(
        "Table", "The id of a table that was played here.", widget=forms.HiddenInput
    )

    class Meta:
        form = SeasonFirstForm

    def __init__(self, data: Mapping[str, Any], *, club: Club) -> None:
        super().__init__(data, club=club)
        menu = Menu(choices=lambda: [ANY, *seasons_of(club).values_list("pk", "name")])
        self.filters["season"].extra.update(find=self._find_season, widget=menu)
        self.filters["table"].extra["find"] = self._find_table
        self.filters["variant"].extra["widget"] = forms.HiddenInput  # the pages have a switch

    @property
    def scope(self) -> Scope:
        season, table = self.chosen["season"], self.chosen["table"]
        scope = replace(super().scope, table=table.pk if table else None)
        return scope.within(*season.span or _NO_DAYS) if season else scope

    def _find_season(self, text: str) -> Season:
        if season := seasons_of(self.club).defer("table").filter(pk=_id_in(text)).first():
            return season
        raise forms.ValidationError("The club has no such season.")

    def _find_table(self, text: str) -> Table:
        if table := self.club.tables.filter(pk=_id_in(text)).first():
            return table
        raise forms.ValidationError("The club has no such table.")


def _id_in(text: str) -> UUID:
    if (pk := as_id(text)) is None:
        raise forms.ValidationError("This is not an id.")
    return pk
