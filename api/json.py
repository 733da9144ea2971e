"""Reads and writes JSON with every fraction a Decimal, so that amounts stay exact."""

import json
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import IO, Any, NoReturn

import simplejson
from django.conf import settings
from rest_framework import parsers, renderers
from rest_framework.exceptions import ValidationError
from rest_framework.utils.encoders import JSONEncoder

from club.common.errors import Invalid, TooLarge
from club.common.text import storable

MAX_NESTING = 16
MAX_VALUES = 20_000
MAX_NUMBER_LENGTH = 100
_TOO_DEEP = f"JSON may nest {MAX_NESTING} levels deep at most."
_ENCODER = simplejson.JSONEncoder(
    separators=(",", ":"), namedtuple_as_object=False, default=JSONEncoder().default
)


def dumps(data: Any) -> str:
    return _ENCODER.encode(data)


class ExactJSONRenderer(renderers.JSONRenderer):
    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else dumps(data).encode()


class ExactJSONParser(parsers.BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise TooLarge(f"A JSON body is at most {limit:,} bytes.")
        try:
            data = json.loads(
                body,
                parse_int=partial(_number, int),
                parse_float=partial(_number, Decimal),
                parse_constant=_refuse_constant,
            )
        except RecursionError:
            raise Invalid(_TOO_DEEP, code="too_deep") from None
        except InvalidOperation:
            raise Invalid("A number's exponent is too large.", code="malformed") from None
        except ValueError as error:
            raise Invalid(f"The body is not JSON: {error}.", code="malformed") from None
        if not isinstance(data, dict):
            raise Invalid("The body must be a JSON object.", code="malformed")
        _check(data, (), MAX_VALUES)
        return data


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _number(kind: type[int | Decimal], written: str) -> int | Decimal:
    if len(written) > MAX_NUMBER_LENGTH:
        raise Invalid(f"A number has at most {MAX_NUMBER_LENGTH} characters.", code="malformed")
    return kind(written)


def _check(value: Any, path: tuple[str, ...], room: int) -> int:
    """Refuse, for every route at once, what is too big to walk or cannot be stored.

    `room` is how many more values the body may hold. Return what is left of it.
    """
    if isinstance(value, str):
        if storable(value) != value:
            field = storable(".".join(path))
            raise Invalid(f"{field}: Text cannot hold a NUL or a lone surrogate.", field=field)
    elif isinstance(value, dict | list):
        if len(path) >= MAX_NESTING:
            raise Invalid(_TOO_DEEP, code="too_deep")
        room -= len(value)
        if room < 0:
            detail = f"A body holds at most {MAX_VALUES:,} values in all."
            raise ValidationError({".".join(path): [detail]}, "max_length")
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            inner_path = (*path, str(key))
            _check(key, inner_path, room)
            room = _check(inner, inner_path, room)
    return room
