"""Reads a club's saved structures and its chips, and what a structure needs of those."""

from typing import NamedTuple

from django.db.models import QuerySet

from club.leagues.models import SavedStructure
from club.members.models import Club
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.chips import Chip, starting_chips
from poker.league.tournament.colour_ups import colour_ups
from poker.league.tournament.structure import Structure, round_number


class ColourUp(NamedTuple):
    """The chips that leave at the break after a level, which is numbered as players say it."""

    row: int
    after_level: int
    chips: list[Chip]


class ChipPlan(NamedTuple):
    """What to count out for a structure. `fault` says why, if the set cannot give the stacks."""

    starting_chips: list[Chip]
    fault: str
    colour_ups: list[ColourUp]


def saved_structures(club: Club) -> QuerySet[SavedStructure]:
    return club.structures.order_by("name")


def chip_set_of(club: Club) -> list[Chip]:
    return [Chip(**chip) for chip in club.chip_set]


def chip_plan(structure: Structure, chip_set: list[Chip], players: int) -> ChipPlan:
    """Return each player's chips by colour, and the colour-ups."""
    each, fault = [], ""
    if structure.stack and structure.chips:
        try:
            each = starting_chips(structure.stack, chip_set, players, in_play=structure.chips)
        except LeagueError as error:
            fault = error.message
    return ChipPlan(each, fault, colour_ups_of(structure, chip_set))


def colour_ups_of(structure: Structure, chip_set: list[Chip]) -> list[ColourUp]:
    return [
        ColourUp(row, round_number(structure.levels, row), leaving)
        for row, values in colour_ups(structure.levels, structure.chips)
        if (leaving := [chip for chip in chip_set if chip.value in values])
    ]
