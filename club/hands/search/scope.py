"""The filters that search and statistics share: when, in which games, from which position."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any, Final, NamedTuple
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.db.models import Q

from club.common.errors import Invalid
from club.hands.kinds import CASH, TOURNAMENT
from club.hands.models import Night
from club.hands.search.fields import Chips, Day, DayOrId, Menu, OneOf, Text
from club.hands.search.seats import in_position
from club.members.models import Club
from poker.stats.places import POSITION_GROUPS, TABLE_SIZES


def in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


@dataclass(frozen=True, kw_only=True)
class Scope:
    """None leaves a filter off. The dates are those of nights, and both are included."""

    since: date | None = None
    until: date | None = None
    kind: str | None = None
    currency: str | None = None
    table_size: str | None = None
    stakes: int | None = None
    position: str | None = None

    def within(self, since: date, until: date) -> "Scope":
        """Narrowed to these dates as well."""
        first, last = max(since, self.since or since), min(until, self.until or until)
        return replace(self, since=first, until=last)

    def of_hands(self, club_id: UUID, path: str = "") -> Q:
        """All but the position, for the Hand that `path` leads to."""
        lookups: dict[str, Any] = {"club": club_id}
        if self.since or self.until:
            days = (self.since or date.min, self.until or date.max)
            lookups["night__in"] = Night.objects.filter(club=club_id, date__range=days)
        if self.kind:
            lookups["tournament"] = self.kind == TOURNAMENT
        if self.currency:
            lookups["currency"] = self.currency
        if self.table_size:
            lookups["size__range"] = TABLE_SIZES[self.table_size]
        pairs = list(lookups.items())
        if self.stakes is not None:
            pairs += [("big_blind", self.stakes), ("tournament", False)]
        return Q(*[(path + lookup, value) for lookup, value in pairs])

    def of_seats(self) -> Q:
        return in_position(POSITION_GROUPS[self.position]) if self.position else Q()

    def as_query(self) -> dict[str, str]:
        values = vars(self).items()
        return {key: _FIELDS[key].write(value) for key, value in values if value is not None}


class Chip(NamedTuple):
    """A filter that is on, and the query string without it."""

    label: str
    value: str
    without: str


_FIELDS: Final[dict[str, Text]] = {
    "night": DayOrId("Night", "One night, by its id or its date."),
    "since": Day("From", "The first night."),
    "until": Day("To", "The last night."),
    "kind": OneOf("Game", "Cash or tournament.", {CASH: "Cash", TOURNAMENT: "Tournament"}),
    "currency": Text("Currency", "The name of the chips.", widget=forms.HiddenInput),
    "table_size": OneOf(
        "Table size",
        "By the players dealt in: 2, 3 to 6, or 7 to 10.",
        {"heads_up": "Heads-up", "short": "3 to 6", "full": "7 to 10"},
    ),
    "stakes": Chips("Big blind", "Cash hands with this big blind."),
    "position": OneOf(
        "Position", "The player's position.", {name: in_words(name) for name in POSITION_GROUPS}
    ),
}


class ScopeForm(forms.Form):
    """Reads a query string. Parameters that are no filter are passed over."""

    def __init__(self, data: Mapping[str, Any], *, club: Club) -> None:
        self.club = club
        super().__init__({name: data[name] for name in self.filters() if name in data})
        self.fields = dict(self.filters())

    @classmethod
    def filters(cls) -> Mapping[str, Text]:
        return _FIELDS

    def offer(self, name: str, options: Callable[[], Mapping[str, str]]) -> None:
        """Give one field a menu of this club's own. `options` is called if it is drawn."""
        self.fields[name] = copy(self.fields[name])
        self.fields[name].widget = Menu(options)

    def clean_night(self) -> date | None:
        night = self.cleaned_data["night"]
        if not isinstance(night, UUID):
            return night  # type: ignore[no-any-return]
        if found := self.club.nights.filter(pk=night).first():
            return found.date
        raise forms.ValidationError("The club has no such night.")

    def clean(self) -> None:
        # The form then shows a night given by its id, or a player given by name.
        self.data = {**self.data, **self._written()}

    @property
    def chosen(self) -> dict[str, Any]:
        """Every filter's value; raises Invalid."""
        for name, (message, *_) in self.errors.items():
            raise Invalid(f"{name}: {message}", field=name)
        return self.cleaned_data

    @property
    def scope(self) -> Scope:
        chosen = self.chosen
        scope = Scope(**{each.name: chosen[each.name] for each in fields(Scope)})
        return scope.within(chosen["night"], chosen["night"]) if chosen["night"] else scope

    @property
    def query(self) -> str:
        return urlencode(self._written())

    def query_with(self, filters: Mapping[str, str]) -> str:
        return urlencode({**self._written(), **filters})

    @property
    def chips(self) -> list[Chip]:
        written = self._written()
        return [
            Chip(
                str(field.label),
                field.word(self.cleaned_data[name]),
                urlencode({key: text for key, text in written.items() if key != name}),
            )
            for name, field in self.filters().items()
            if name in written
        ]

    def _written(self) -> dict[str, str]:
        if not hasattr(self, "cleaned_data"):
            self.full_clean()
        filters, values = self.filters(), self.cleaned_data.items()
        return {name: filters[name].write(value) for name, value in values if value is not None}
