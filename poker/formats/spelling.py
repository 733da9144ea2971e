"""Reads amounts and times that follow the language of a player's client."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Final

from poker.engine.amounts import WHOLE, BadAmount, parse_amount
from poker.formats.currencies import CODES
from poker.formats.times import find_zone, in_utc

_SIGN: Final = f"[{''.join(CODES)}]"
_NUMBER: Final = r"[0-9]{1,20}(?:[.,][0-9]{1,20}|['\u2019 \u202f][0-9]{3}){0,6}(?![.,]?[0-9])"
MONEY: Final = rf"(?:{_SIGN} ?)?{_NUMBER}(?: ?(?:{_SIGN}|kr|chips?)| (?:USD|EUR|GBP|CAD|SEK))?"
"""Matches an amount with its currency, such as `$1,250.50 USD` or `1 250,50 €`."""

# Amounts stop at hundredths, so three digits after a mark are thousands in any language.
_AMOUNT: Final = re.compile(
    r"[^\d.,-]{0,6}(\d+|[1-9]\d{0,2}([.,'\u2019 \u202f])\d{3}(?:\2\d{3})*)(?:[.,](\d\d?))?"
    r"(?![kKmM]$)[^\d.,-]{0,6}",
    re.ASCII,
)
_MONTHS: Final = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_YEAR: Final = r"(?P<year>\d{4})"
_DAY: Final = r"(?P<day>\d\d?)"
_CLOCK: Final = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?: ?(?P<half>[AP]M)\b)?"
    r"(?: +(?P<zone>[A-Z]{2,5})\b)?"
)
_MINUTES: Final = re.compile(r":(?<=\d:)\d\d(?::\d\d)?")
_REACH: Final = 30
"""How far from its minutes the rest of a time can stand."""
_TIMES: Final = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}[ T]{_CLOCK}",
        rf"{_DAY}[-/. ](?P<month>\d\d?|[A-Za-z]{{3}})[-/. ]{_YEAR} {_CLOCK}",
        rf"(?P<month>[A-Z][a-z]{{2}})[a-z]{{0,6}} {_DAY},? {_CLOCK} +{_YEAR}",
    )
]


@lru_cache(maxsize=8192)
def read_amount(text: str) -> int:
    """Read `1,250.50`, `1.250,50` or `1 250`, with any currency around it."""
    if text.isdigit() and text.isascii() and len(text) < 12:
        return int(text) * WHOLE
    found = _AMOUNT.fullmatch(text)
    if found is None:
        raise BadAmount(f"{text[:40]!r} is not an amount such as 25, 0.05 or 2,500.")
    whole, mark, cents = found.groups("")
    digits = whole.replace(mark, "") if mark else whole
    if len(digits) < 12:
        return int(digits) * WHOLE + int(cents.ljust(2, "0"))
    return parse_amount(f"{digits}.{cents or 0}")


def read_time(text: str) -> datetime | None:
    """Return the first time in a text, or None. With the year last, the day comes first."""
    found = find_time(text)
    return moment_of(found) if found else None


def find_time(text: str) -> re.Match[str] | None:
    """Find the first date with a time of day."""
    for minutes in _MINUTES.finditer(text):  # which are far quicker to find than a date
        start, end = minutes.span()
        for pattern in _TIMES:
            if found := pattern.search(text, max(0, start - _REACH), end + _REACH):
                return found
    return None


def moment_of(found: re.Match[str]) -> datetime | None:
    """Return what `find_time` found in UTC, or None if its month is in another language."""
    name = found["month"].lower()
    if not name.isdigit() and name not in _MONTHS:
        return None
    month = int(name) if name.isdigit() else _MONTHS.index(name) + 1
    year, day, hour = int(found["year"]), int(found["day"]), int(found["hour"])
    minute, second = int(found["minute"]), int(found["second"] or 0)
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "PM" else 0)
    zone = find_zone(found["zone"] or "UTC") or UTC
    try:
        return in_utc(datetime(year, month, day, hour, minute, second, tzinfo=zone))
    except ValueError as error:
        raise ValueError(f"The time is impossible: {error}.") from None
