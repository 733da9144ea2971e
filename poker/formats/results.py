"""Holds a tournament's result, as a site's summary states it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from poker.formats.base import Document


class Finish(NamedTuple):
    name: str
    place: int | None
    """None while the player is still playing."""
    prize: int = 0
    entry: int = 1
    """Which of the player's entries this was, where re-entry is allowed."""


@dataclass(slots=True, kw_only=True)
class TournamentResult(Document):
    site: str
    tournament_id: str
    game: str
    started_at: datetime | None
    """The start, in UTC."""
    entries: int
    """The whole field, which `finishes` need not list."""
    buy_in: int
    """The price of an entry, without the fee."""
    fee: int
    currency: str
    finishes: list[Finish]
    line: int = 0

    @property
    def is_finished(self) -> bool:
        return all(finish.place is not None for finish in self.finishes)

    def describe(self) -> str:
        return f"the summary of {self.site} tournament {self.tournament_id}, {self.entries} entries"
