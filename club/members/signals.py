"""How the apps above hear from this one. A change is told inside its transaction."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.dispatch import Signal

merging = Signal()
"""With `club`, `ids` and `other_ids`: every id of each of two players who are about to become one.

A receiver that knows them to be two people raises `club.common.errors.Conflict`.
"""

finding_opponents = Signal()
"""With `ids` and `other_ids`, before merges are suggested.

A receiver returns the pairs, one id from each list, that it knows to be two people.
"""

players_changed = Signal()
"""With `club`: players were merged, parted again, renamed or claimed."""

member_removed = Signal()
"""With `member`."""

showing_home = Signal()
"""With `club`, `user` and `member` (None for a visitor), as the club's home page is drawn.

A receiver returns a `HomeCard`, or None if it has nothing to show.
"""


@dataclass(frozen=True)
class HomeCard:
    """An app's part of the club's home page. Its template also gets `club` and `member`."""

    template: str
    context: Mapping[str, Any]
    order: int
    aside: bool = False
    figures: Mapping[str, int] = field(default_factory=dict)
    """Counts for the page's banner, by label."""


def gather_cards(signal: Signal, **arguments: Any) -> list[HomeCard]:
    """The cards that the signal's receivers offer, in their order."""
    offered: list[Any] = [card for _, card in signal.send(None, **arguments)]
    return sorted(filter(None, offered), key=lambda card: card.order)
