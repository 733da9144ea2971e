"""The names of the places at the table (B27), counted over the players dealt in."""

from collections.abc import Sequence
from typing import Final, Protocol

from poker.engine.actions import BIG_BLIND, BUTTON_BLIND, SMALL_BLIND, Post
from poker.engine.player import Seat
from poker.engine.posts import blind_seats, clockwise
from poker.engine.rules import MAX_PLAYERS

POSITION_NAMES: Final = {
    "SB": "small blind",
    "BB": "big blind",
    "UTG": "under the gun",
    "UTG+1": "under the gun plus one",
    "UTG+2": "under the gun plus two",
    "MP": "middle position",
    "LJ": "lojack",
    "HJ": "hijack",
    "CO": "cutoff",
    "BTN": "button",
}
POSITIONS: Final = tuple(POSITION_NAMES)

# The seats after the big blind, by how many there are.
_AFTER_BLINDS: Final = (
    (),
    ("BTN",),
    ("CO", "BTN"),
    ("UTG", "CO", "BTN"),
    ("UTG", "HJ", "CO", "BTN"),
    ("UTG", "LJ", "HJ", "CO", "BTN"),
    ("UTG", "UTG+1", "LJ", "HJ", "CO", "BTN"),
    ("UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN"),
    ("UTG", "UTG+1", "UTG+2", "MP", "LJ", "HJ", "CO", "BTN"),
    ("UTG", "UTG+1", "UTG+2", "MP", "MP", "LJ", "HJ", "CO", "BTN"),
    ("UTG", "UTG+1", "UTG+2", "MP", "MP", "MP", "LJ", "HJ", "CO", "BTN"),
)


class DealtHand(Protocol):
    """The parts of a hand's record that fix its positions."""

    seats: list[Seat]
    button: int
    posts: list[Post]


def positions(record: DealtHand) -> dict[int, str]:
    """Return each seat's position. Heads-up the button is BTN, though it posts the small blind."""
    return name_positions(record.seats, record.button, record.posts)


def name_positions(seats: Sequence[Seat], button: int, posts: Sequence[Post]) -> dict[int, str]:
    """Return each seat's position, or nothing for too few or too many seats."""
    order = [seat.number for seat in clockwise(seats, button)]
    if not 2 <= len(order) <= MAX_PLAYERS:
        return {}
    posted = {post.kind: post.seat for post in reversed(posts) if post.seat in order}
    if BUTTON_BLIND in posted:
        return dict(zip(order, _AFTER_BLINDS[len(order)], strict=True))
    small = posted.get(SMALL_BLIND)
    big = posted.get(BIG_BLIND)
    if big is None:
        small, big = blind_seats(seats, button)
    after = order.index(big) + 1
    others = order[after:] + order[: after - 1]
    if len(order) == 2:
        return {big: "BB", others[0]: "BTN"}
    named = {big: "BB"}
    # A player whose whole stack went on the ante is the small blind without posting it.
    if small is None and after == 2:
        small = order[0]
    if small is not None and small in others:
        others.remove(small)
        named[small] = "SB"
    named.update(zip(others, _AFTER_BLINDS[len(others)], strict=True))
    return named
