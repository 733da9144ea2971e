"""The index by which a search finds hands by their cards, without reading the others."""

import struct
from collections.abc import Iterable
from typing import Final
from uuid import UUID

from django.db import models

from club.hands.models.nights import Night
from club.members.models import Club

ANY_CATEGORY: Final = -1
MASKS: Final = ("mask_0", "mask_1", "mask_2")
SEAT: Final = struct.Struct("<IH")
"""Where a holding is: the id of its hand, and the `digest_of` its player."""
POT: Final = struct.Struct("<q")
BY_DAY: Final = models.Q(least_pot__isnull=True)
BY_POT: Final = models.Q(least_pot__isnull=False)
_BITS: Final = 63


def masks_of(numbers: Iterable[int]) -> dict[str, int]:
    """Return, by column, the masks in which the bits of these numbers are set."""
    bits = sum(1 << number for number in set(numbers))
    return {name: (bits >> at * _BITS) % (1 << _BITS) for at, name in enumerate(MASKS)}


def digest_of(player_id: UUID | None) -> int:
    """Return two bytes of a player's id, which rule out nearly all the other players."""
    return player_id.int & 0xFFFF if player_id else 0


def _index(name: str, rows: models.Q, *fields: str) -> models.Index:
    # With the masks and the id in it, only the rows that match are read.
    columns = ["club", "owner", "category", *fields, *MASKS]
    return models.Index(fields=columns, condition=rows, name=name)


class IndexedCards(models.Model):
    """The hole cards that one owner knows of one day's hands, and that made one category.

    It follows from the `holdings` columns, and a night has rows only while `Night.is_indexed`.
    Every holding is also listed under ANY_CATEGORY. For searches by pot, each row's holdings are
    listed once more, in rows that each hold a range of pots. Only those rows name their pots.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    night = models.ForeignKey(Night, models.CASCADE, related_name="+")
    # The club's id for cards that were shown, or else that of the account that alone may read them.
    owner = models.UUIDField()
    category = models.SmallIntegerField()
    day = models.DateField()  # in UTC, since nights may overlap and so are not in the hands' order
    least_pot = models.BigIntegerField(null=True)
    greatest_pot = models.BigIntegerField(null=True)
    numbers = models.BinaryField()  # a byte for each holding: see `poker.stats.holding_numbers`
    seats = models.BinaryField()  # a SEAT for each of those
    pots = models.BinaryField(default=b"")  # a POT for each of those, in a row by pot
    mask_0 = models.BigIntegerField()
    mask_1 = models.BigIntegerField()
    mask_2 = models.BigIntegerField()

    class Meta:
        indexes = [
            _index("cards_by_day", BY_DAY, "day", "id"),
            _index("cards_by_least_pot", BY_POT, "least_pot", "id", "greatest_pot"),
            _index("cards_by_greatest_pot", BY_POT, "greatest_pot", "id", "least_pot"),
        ]

    def __str__(self) -> str:
        return f"Cards of {self.day}"
