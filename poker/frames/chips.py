"""Amounts as stacks of coloured chips (B7)."""

from collections.abc import Mapping
from typing import Final

from poker.engine.amounts import WHOLE
from poker.frames.shapes import ChipStack

BOOKLET_CHIPS: Final = {
    "red": 5 * WHOLE,
    "blue": 10 * WHOLE,
    "green": 25 * WHOLE,
    "black": 100 * WHOLE,
}


def chips_for_stakes(values: Mapping[str, int], big_blind: int) -> dict[str, int]:
    """Return the chip values, largest first, scaled by tens until they suit the big blind."""
    scaled = dict(sorted((values or BOOKLET_CHIPS).items(), key=lambda chip: -chip[1]))
    while min(scaled.values()) > big_blind and not any(value % 10 for value in scaled.values()):
        scaled = {colour: value // 10 for colour, value in scaled.items()}
    while max(scaled.values()) < big_blind:
        scaled = {colour: value * 10 for colour, value in scaled.items()}
    return scaled


def stack_up(amount: int, values: Mapping[str, int]) -> list[ChipStack]:
    """Count an amount out in chips, largest first, rounding up to one of the smallest."""
    stacks: list[ChipStack] = []
    smallest = min(values.values())
    for colour, value in values.items():
        count = -(-amount // value) if value == smallest else amount // value
        amount = max(0, amount - count * value)
        if count:
            stacks.append({"colour": colour, "count": count})
    return stacks
