"""The fields of a filter. Each is optional, and reads what people would put in a URL."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from html import escape
from typing import Any
from uuid import UUID

from django import forms
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from poker.odds.ranges import BadRange, parse_range

_LONGEST_RANGE = 1000


class Menu(forms.Widget):
    """A select. Django's own renders a template for each option, which outweighs the search."""

    def __init__(self, options: Callable[[], Mapping[str, str]], blank: str | None = "Any") -> None:
        super().__init__()
        self._options = options
        self._blank = {"": blank} if blank else {}

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = [
            f'<option value="{escape(key)}"{" selected" * (key == value)}>{escape(label)}</option>'
            for key, label in {**self._blank, **self._options()}.items()
        ]
        own = flatatt({"name": name, **(attrs or {})})
        return SafeString(f"<select{own}>{''.join(options)}</select>")


class Text(forms.CharField):
    """`about` describes the filter to those who use the API."""

    def __init__(self, label: str, about: str, **kwargs: Any) -> None:
        self.about = about
        kwargs.setdefault("max_length", NAME_LENGTH)
        super().__init__(label=label, required=False, **kwargs)

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        return self.read(text) if text else None

    def read(self, text: str) -> Any:
        return text

    def write(self, value: Any) -> str:
        """The cleaned value as a URL has it."""
        return str(value)

    def word(self, value: Any) -> str:
        """The cleaned value as a page says it."""
        return self.write(value)


class OneOf(Text):
    def __init__(
        self, label: str, about: str, options: Mapping[str, str], blank: str | None = "Any"
    ) -> None:
        super().__init__(label, about, widget=Menu(lambda: options, blank))
        self.options = options

    def read(self, text: str) -> Any:
        if text.lower() not in self.options:
            raise forms.ValidationError(f"Choose one of: {', '.join(self.options)}.")
        return text.lower()

    def word(self, value: Any) -> str:
        return self.options[self.write(value)]


class YesOrNo(OneOf):
    def __init__(self, label: str, about: str) -> None:
        super().__init__(label, about, {"true": "Yes", "false": "No"})

    def read(self, text: str) -> bool:
        return bool(super().read({"1": "true", "0": "false"}.get(text, text)) == "true")

    def write(self, value: Any) -> str:
        return str(value).lower()


class Day(Text):
    def __init__(self, label: str, about: str) -> None:
        super().__init__(label, about, widget=forms.TextInput({"type": "date"}))

    def read(self, text: str) -> Any:
        try:
            return date.fromisoformat(text)
        except ValueError:
            raise forms.ValidationError("Write a date as 2025-01-31.") from None

    def word(self, value: Any) -> str:
        return f"{value.day} {value:%b %Y}"


class DayOrId(Day):
    def read(self, text: str) -> Any:
        return as_id(text) or super().read(text)


class Id(Text):
    def read(self, text: str) -> UUID:
        if found := as_id(text):
            return found
        raise forms.ValidationError("This is not an id.")

    def word(self, value: Any) -> str:
        return str(value)[:8]


class Person(Text):
    """A player's id or name, which the form then looks up."""

    def write(self, value: Any) -> str:
        return str(value.pk)

    def word(self, value: Any) -> str:
        return str(value)


class Chips(Text):
    _amount = AmountField()

    def __init__(self, label: str, about: str) -> None:
        super().__init__(label, about, widget=self._amount.widget)

    def read(self, text: str) -> int | None:
        return self._amount.to_python(text)

    def write(self, value: Any) -> str:
        return str(self._amount.prepare_value(value))


class HoleCards(Text):
    def __init__(self, label: str, about: str) -> None:
        hints = {"placeholder": "AKs, TT+", "autocomplete": "off", "spellcheck": "false"}
        super().__init__(label, about, max_length=_LONGEST_RANGE, widget=forms.TextInput(hints))

    def read(self, text: str) -> str:
        try:
            parse_range(text)
        except BadRange as error:
            raise forms.ValidationError(str(error)) from None
        return text


def as_id(text: str) -> UUID | None:
    with suppress(ValueError):
        return UUID(text)
    return None
