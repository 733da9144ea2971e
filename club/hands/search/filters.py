"""The kinds of filter that searches and statistics are declared with, and their form fields."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from datetime import date
from functools import cache
from html import escape
from typing import Any, Final, Self
from uuid import UUID

import django_filters
from django import forms
from django.db.models import Model, QuerySet
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from club.common.forms import AmountField
from club.common.text import NAME_LENGTH
from poker.odds.ranges import BadRange, parse_range

ANY: Final = ("", "Any")
_TEXT: Final = forms.CharField(required=False, max_length=NAME_LENGTH)


def combined(hands: QuerySet[Any], name: str, value: Any) -> QuerySet[Any]:
    """Change nothing. It is the `method` of filters that their set applies all together."""
    return hands


def as_id(text: str) -> UUID | None:
    with suppress(ValueError):
        return UUID(text)
    return None


def as_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise forms.ValidationError("Write a date as 2025-01-31.") from None


class Menu(forms.Select):
    """A select drawn without templates. Django's own includes several for each option."""

    def __init__(self, choices: Any = ()) -> None:
        """`choices` may be a function, which is called only if the menu is drawn."""
        super().__init__(choices=choices)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        options = "".join(
            f'<option value="{escape(str(key))}"{" selected" * (str(key) in chosen)}>'
            f"{escape(str(label))}</option>"
            for key, label in self.choices
        )
        attributes = format_html_join("", ' {}="{}"', {"name": name, **(attrs or {})}.items())
        return SafeString(f"<select{attributes}>{options}</select>")


class OptionalMenu(Menu):
    """A select that the form leaves out while `options()` gives nothing to choose from."""

    def __init__(self, options: Callable[[], Mapping[str, str]]) -> None:
        self._options = cache(options)
        super().__init__(choices=lambda: [ANY, *self._options().items()])

    @property
    def is_hidden(self) -> bool:
        return not self._options()


class QueryField(forms.Field):
    """Strips a parameter and limits its length before reading it. An empty one gives None."""

    def clean(self, value: Any) -> Any:
        text = _TEXT.clean(value)
        return super().clean(text) if text else None


class _OneOfField(QueryField, forms.ChoiceField):
    widget = Menu

    def to_python(self, value: Any) -> Any:
        return value.lower()


class _YesOrNoField(_OneOfField):
    def clean(self, value: Any) -> bool | None:
        text = _TEXT.clean(value)
        answer = super().clean({"1": "true", "0": "false"}.get(text, text))
        return None if answer is None else answer == "true"

    def prepare_value(self, value: Any) -> Any:
        return str(value).lower() if isinstance(value, bool) else value


class _DayField(QueryField):
    widget = forms.TextInput({"type": "date"})

    def to_python(self, value: Any) -> date:
        return as_day(value)


class _IdField(QueryField, forms.UUIDField):
    widget = forms.HiddenInput
    default_error_messages = {"invalid": "This is not an id."}


class _AmountField(QueryField, AmountField):
    pass


class _HoleCardsField(forms.CharField):
    def clean(self, value: Any) -> Any:
        if text := super().clean(value):
            try:
                parse_range(text)
            except BadRange as error:
                raise forms.ValidationError(str(error)) from None
        return text


class _LookUpField(QueryField):
    def __init__(self, *, find: Callable[[str], Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._find = find

    def to_python(self, value: Any) -> Any:
        return self._find(value)

    def prepare_value(self, value: Any) -> Any:
        return value.pk if isinstance(value, Model) else value


class QueryFilter(django_filters.Filter):
    """A filter of any text. Its `description` and `schema` go into the OpenAPI document."""

    field_class: type[forms.Field] = QueryField
    schema: Mapping[str, Any] = {"type": "string", "maxLength": NAME_LENGTH}

    def __init__(
        self, label: str, description: str, field_name: str | None = None, **kwargs: Any
    ) -> None:
        """Without a `field_name` or a `method`, the filter is left for its set to apply."""
        kwargs.setdefault("method", None if field_name else combined)
        super().__init__(field_name, label=label, **kwargs)
        self.description = description

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Copy only what a set changes, as a form's field does. Each request copies them all."""
        twin = copy(self)
        twin.extra = dict(self.extra)
        twin.method = self.method  # which ties it to the copy
        return twin

    def in_words(self, value: Any) -> str:
        """Return a cleaned value as a page says it."""
        if isinstance(value, date):
            return f"{value.day} {value:%b %Y}"
        return str(value if isinstance(value, Model) else self.field.prepare_value(value))


class OneOfFilter(QueryFilter):
    """Takes one of the keys of `options`, in either case. Their values are the menu's labels."""

    field_class = _OneOfField

    def __init__(
        self, *args: Any, options: Mapping[str, str], has_blank: bool = True, **kwargs: Any
    ) -> None:
        self.options = options
        self.schema = {"type": "string", "enum": list(options)}
        choices = [ANY, *options.items()] if has_blank else list(options.items())
        messages = {"invalid_choice": f"Choose one of: {', '.join(options)}."}
        super().__init__(*args, choices=choices, error_messages=messages, **kwargs)

    def in_words(self, value: Any) -> str:
        return self.options[super().in_words(value)]


class YesOrNoFilter(OneOfFilter):
    field_class = _YesOrNoField

    def __init__(self, label: str, description: str) -> None:
        super().__init__(label, description, options={"true": "Yes", "false": "No"})
        self.schema = {"type": "boolean"}


class DayFilter(QueryFilter):
    field_class = _DayField
    schema: Mapping[str, Any] = {"type": "string", "format": "date"}


class IdFilter(QueryFilter):
    field_class = _IdField
    schema: Mapping[str, Any] = {"type": "string", "format": "uuid"}

    def in_words(self, value: Any) -> str:
        return str(value)[:8]


class AmountFilter(QueryFilter):
    field_class = _AmountField
    schema: Mapping[str, Any] = {"type": "number", "minimum": 0}


class LookUpFilter(QueryFilter):
    """Names something of the club's. Its set gives it `extra["find"]`, which looks the text up."""

    field_class = _LookUpField


class HoleCardsFilter(QueryFilter):
    """Takes a range of hole cards, such as `AKs, TT+`."""

    field_class = _HoleCardsField
    schema: Mapping[str, Any] = {"type": "string", "maxLength": 1000}

    def __init__(self, label: str, description: str) -> None:
        hints = {"placeholder": "AKs, TT+", "autocomplete": "off", "spellcheck": "false"}
        super().__init__(
            label,
            description,
            max_length=self.schema["maxLength"],
            empty_value=None,
            widget=forms.TextInput(hints),
        )
