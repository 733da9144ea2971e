"""Which game a table plays next, where it changes games by a rotation (R35)."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from poker.engine.rules import NO_LIMIT, POT_LIMIT
from poker.engine.variants import TEXAS_HOLDEM, Omaha, Variant

MIN_STEPS: Final = 2
MAX_STEPS: Final = 8
MAX_LENGTH: Final = 999
"""The most hands or orbits in one step."""


class Game(NamedTuple):
    """A variant with its betting structure."""

    variant: Variant
    betting: str

    @property
    def title(self) -> str:
        name = "Hold'em" if self.variant is TEXAS_HOLDEM else self.variant.title
        return f"{self.betting.capitalize()} {name}"


class Step(NamedTuple):
    """One game of a rotation, which lasts either so many hands or so many orbits."""

    game: Game
    hands: int = 0
    orbits: int = 0


class Progress(NamedTuple):
    """Where in its rotation a table's next hand is."""

    step: int = 0
    orbits_begun: int = 0
    hands_left: int = 0
    """Of the orbit that has begun, or of a step that counts hands. Before either it is 0."""


class Change(NamedTuple):
    """A coming game, and what is still to be dealt before it."""

    game: Game
    after_hands: int = 0
    after_orbits: int = 0


def usual_betting(variant: Variant) -> str:
    """Return the betting structure that a form suggests for a variant (R31)."""
    return POT_LIMIT if isinstance(variant, Omaha) else NO_LIMIT


def after_deal(steps: Sequence[Step], progress: Progress, players: int) -> Progress:
    """Count a hand that was dealt to so many players.

    An orbit is a hand for each player of its first hand, whoever comes or goes during it.
    """
    index, begun, left = progress
    step = steps[index]
    if not left:
        begun, left = begun + bool(step.orbits), step.hands or players
    if left == 1 and begun == step.orbits:
        return Progress((index + 1) % len(steps))
    return Progress(index, begun, left - 1)


def next_change(steps: Sequence[Step], progress: Progress) -> Change | None:
    """Return the first game that differs from the next hand's, if the rotation has one."""
    index, begun, left = progress
    now = steps[index]
    hands, orbits = left or now.hands, now.orbits - begun
    for step in (*steps[index + 1 :], *steps[:index]):
        if step.game != now.game:
            return Change(step.game, hands, orbits)
        hands, orbits = hands + step.hands, orbits + step.orbits
    return None
