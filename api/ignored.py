"""Names the fields and parameters of a request that its route does not know.

What a route knows is read from its part of the OpenAPI document, so no view has to say.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote

from django.core.exceptions import SuspiciousOperation
from django.http import QueryDict
from django.urls import path
from rest_framework.exceptions import APIException
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from api.docs import describe
from club.common.errors import Problem

HEADER = "Burncard-Ignored"
MAX_NAME_LENGTH = 80
MAX_HEADER_LENGTH = 1000
_REFUSED_FOR_CONTENT = (400, 409, 422)
"""After any other refusal, the body may be unread and is best left so."""

Schema: TypeAlias = Mapping[str, Any]
Path: TypeAlias = tuple[str | int, ...]


class _Operation(NamedTuple):
    parameters: frozenset[str]
    bodies: list[Schema]
    components: Mapping[str, Schema]


def ignored_in(request: Request, status: int) -> str:
    """Return the header's value for a request that was answered with this status, or nothing."""
    if status >= 400 and status not in _REFUSED_FOR_CONTENT:
        return ""
    body = _body_of(request)
    if not (body or request.query_params) or not (match := request.resolver_match):
        return ""
    method = "get" if request.method == "HEAD" else str(request.method).lower()
    known = _operations(match.route, match.func)[method]
    unknown: list[Path] = [(name,) for name in _unread(request.query_params, known.parameters)]
    unknown += _unknown(body, known.bodies or [{"properties": {}}], known.components, ())
    return _listed(unknown)


def _unread(query: QueryDict, known: frozenset[str]) -> Iterator[str]:
    """Yield each parameter that is unknown, or that has several values, as only the last counts."""
    for name, values in query.lists():
        if name not in known or len(set(values)) > 1:
            yield name


def _body_of(request: Request) -> object:
    if request.method not in SAFE_METHODS:
        # A route that takes no body has never minded what it was sent.
        with suppress(APIException, Problem, SuspiciousOperation):
            return request.data
    return {}


@cache
def _operations(route: str, view: Any) -> dict[str, _Operation]:
    """Describe one route, by method. The whole document would take seconds."""
    document = describe([path(route, view)])
    (operations,) = document["paths"].values()
    return {
        method: _Operation(
            frozenset(p["name"] for p in each.get("parameters", ()) if p["in"] == "query"),
            [body["schema"] for body in each.get("requestBody", {}).get("content", {}).values()],
            document["components"]["schemas"],
        )
        for method, each in operations.items()
    }


def _unknown(
    value: Any, schemas: list[Schema], components: Mapping[str, Schema], at: Path
) -> Iterator[Path]:
    """Yield the path of each field of the value that none of the schemas has."""
    if not isinstance(value, dict | list):
        return
    forms = [form for schema in schemas for form in _forms(schema, components)]
    if isinstance(value, list):
        items = [form["items"] for form in forms if "items" in form]
        for index, item in enumerate(value if items else ()):
            yield from _unknown(item, items, components, (*at, index))
        return
    objects = [form["properties"] for form in forms if "properties" in form]
    maps = [form["additionalProperties"] for form in forms if "additionalProperties" in form]
    for name, inner in value.items():
        if fields := [each[name] for each in objects if name in each] + maps:
            yield from _unknown(inner, fields, components, (*at, name))
        elif objects:
            yield *at, name


def _forms(schema: Schema, components: Mapping[str, Schema]) -> Iterator[Schema]:
    """Yield a schema, and every other that it refers to or is combined of."""
    yield schema
    if "$ref" in schema:
        yield from _forms(components[schema["$ref"].rpartition("/")[2]], components)
    for combination in ("allOf", "anyOf", "oneOf"):
        for part in schema.get(combination, ()):
            yield from _forms(part, components)


def _listed(paths: list[Path]) -> str:
    """Write paths as `player, levels.0.blind, +3 more`. A field of a list's items is named once."""
    firsts: dict[Path, Path] = {}
    for each in paths:
        firsts.setdefault(tuple(step for step in each if isinstance(step, str)), each)
    names: list[str] = []
    room = MAX_HEADER_LENGTH - len(f", +{len(firsts)} more")
    for each in firsts.values():
        name = (
            quote(".".join(map(str, each))[:MAX_NAME_LENGTH], safe="[]", errors="replace") or '""'
        )
        if (room := room - len(name) - len(", ")) < 0:
            return ", ".join([*names, f"+{len(firsts) - len(names)} more"])
        names.append(name)
    return ", ".join(names)
