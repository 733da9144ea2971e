"""A hand's TOML. Files from programs repeat most of their lines, so those are parsed once."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Final

import tomli

_PLAIN_ACTIONS: Final = re.compile(r"actions = \['([\w ?.-]*(?:', '[\w ?.-]*)*)'\]", re.ASCII)
_LONGEST_KEPT: Final = 300


def parse_toml(document: str) -> dict[str, object]:
    """What `tomli.loads` gives, with decimals for floats. The values must not be changed."""
    values: dict[str, object] = {}
    for line in document.split("\n"):
        if not line:
            continue
        if plain := _PLAIN_ACTIONS.fullmatch(line):
            field: tuple[str, object] | None = "actions", plain[1].split("', '")
        else:
            field = _whole_field(line) if len(line) <= _LONGEST_KEPT else None
        if field is None or field[0] in values:
            return tomli.loads(document, parse_float=Decimal)
        values[field[0]] = field[1]
    return values


@lru_cache(maxsize=2048)
def _whole_field(line: str) -> tuple[str, object] | None:
    """None unless the line is one field, which no other line can continue or add to."""
    try:
        [(name, value)] = tomli.loads(line, parse_float=Decimal).items()
    except ValueError:
        return None
    return None if isinstance(value, dict) or line.lstrip()[:1] == "[" else (name, value)
