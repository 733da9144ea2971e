"""Reads a club's free text, from every column that an app has declared."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

from django.db.models import QuerySet

from club.common.caller import Caller
from club.common.free_text import FreeText, Subject, TextKind
from club.common.personal import COLUMNS
from club.members.models import Club
from club.personal import access
from club.personal.names import Names, with_parts

MAX_LENGTH = 1000
"""The limit on a text whose column has none."""


class ClubText(NamedTuple):
    """A text of one kind, which stands for every record that has just these words."""

    kind: TextKind
    text: str

    @property
    def id(self) -> str:
        return f"{self.kind}-{blake2b(self.text.encode(), digest_size=8).hexdigest()}"


def places(club: Club, kind: TextKind) -> Iterator[tuple[FreeText, QuerySet[Any]]]:
    """Yield each column of this kind, with the club's rows."""
    for model, columns in COLUMNS.items():
        for place in columns.free_text:
            if place.kind == kind:
                yield place, model._base_manager.filter(**{columns.club_path: club.pk})


def longest(club: Club, kind: TextKind) -> int:
    return min(place.longest(rows.model) or MAX_LENGTH for place, rows in places(club, kind))


def read(club: Club, kind: TextKind, subject: Subject | None = None) -> list[tuple[str, bool]]:
    """Return each text of this kind in order, and whether its record is the subject's."""
    return sorted(
        {each for place, rows in places(club, kind) for each in place.read(rows, subject)}
    )


def texts_naming(caller: Caller, club: Club, name: str) -> list[ClubText]:
    """Return the club's texts that have this name, or a word of it."""
    access.require_editing_texts(caller, club)
    names = Names(with_parts([name]))
    every = (ClubText(kind, text) for kind in TextKind for text, _ in read(club, kind))
    return [each for each in every if names.occur_in(each.text)] if name.strip() else []


def find_text(caller: Caller, club: Club, text_id: str) -> ClubText | None:
    access.require_editing_texts(caller, club)
    kinds = [kind for kind in TextKind if text_id.startswith(f"{kind}-")]
    every = (ClubText(kind, text) for kind in kinds for text, _ in read(club, kind))
    return next((each for each in every if each.id == text_id), None)
