"""What the forms of every page share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from club.common.errors import Forbidden, NotFound, Problem
from poker.engine.amounts import BadAmount, format_amount, parse_amount


class Renderer(TemplatesSetting):
    """Draws every form with the project's own template."""

    form_template_name = "form.html"


class AmountField(forms.Field):
    """A field for an amount of chips, whose initial and cleaned values are hundredths."""

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        self.signed = signed
        # A phone's decimal keypad has no minus.
        keypad = {} if signed else {"inputmode": "decimal"}
        kwargs.setdefault("widget", forms.TextInput({"autocomplete": "off", **keypad}))
        super().__init__(**kwargs)

    def prepare_value(self, value: Any) -> Any:
        return format_amount(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip()
        try:
            if self.signed and text.startswith(("-", "\u2212")):
                return -parse_amount(text[1:])
            return parse_amount(text) if text else None
        except BadAmount as error:
            raise forms.ValidationError(str(error)) from None


@contextmanager
def form_errors(form: forms.BaseForm) -> Iterator[list[Problem]]:
    """Show a service's refusal on the form, beside the field that it names.

    The refusal is also added to the list that this yields.
    """
    refusals: list[Problem] = []
    try:
        yield refusals
    except (Forbidden, NotFound):
        raise
    except Problem as problem:
        refusals.append(problem)
        form.add_error(problem.field if problem.field in form.fields else None, problem.detail)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a service's refusal on the next page, for a button that has no form to show it on."""
    try:
        yield
    except (Forbidden, NotFound):
        raise
    except Problem as problem:
        messages.error(request, problem.detail)


def posted(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to, or None unless the request is a POST."""
    return request.POST if request.method == "POST" else None
