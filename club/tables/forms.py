"""The forms for a table's settings, its seats and corrections to its hands."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.forms.models import model_to_dict
from django.utils.text import capfirst

from club.common.forms import AmountField
from club.hands.models import Hand
from club.members.models import Player
from club.tables.action_text import write_lines
from club.tables.models import Kind, Mode, Table, amount_names
from club.tables.rotation_form import StepForm, VariantSelect
from club.tables.selectors import free_seats
from club.tables.services.corrections import REASON_LENGTH
from club.tables.services.tables import FIXED_ONCE_SEATED
from poker.engine import rules
from poker.table.buy_ins import usual_limits
from poker.table.rotation import MAX_STEPS

_MODES = (
    (Mode.RECORDED.value, "We do, with real cards, and someone keeps the score"),
    (Mode.DEALT.value, "The server does, for players on their phones or for bots"),
)
_HOUSE_RULES = {
    rules.SHORT_COVER: "A short bet stands if it exactly covers the deepest opponent",
    rules.RAISE_BY_BLIND_OVER_STRADDLE: "Over a straddle, the least raise adds one big blind",
    rules.FREE_STRADDLES: "Any seat may straddle, for any amount",
    rules.RAISE_UNANSWERED: "A player may raise although nobody can call",
    rules.MUCK_ALL_IN: "Losers may muck in a tournament all-in",
    rules.FOLD_ABSENT_ALL_IN: "An absent player who is all-in is folded",
    rules.MATCH_ALL_IN_ONLY: "The last player with chips need only match the largest all-in",
    rules.BUTTON_BIG_BLIND: "Heads-up, the button may post the big blind",
    rules.UNCAPPED_HEADS_UP: "Fixed-limit has no cap on raises heads-up",
    rules.SILENT_MUCK: "Whoever does not show has mucked",
    rules.SHOW_ANY_TIME: "Cards may be shown while the betting is open",
}
# A setting in none of these groups is shown under "Antes and customs".
_GROUPS = {
    "game": ("variant", "betting", "kind", "size"),
    "short_deck": ("button_blind", "trips_beat_straight"),
    "stakes": ("small_blind", "big_blind", "stack"),
    "running": ("clock", "time_bank", "deal_delay", "auto_deal"),
    "dealt": ("showdown", "tokens_deal", "reset_stacks"),
    "limits": ("min_buy_in", "max_buy_in"),
    "recorded": ("highlight", "estimated"),
}
_RUNS_BY_ITSELF = {"auto_deal": True, "clock": 30, "time_bank": 60}
_DEALT_ONLY = {"auto_deal": False, "reset_stacks": False, "clock": 0, "time_bank": 0}
_ALWAYS_SHOWN = ("name", "mode", "season", *_GROUPS["game"], *_GROUPS["stakes"])


def _flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _setting_field(setting: Any, **options: Any) -> forms.Field | None:
    """Return a setting's form field, which takes amounts as chips and tells the browser limits."""
    if isinstance(setting, models.BigIntegerField):
        label = capfirst(setting.verbose_name)
        return AmountField(label=label, required=not setting.blank, help_text=setting.help_text)
    for validator in setting.validators:
        if isinstance(validator, MinValueValidator):
            options["min_value"] = validator.limit_value
        elif isinstance(validator, MaxValueValidator):
            options["max_value"] = validator.limit_value
    field: forms.Field | None = setting.formfield(**options)
    return field


