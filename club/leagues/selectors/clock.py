"""Reads a tournament's blind clock."""

from dataclasses import dataclass

from django.utils import timezone

from club.leagues.models import Event
from club.leagues.stored import read_structure
from poker.league.scoring.tournament import Tournament
from poker.league.tournament.clock import (
    SECOND,
    STOPPED,
    ClockMark,
    ClockReading,
    level_to_deal,
    next_blinds,
    read_clock,
)
from poker.league.tournament.structure import Level, round_number


@dataclass(frozen=True, slots=True)
class BlindClock:
    """A clock's reading, with the levels that it names."""

    reading: ClockReading
    at: int
    """The server's time of the reading, in milliseconds from 1970."""
    level: Level
    round: int
    """The level's number as players say it, without breaks. A break has the one before it."""
    next_level: Level | None
    """The next level that has blinds."""


def now_in_milliseconds() -> int:
    return round(timezone.now().timestamp() * SECOND)


def marks_of(event: Event) -> list[ClockMark]:
    return [ClockMark(**mark) for mark in event.clock]


def clock_of(event: Event) -> BlindClock | None:
    """Return how an event's clock stands now, or None if it has no levels."""
    levels, now = read_structure(event.structure).levels, now_in_milliseconds()
    if not levels:
        return None
    reading = read_clock(levels, marks_of(event), now)
    coming = next_blinds(levels, reading.level)
    return BlindClock(
        reading, now, levels[reading.level - 1], round_number(levels, reading.level), coming
    )


def is_clock_stopped(event: Event) -> bool:
    return not event.clock or event.clock[-1]["state"] == STOPPED


def blinds_to_deal(event: Event) -> Level | None:
    """Return the blinds and antes of a hand that is dealt now, if the event has levels (R38)."""
    clock, levels = clock_of(event), read_structure(event.structure).levels
    return level_to_deal(levels, clock.reading.level) if clock else None


def is_before_play(event: Event, game: Tournament) -> bool:
    """Say whether an open tournament's clock has yet to start, and nobody has gone out."""
    return is_clock_stopped(event) and not game.eliminations
