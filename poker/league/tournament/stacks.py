"""How many chips a tournament's entries have brought into play."""

from collections.abc import Mapping

from poker.league.scoring.tournament import Tournament
from poker.league.tournament.final import final_stacks
from poker.league.tournament.structure import Structure


def chips_bought(
    game: Tournament, structure: Structure, seeding: Mapping[str, int]
) -> dict[str, int]:
    """Return all the chips that each player was given, for entries, rebuys and add-ons.

    `seeding` has the points by which a season's final divides its starting stacks, if it does.
    """
    first = seeded_stacks(structure, seeding)
    rebuy = structure.rebuy_for(0).chips
    add_on = structure.add_on.chips if structure.add_on else 0
    return {
        player: first.get(player, structure.stack)
        + (entries - 1) * structure.stack
        + game.rebuys[player] * rebuy
        + game.add_ons[player] * add_on
        for player, entries in game.entries.items()
    }


def seeded_stacks(structure: Structure, seeding: Mapping[str, int]) -> dict[str, int]:
    """Return each seeded player's starting stack, or nothing if the structure has no stack."""
    if not (seeding and structure.stack):
        return {}
    chip = min(structure.chips, default=structure.smallest_chip)
    chip = chip if structure.stack % chip == 0 else structure.smallest_chip
    return final_stacks(seeding, structure.stack, chip=chip, by_points=True)


def average_stack(game: Tournament, structure: Structure, seeding: Mapping[str, int]) -> int | None:
    """Return the average stack to the nearest chip, or None if the starting stack is not known."""
    if not (structure.stack and game.remaining):
        return None
    chips, chip = sum(chips_bought(game, structure, seeding).values()), structure.smallest_chip
    return (2 * chips // (chip * len(game.remaining)) + 1) // 2 * chip