class TableForm(forms.ModelForm):  # type: ignore[type-arg]
    """The settings of a stored table, or of a new one that holds the defaults."""

    mode = forms.ChoiceField(label="Who deals", choices=_MODES, widget=forms.RadioSelect)
    house_rules = forms.MultipleChoiceField(
        choices=[(name, _HOUSE_RULES[name]) for name in rules.HOUSE_RULES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    season = forms.TypedChoiceField(
        label="Its results count in", coerce=UUID, empty_value=None, required=False
    )

    class Meta:
        model = Table
        exclude = ("night", "rotation", "is_paused", "is_closed")  # noqa: DJ006 - every other editable field is a setting
        widgets = {"variant": VariantSelect, "size": forms.NumberInput({"placeholder": "Max"})}
        formfield_callback = _setting_field

    def __init__(self, data: Any, table: Table) -> None:
        # The table is not the form's instance, as only a service may change it.
        super().__init__(data, initial=model_to_dict(table))
        self._is_new = table._state.adding
        offered = table.club.seasons.filter(Q(closed_at=None) | Q(pk=table.season))
        seasons: Any = self.fields["season"]
        seasons.choices = [
            ("", "No season"),
            *offered.order_by("-created_at").values_list("pk", "name"),
        ]
        for name in (*_GROUPS["running"], "variant", "boards", "size"):
            self.fields[name].required = False
        if not table.is_size_chosen:
            self.initial["size"] = None
        self.steps = [
            StepForm(data, index, table.rotation[index] if index < len(table.rotation) else {})
            for index in range(MAX_STEPS)
        ]
        if self._is_new:
            self.initial.update(_RUNS_BY_ITSELF | dict.fromkeys(("chip", *_GROUPS["limits"])))
            self.fields["min_buy_in"].help_text = "If empty, 20 big blinds at a dealt table."
            self.fields["max_buy_in"].help_text = "If empty, twice the buy-in there. 0 is no limit."
        elif table.sittings.exists():
            for name in FIXED_ONCE_SEATED:
                self.fields[name].disabled = True

    @property
    def has_rotation(self) -> bool:
        return bool(self.steps[1]["variant"].value())

    def clean(self) -> None:
        super().clean()
        if not all(row.is_valid() for row in self._steps_in_use()):
            raise forms.ValidationError("A step of the rotation needs mending.")

    def _steps_in_use(self) -> list[StepForm]:
        """Return the rows of the rotation, up to the first that starts it again."""
        first, *others = self.steps
        later = list(takewhile(lambda row: row["variant"].value(), others))
        return [first, *later] if later else []

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        """Return the fields by the part of the page that shows them."""
        groups = {group: [self[name] for name in names] for group, names in _GROUPS.items()}
        placed = {"name", "mode", "season", "house_rules"}.union(*_GROUPS.values())
        others = [field for field in self if field.name not in placed]
        groups["amounts"] = [field for field in others if field.widget_type != "checkbox"]
        groups["customs"] = [field for field in others if field.widget_type == "checkbox"]
        return groups

    @property
    def has_folded_errors(self) -> bool:
        """Say whether a field in a folded part of the page has an error."""
        return any(name not in _ALWAYS_SHOWN for name in self.errors)

    @property
    def settings(self) -> dict[str, Any]:
        """Return the chosen settings, with those that only the other mode allows switched off."""
        given = dict(self.cleaned_data)
        is_dealt = given["mode"] == Mode.DEALT
        given = {
            name: value
            for name, value in given.items()
            if value not in (None, "") or name not in (*_GROUPS["running"], "variant", "boards")
        }
        variant = given.get("variant", self.initial["variant"])
        given["rotation"] = [{"variant": variant} | row.step for row in self._steps_in_use()]
        given |= dict.fromkeys(_GROUPS["recorded"], False) if is_dealt else _DEALT_ONLY
        if given["kind"] == Kind.TOURNAMENT:
            given |= {"min_buy_in": 0, "max_buy_in": 0, "reset_stacks": False}
        elif is_dealt and self._is_new:
            usual = dict(
                zip(
                    _GROUPS["limits"],
                    usual_limits(given["stack"], given["big_blind"])[1:],
                    strict=True,
                )
            )
            given |= {name: limit for name, limit in usual.items() if given[name] is None}
        if given["chip"] is None:
            del given["chip"]
        return given | {name: given[name] or 0 for name in amount_names() if name in given}


class FreeSeatForm(forms.Form):
    """A choice among the table's free seats."""

    seat_label = "{}"
    seat = forms.TypedChoiceField(
        coerce=int, error_messages={"invalid_choice": "That seat is not free."}
    )

    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data, initial={"stack": table.stack})
        self.free = free_seats(table)
        seats: Any = self.fields["seat"]
        seats.choices = [(seat, self.seat_label.format(seat)) for seat in self.free]


class SeatingForm(FreeSeatForm):
    """Seats a named player at a table with real cards, where nobody needs a seat link."""

    player = forms.CharField(widget=forms.TextInput({"list": "players", "autocomplete": "off"}))
    stack = AmountField(label="Buy-in")
    field_order = ["player"]

    def __init__(self, data: Any, table: Table, labels: dict[UUID, str]) -> None:
        super().__init__(data, table)
        self._players = table.club.players.current()
        self._labels = labels

    def clean_player(self) -> str | Player:
        """Return the player whose label was picked, which tells namesakes apart, or the name."""
        typed: str = self.cleaned_data["player"]
        picked = [pk for pk, label in self._labels.items() if label == typed]
        return self._players.filter(pk__in=picked).first() or typed


class ChipsForm(forms.Form):
    amount = AmountField(error_messages={"required": "Say how many chips."})


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label="Why", max_length=REASON_LENGTH, help_text="It is kept with your name."
    )


class CorrectionForm(ReasonForm):
    actions = forms.CharField(
        required=False,
        strip=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 14, "wrap": "off", "spellcheck": "false"}),
        help_text="A line for each action after the posts: the seat, then what it did.",
    )
    highlight = _flag("A highlight, which stays out of the rates")
    estimated = _flag("The stacks are estimates")

    def __init__(self, data: Any, hand: Hand) -> None:
        record = hand.public_record()
        names = {each.seat: each.name for each in hand.lineup}
        lines = {"actions": write_lines(record.actions, names)}
        super().__init__(data, initial=vars(hand) | lines)
        self._seats = sorted(names)
        self.has_low = record.rules.variant.has_low
        for seat in record.seats:
            label = f"{seat.number} · {names[seat.number]}"
            self.fields[f"stack_{seat.number}"] = AmountField(label=label, initial=seat.stack)

    def stack_fields(self) -> Iterator[forms.BoundField]:
        return (self[f"stack_{seat}"] for seat in self._seats)

    @property
    def stacks(self) -> dict[int, int]:
        return {seat: self.cleaned_data[f"stack_{seat}"] for seat in self._seats}
