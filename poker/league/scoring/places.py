"""Finishing places. Players who tie share the highest of the places that they fill."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final, TypeVar

from poker.league.scoring.errors import LeagueError
from poker.ordinals import ordinal

MAX_FIELD: Final = 100_000

Key = TypeVar("Key")
Measure = TypeVar("Measure", int, tuple[int, int])


def places_by(measures: Mapping[Key, Measure]) -> dict[Key, int]:
    """Turn measures, of which more is better, into places such as 1, 2, 2, 4."""
    first: dict[Measure, int] = {}
    for place, measure in enumerate(sorted(measures.values(), reverse=True), 1):
        first.setdefault(measure, place)
    return {key: first[measure] for key, measure in measures.items()}


def last_place(places: Iterable[int]) -> int:
    """Return the lowest place filled, which is the least that the field can have been.

    Places may be missing, since a club lists only its own players, but may not overlap.
    """
    filled = tied_at = 0
    for place, count in sorted(Counter(places).items()):
        if place <= filled:
            raise LeagueError(
                "places_overlap",
                f"{filled - tied_at + 1} players tie for {ordinal(tied_at)}, so the next place "
                f"is {ordinal(filled + 1)}, not {ordinal(place)}.",
                field="results",
            )
        tied_at, filled = place, place + count - 1
    return filled


def field_size(places: Iterable[int], players: int | None, entries: int | None) -> tuple[int, int]:
    """Return a tournament's numbers of players and entries, as stated or as its places show."""
    least = last_place(places)
    players = players or least
    if players < least:
        message = f"The places run to {ordinal(least)}, but there are only {players} players."
        raise LeagueError("field_too_small", message, field="players")
    if entries and entries < players:
        message = f"There are {players} players, so there cannot be only {entries} entries."
        raise LeagueError("field_too_small", message, field="entries")
    return players, entries or players
