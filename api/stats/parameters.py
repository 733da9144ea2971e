"""The filters, as the OpenAPI document gives them."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import OpenApiParameter

from club.hands.search import Search, fields


def parameters_of(filters: Mapping[str, fields.Text]) -> list[OpenApiParameter]:
    return [
        OpenApiParameter(name, _schema(field), description=field.about)
        for name, field in filters.items()
    ]


def _schema(field: fields.Text) -> dict[str, Any]:
    match field:
        case fields.YesOrNo():
            return {"type": "boolean"}
        case fields.OneOf():
            return {"type": "string", "enum": list(field.options)}
        case fields.Chips():
            return {"type": "number", "minimum": 0}
        case fields.Id():
            return {"type": "string", "format": "uuid"}
        case fields.Day() if not isinstance(field, fields.DayOrId):
            return {"type": "string", "format": "date"}
    return {"type": "string", "maxLength": field.max_length}


SEARCH = parameters_of(Search.filters())
