"""Named structures to start from, each fitted to the club's chips and the field."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from poker.engine.amounts import WHOLE
from poker.league.scoring.errors import LeagueError
from poker.league.tournament.builder import Plan, Wishes, build
from poker.league.tournament.chips import Chip
from poker.league.tournament.structure import Structure

_ONLINE_CHIPS: Final = [Chip("", value * WHOLE) for value in (5, 25, 100, 500, 2500)]


class Preset(NamedTuple):
    """A kind of tournament, as it is offered and as it is asked of the builder."""

    title: str
    description: str
    minutes: int
    depth: int | None
    antes: bool


PRESETS: Final = {
    "home": Preset(
        "Home game",
        "About three hours with no antes. Chips of 5, 10 and 25 give 625 each.",
        minutes=180,
        depth=None,
        antes=False,
    ),
    "turbo": Preset(
        "Turbo",
        "About an hour and a half, with short stacks and quick levels.",
        minutes=90,
        depth=50,
        antes=False,
    ),
    "regular": Preset(
        "Regular",
        "About four hours, with a big-blind ante and around 100 big blinds each.",
        minutes=240,
        depth=100,
        antes=True,
    ),
    "deep": Preset(
        "Deep stack",
        "About six hours, with a big-blind ante and around 200 big blinds each.",
        minutes=360,
        depth=200,
        antes=True,
    ),
}


def build_preset(name: str, chip_set: Sequence[Chip], players: int = 9) -> Plan:
    """Return a preset's plan for these chips and players, or raise LeagueError."""
    preset = PRESETS.get(name)
    if preset is None:
        message = f"There is no such preset. There are {', '.join(PRESETS)}."
        raise LeagueError("unknown_preset", message, field="preset")
    wishes = Wishes(players=players, minutes=preset.minutes, depth=preset.depth, antes=preset.antes)
    return build(wishes, chip_set)


def online_structure(players: int = 9, minutes: int = 60) -> Structure:
    """Return a structure for a dealt tournament, which has as many chips as it needs."""
    wishes = Wishes(players=players, minutes=minutes, depth=75, break_every=55, break_minutes=5)
    return replace(build(wishes, _ONLINE_CHIPS).structure, chips=())


def playable(structure: Structure) -> Structure:
    """Return a structure with the levels and the stack that a dealt tournament needs."""
    if not structure.levels:
        usual = online_structure()
        structure = replace(structure, levels=usual.levels, stack=structure.stack or usual.stack)
    first = next((level.big_blind for level in structure.levels if level.big_blind), 0)
    return replace(structure, stack=structure.stack or 100 * first)
