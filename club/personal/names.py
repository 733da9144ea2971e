"""Finds a person's names in text that people typed, however they wrote them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from club.common.text import NAMELESS, alphabetical

_NO_NAME = r"\d{1,2} (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) \d{4}|\d-?max"
"""In "5 Jan 2025" and "6-max" nobody is named."""
_SHORTEST_PART = 3


class Names:
    """Matches one person's names as whole words, in any case and with or without accents.

    `others` are the club's other names, by which "Old Tom" is known not to name Tom.
    """

    def __init__(self, own: Iterable[str], others: Iterable[str] = ()) -> None:
        self._own = {key for name in own if (key := _key(name))} - {NAMELESS}
        keys = {_key(name) for name in others} - self._own
        longer = {key for key in keys if any(each in key for each in self._own)}
        self._pattern = re.compile(f"{_NO_NAME}|{_any_of(longer)}|(?P<own>{_any_of(self._own)})")

    def occur_in(self, text: str) -> bool:
        return any(self._spans(text))

    def replaced(self, text: str, by: str) -> str:
        for start, end in reversed(list(self._spans(text))):
            text = text[:start] + by + text[end:]
        return text

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        pieces = [_folded(character) for character in text]
        found = [each for each in self._pattern.finditer("".join(pieces)) if each["own"]]
        if found:
            # Folding changes lengths: an accent goes, and "ß" becomes "ss".
            origins = [at for at, piece in enumerate(pieces) for _ in piece] + [len(text)]
            yield from ((origins[each.start()], origins[each.end()]) for each in found)


def with_parts(names: Iterable[str]) -> set[str]:
    """Return the names and their longer words, since "Baker was late" may mean Tom Baker."""
    whole = set(names)
    words = (word for name in whole for word in re.findall(r"[^\W\d_]+", name))
    return whole | {word for word in words if len(word) >= _SHORTEST_PART}


@cache
def _folded(character: str) -> str:
    return " " if character == "_" or character.isspace() else alphabetical(character)


def _key(name: str) -> str:
    return " ".join("".join(map(_folded, name)).split())


def _any_of(keys: set[str]) -> str:
    return "|".join(map(_whole_word, sorted(keys, key=len, reverse=True))) or "(?!)"


def _whole_word(key: str) -> str:
    """Return a pattern that finds Eva in "eva2026.txt", but not Eva 2 in "Eva 26"."""
    before, after = (r"[^\W\d]" if each.isalpha() else r"\w" for each in (key[0], key[-1]))
    return rf"(?<!{before}){'[ .-]*'.join(map(re.escape, key.split()))}(?!{after})"
