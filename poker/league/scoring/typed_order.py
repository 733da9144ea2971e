"""Reads names as people type or paste them: by lines or commas, with or without places."""

import re
from collections.abc import Callable, Iterator
from typing import Final

_PLACE: Final = re.compile(
    r"[#T]?(?P<place>\d{1,5})(?:st|nd|rd|th)?(?: ?[.):,;=\u2013-]+ ?| )(?P<rest>.+)"
)
_SEPARATOR: Final = re.compile("[,;]")


def read_order(text: str, is_known: Callable[[str], bool]) -> Iterator[tuple[str, int]]:
    """Yield each name with its place. "12 Jan" gives a place, and "=Jan" ties with the one before.

    A name that `is_known`, such as "50 Cent" or "Berg, Ada", is never taken apart.
    """
    place = filled = 0
    for line in text.splitlines():
        for name, stated, is_tied in _entries(" ".join(line.split()), is_known):
            place = stated or (place if is_tied and place else filled + 1)
            filled = max(filled + 1, place)
            yield name, place


def _entries(line: str, is_known: Callable[[str], bool]) -> Iterator[tuple[str, int, bool]]:
    rest, place, is_tied = _without_marks(line, is_known)
    first, *others = [rest] if is_known(rest) else _SEPARATOR.split(rest)
    if first.strip():
        yield first.strip(), place, is_tied
    for other in filter(None, map(str.strip, others)):
        yield _without_marks(other, is_known)


def _without_marks(text: str, is_known: Callable[[str], bool]) -> tuple[str, int, bool]:
    """Return the text after its marks, the place that they state or 0, and whether it is a tie."""
    is_tied = text.startswith("=") and len(text) > 1 and not is_known(text)
    text = text[1:].lstrip() if is_tied else text
    if not is_known(text) and (marked := _PLACE.fullmatch(text)):
        return marked["rest"], max(int(marked["place"]), 1), is_tied
    return text, 0, is_tied
