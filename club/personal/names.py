"""Finds a person's names in text."""

import json
import re
from collections.abc import Collection, Iterable

_DATE = r"\d{1,2} [A-Z][a-z]{2} \d{4}"
"""In "5 Jan 2025" nobody is named."""


class Names:
    """Matches one person's names as whole words.

    `others` are the club's other names, by which "Old Tom" is known not to name Tom.
    """

    def __init__(self, own: Collection[str], others: Iterable[str]) -> None:
        self._own = {spelling for name in own for spelling in _spellings(name)}
        longer = {name for name in others if any(each in name for each in own)}
        words = sorted(self._own | longer, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{_DATE}|{'|'.join(map(re.escape, words))})(?!\w)")

    def occur_in(self, text: str) -> bool:
        # The plain search is many times faster, and rules most text out.
        return any(name in text for name in self._own) and any(
            found[0] in self._own for found in self._pattern.finditer(text)
        )

    def replaced(self, text: str, by: str) -> str:
        return self._pattern.sub(lambda found: by if found[0] in self._own else found[0], text)


def _spellings(name: str) -> set[str]:
    """Return the name as it is, and as JSON and CSV files write it."""
    return {name, json.dumps(name)[1:-1], name.replace('"', '""')}
