"""Gathers how a tournament stands, for its director's page and for its display."""

from typing import NamedTuple

from club.leagues.models import Event
from club.leagues.selectors.clock import BlindClock, clock_of, is_before_play
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.people import Labels, Person, people
from club.leagues.selectors.prizes import Prizes, prizes_of
from club.leagues.selectors.seating import SeatingPlan, seating_of
from club.leagues.selectors.structures import chip_set_of, colour_ups_of
from club.leagues.stored import read_structure
from poker.league.scoring.steps import play_tournament
from poker.league.tournament.chips import Chip
from poker.league.tournament.clock import Period, next_blinds, timeline
from poker.league.tournament.stacks import average_stack, seeded_stacks
from poker.league.tournament.structure import Level, Structure, round_number


class ShownLevel(NamedTuple):
    """All that a screen says during one row of the levels."""

    period: Period
    level: Level
    round: int
    next_level: Level | None
    takes_entries: bool
    is_last_for_entries: bool
    colour_up: list[Chip]


class LastKnockout(NamedTuple):
    player: Person
    by: Person | None
    place: int


class Progress(NamedTuple):
    """A tournament as it stands. Whatever it does not use is None or empty."""

    structure: Structure
    clock: BlindClock | None
    levels: list[ShownLevel]
    """From the present row on, so that a screen can count on by itself."""
    still_in: int
    average_stack: int | None
    starting_stacks: dict[str, int]
    """Those of a final whose chips go by points."""
    last_knockout: LastKnockout | None
    seating: SeatingPlan
    prizes: Prizes | None
    is_before_play: bool


def progress_of(event: Event, labels: Labels | None = None) -> Progress:
    structure, game = read_structure(event.structure), play_tournament(steps_of(event))
    clock, last = clock_of(event), None
    if out := next(
        (out for out in reversed(game.eliminations) if not game.is_in(out.player)), None
    ):
        who = people([out.player, out.by], labels)
        last = LastKnockout(who[out.player], who.get(out.by or ""), game.places()[out.player])
    return Progress(
        structure,
        clock,
        _shown_levels(event, structure, clock) if clock else [],
        len(game.remaining),
        average_stack(game, structure, event.seeding),
        seeded_stacks(structure, event.seeding),
        last,
        seating_of(event, labels),
        prizes_of(event, labels),
        event.is_open and is_before_play(event, game),
    )


def _shown_levels(event: Event, structure: Structure, clock: BlindClock) -> list[ShownLevel]:
    levels = structure.levels
    leaving = {each.row: each.chips for each in colour_ups_of(structure, chip_set_of(event.club))}
    return [
        ShownLevel(
            period,
            levels[period.row - 1],
            round_number(levels, period.row),
            next_blinds(levels, period.row),
            structure.takes_entries(period.row),
            period.row == structure.entries_close_after,
            leaving.get(period.row, []),
        )
        for period in timeline(levels, clock.reading)
    ]
