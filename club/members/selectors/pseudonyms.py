"""The names that anonymised players go by."""

import re
from itertools import count

from club.common.text import name_key
from club.members.models import Club

_STEM = "Anonymous"


def free_pseudonym(club: Club) -> str:
    """Return the first pseudonym that no player of the club has."""
    taken = {name_key(name) for name in club.players.values_list("name", flat=True)}
    candidates = (f"{_STEM} {number}" for number in count(1))
    return next(name for name in candidates if name_key(name) not in taken)


def is_pseudonym(name: str) -> bool:
    return re.fullmatch(rf"{_STEM} \d+", name) is not None
