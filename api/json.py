"""JSON in and out, with every fraction a Decimal."""

import json
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import IO, Any, NoReturn

import simplejson
from django.conf import settings
from rest_framework import parsers, renderers
from rest_framework.utils.encoders import JSONEncoder

from club.errors import Invalid, TooLarge

MAX_NESTING = 16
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
            data = json.loads(body, parse_float=Decimal, parse_constant=_refuse_constant)
        except RecursionError:
            raise Invalid(_TOO_DEEP, code="too_deep") from None
        except InvalidOperation:
            raise Invalid("A number's exponent is too large.", code="malformed") from None
        except ValueError as error:
            raise Invalid(f"The body is not JSON: {error}.", code="malformed") from None
        if not isinstance(data, dict):
            raise Invalid("The body must be a JSON object.", code="malformed")
        _check_nesting(data)
        return data


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _check_nesting(data: dict[str, Any]) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        children = (each.values() if isinstance(each, dict) else each for each in level)
        level = [child for each in children for child in each if isinstance(child, dict | list)]
        if not level:
            return
    raise Invalid(_TOO_DEEP, code="too_deep")
