"""The forms that build a tournament's structure, and that set it up."""

import re
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from club.leagues.forms.events import StepForm
from club.leagues.forms.fields import count_field
from club.leagues.forms.levels import levels_of, posted_rows, rows_of
from club.leagues.models import Event
from club.leagues.stored import read_prize_rules
from club.tables.models.tables import BETTING_CHOICES, VARIANT_CHOICES
from club.tables.rotation_form import VariantSelect
from poker.engine.amounts import WHOLE, format_amount, format_grouped
from poker.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from poker.league.tournament.builder import LIMITS
from poker.league.tournament.chips import Chip
from poker.league.tournament.presets import PRESETS
from poker.league.tournament.prizes import PrizeRules
from poker.league.tournament.structure import MAX_LEVELS, Level, Purchase, Structure, round_number

_FOR_DEALT = {
    "action_clock": "Seconds a turn",
    "time_bank": "Time bank",
    "deal_delay": "Seconds between hands",
}


def seats_field() -> forms.Field:
    return count_field("Seats at a table", least=MIN_PLAYERS, most=MAX_PLAYERS, required=True)


class BuilderForm(forms.Form):
    """Asks for a preset or for the length of the game, with the players and the chips at hand."""

    prefix = "build"
    players = count_field("Players", least=2, most=LIMITS["players"][1], required=True)
    hours = forms.DecimalField(
        min_value=LIMITS["minutes"][0] / 60,
        max_value=LIMITS["minutes"][1] // 60,
        initial=3,
        widget=forms.NumberInput({"inputmode": "decimal", "step": "any"}),
    )
    rebuys = count_field("Rebuys expected")
    antes = forms.BooleanField(label="With a big-blind ante", required=False)
    preset = forms.ChoiceField(choices=[(name, name) for name in PRESETS], required=False)

    def __init__(self, data: QueryDict | None, *, chip_set: Sequence[Chip], players: int) -> None:
        super().__init__(data, initial={"players": players})
        self._chip_set = chip_set
        for at, chip in enumerate(chip_set):
            label = f"{chip.colour.capitalize()} {format_grouped(chip.value)}"
            self.fields[f"chips_{at}"] = count_field(label, most=99_999, initial=chip.quantity)

    def chip_fields(self) -> list[forms.BoundField]:
        return [self[f"chips_{at}"] for at in range(len(self._chip_set))]

    def wishes(self) -> dict[str, Any]:
        """Return the form's values as `build_structure` takes them."""
        given = self.cleaned_data
        counted = [c._replace(quantity=given[f"chips_{at}"]) for at, c in enumerate(self._chip_set)]
        common = {"players": given["players"], "chip_set": counted}
        if given["preset"]:
            return common | {"preset": given["preset"]}
        minutes, rebuys = round(given["hours"] * 60), given["rebuys"] or 0
        return common | {"minutes": minutes, "rebuys": rebuys, "antes": given["antes"]}


