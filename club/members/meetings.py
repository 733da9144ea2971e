"""Finds players who have met in play, and so cannot be one person.

The apps above know where players meet, and register their finders in a `meetings.py` of their own.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias
from uuid import UUID


class Meeting(NamedTuple):
    """Two players who were in the same hand, at the same table or in the same event."""

    player_id: UUID
    other_id: UUID
    evidence: str
    """The start of a sentence for the manager, such as "These two sat in one hand"."""


Finder: TypeAlias = Callable[[list[UUID], list[UUID]], Iterable[Meeting]]
_finders: list[Finder] = []


def finds_meetings(finder: Finder) -> Finder:
    """Register the decorated function as one more source for `meetings_between`."""
    _finders.append(finder)
    return finder


def meetings_between(ids: list[UUID], other_ids: list[UUID]) -> Iterator[Meeting]:
    """Yield the meetings of a player of the first list with one of the second."""
    for finder in _finders:
        yield from finder(ids, other_ids)
