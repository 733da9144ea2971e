"""Named structures to start from, each fitted to the club's chips and the field."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from poker.league.scoring.errors import LeagueError
from poker.league.tournament.builder import Plan, Wishes, build
from poker.league.tournament.chips import Chip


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
        "About three hours with no antes. The booklet's chips give 625 each.",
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