class SetupForm(StepForm):
    """Holds a whole set-up. The levels come as rows, which the page can add and remove."""

    levels = forms.Field(required=False)
    antes = forms.ChoiceField(
        label="An ante is paid by",
        choices=[("big_blind_ante", "The big blind, for the table"), ("ante", "Everyone")],
    )
    stack = AmountField(label="Starting stack", required=False)
    buy_in = AmountField(label="Buy-in", required=False)
    seats_per_table = seats_field()
    variant = forms.ChoiceField(choices=VARIANT_CHOICES, required=False, widget=VariantSelect)
    betting = forms.ChoiceField(choices=BETTING_CHOICES, required=False)
    entries_close_after = count_field("Entries close after level", least=1, most=MAX_LEVELS)
    max_re_entries = count_field("Re-entries each")
    max_rebuys = count_field("Rebuys each")
    rebuy_chips = AmountField(label="A rebuy's chips", required=False)
    rebuy_price = AmountField(label="A rebuy's price", required=False)
    add_on_chips = AmountField(label="The add-on's chips", required=False)
    add_on_price = AmountField(label="The add-on's price", required=False)
    has_prizes = forms.BooleanField(label="Pay prizes from the buy-ins", required=False)
    percentages = forms.CharField(
        max_length=400,
        required=False,
        help_text="By place, such as 50 30 20. If empty, they follow the size of the field.",
    )
    unit = AmountField(label="Rounded down to", required=False)
    bounty = AmountField(required=False, help_text="The part of a buy-in that a knockout wins.")
    save_as = forms.CharField(
        label="Keep this structure for other nights, as", max_length=NAME_LENGTH, required=False
    )

    def __init__(self, data: QueryDict | None, *, event: Event, structure: Structure) -> None:
        super().__init__(data, initial=_initial(event, structure))
        self._structure = structure
        self.rows = rows_of(structure.levels) if data is None else posted_rows(data)
        self.has_both_antes = len(_kinds_of_ante(structure.levels)) > 1
        for name, label in _FOR_DEALT.items() if event.is_dealt else ():
            most = 600 if name == "deal_delay" else 3600
            self.fields[name] = count_field(
                label, most=most, initial=getattr(event, name), required=True
            )
        values = sorted({*event.club.chip_values.values(), *structure.chips})
        self.fields["chips"] = forms.TypedMultipleChoiceField(
            label="Chips in play",
            choices=[(value, format_grouped(value)) for value in values],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="They must be able to pay every blind. With none ticked, any amount will do.",
        )

    def table_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _FOR_DEALT if name in self.fields]

    def clean_levels(self) -> list[Level]:
        return levels_of(self.rows, ante=self.data.get("antes", ""))

    def clean_percentages(self) -> list[int]:
        parts = re.findall(r"[^\s%/;]+", self.cleaned_data["percentages"].replace(", ", " "))
        if len(parts) == 1:  # a lone share has no decimals, so its commas part the places
            parts = re.findall(r"[^,]+", parts[0])
        return [AmountField().clean(part) for part in parts]

    def clean_entries_close_after(self) -> int | None:
        """Turn a level's number into its row. A break that entries closed after stays so."""
        number, levels = self.cleaned_data["entries_close_after"], self.cleaned_data.get("levels")
        if number is None or levels is None:
            return None
        rows = [row for row in range(1, len(levels) + 1) if round_number(levels, row) == number]
        if not rows:
            raise forms.ValidationError(f"There is no level {number}.")
        before = self._structure.entries_close_after
        return before if before in rows and levels == list(self._structure.levels) else rows[0]

    def structure(self) -> Structure:
        given = self.cleaned_data
        stack, buy_in = given["stack"] or 0, given["buy_in"] or 0

        def purchase(name: str) -> Purchase | None:
            chips, price = given[f"{name}_chips"], given[f"{name}_price"]
            if chips is None and price is None:
                return None
            return Purchase(stack if chips is None else chips, buy_in if price is None else price)

        plain = ("levels", "chips", "max_rebuys", "max_re_entries", "entries_close_after")
        return Structure(
            stack=stack,
            rebuy=purchase("rebuy"),
            add_on=purchase("add_on"),
            **{field: given[field] for field in plain},
        )

    def setup(self) -> dict[str, Any]:
        """Return the form's values as `change_setup` takes them."""
        given, structure = self.cleaned_data, self.structure()
        rules = PrizeRules(
            percentages=given["percentages"],
            unit=given["unit"] or WHOLE,
            bounty=given["bounty"] or 0,
        )
        # A size that was left alone follows the variant.
        size = ["seats_per_table"] if "seats_per_table" in self.changed_data else []
        return {each.name: getattr(structure, each.name) for each in fields(structure)} | {
            "number": given["number"],
            "buy_in": given["buy_in"] or 0,
            **{name: given[name] for name in (*size, *_FOR_DEALT) if name in given},
            **{name: given[name] for name in ("variant", "betting") if given[name]},
            "prizes": rules if given["has_prizes"] else None,
        }


def _kinds_of_ante(levels: Sequence[Level]) -> set[str]:
    return {kind for kind in ("ante", "big_blind_ante") for level in levels if getattr(level, kind)}


def _initial(event: Event, structure: Structure) -> dict[str, Any]:
    closing, rules = structure.entries_close_after, read_prize_rules(event.prizes)
    initial = {
        "antes": min(_kinds_of_ante(structure.levels), default="big_blind_ante"),
        "stack": structure.stack or None,
        "chips": structure.chips,
        "buy_in": event.buy_in or None,
        "seats_per_table": event.seats_per_table,
        "variant": event.variant,
        "betting": event.betting,
        "entries_close_after": closing and round_number(structure.levels, closing),
        "max_re_entries": structure.max_re_entries,
        "max_rebuys": structure.max_rebuys,
        "has_prizes": rules is not None,
        "percentages": " ".join(map(format_amount, rules.percentages if rules else ())),
        "unit": rules.unit if rules else WHOLE,
        "bounty": (rules and rules.bounty) or None,
    }
    for name in ("rebuy", "add_on"):
        if purchase := getattr(structure, name):
            initial |= {f"{name}_chips": purchase.chips, f"{name}_price": purchase.price}
    return initial
