"""The rows of the settings page that make up a table's rotation."""

from typing import Any

from django import forms

from club.tables.models.tables import BETTING_CHOICES, VARIANT_CHOICES
from poker.engine.variants import VARIANTS
from poker.table.rotation import MAX_LENGTH, usual_betting

_UNITS = [("orbits", "orbits"), ("hands", "hands")]


class VariantSelect(forms.Select):
    """A menu of variants, whose options tell `settings.js` their usual betting structure."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        if value in VARIANTS:
            option["attrs"]["data-betting"] = usual_betting(VARIANTS[value])
        return option


class StepForm(forms.Form):
    """One step. The first has no variant of its own, as it plays the table's."""

    variant = forms.ChoiceField(
        label="Then",
        choices=[("", "Start again"), *VARIANT_CHOICES],
        required=False,
        widget=VariantSelect,
    )
    betting = forms.ChoiceField(choices=[("", "The table's"), *BETTING_CHOICES], required=False)
    length = forms.IntegerField(label="For", min_value=1, max_value=MAX_LENGTH, required=False)
    unit = forms.ChoiceField(label="Counting", choices=_UNITS, required=False)

    def __init__(self, data: Any, index: int, step: dict[str, Any]) -> None:
        unit = "hands" if "hands" in step else "orbits"
        initial = step | {"unit": unit, "length": step.get(unit, 1)}
        super().__init__(data, prefix=f"step{index + 1}", initial=initial)
        if not index:
            del self.fields["variant"]

    @property
    def step(self) -> dict[str, Any]:
        """Return the row as `Table.rotation` holds it."""
        given = self.cleaned_data
        named = {name: given[name] for name in ("variant", "betting") if given.get(name)}
        return named | {given["unit"] or "orbits": given["length"] or 1}
