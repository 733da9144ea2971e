"""The stored totals that statistics are read from."""

import zlib
from datetime import date
from typing import Final

from django.db import models

from club.common.owned import ClubOwnedQuerySet
from club.common.text import NAME_LENGTH
from club.members.models import Club, Player
from poker.stats.places import POSITION_GROUPS

NO_DATE: Final = date(2000, 1, 1)
"""Stands for a date in the totals of all time."""
SUMS: Final = ("overall", *POSITION_GROUPS)
"""A total's columns of digits. A position's number is its place here."""
_DEFLATE: Final = -9  # the smallest window, and no header


class Period(models.IntegerChoices):
    NIGHT = 0
    MONTH = 1
    ALL_TIME = 2


class Total(models.Model):
    """One player's sums in one kind of game, over a period. It follows from the seat rows.

    Each binary column holds the digits of an `AdjustedSums`. As for hands, the foreign keys are
    no constraints, which imports would pay for.
    """

    club = models.ForeignKey(
        Club, models.CASCADE, related_name="totals", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="totals", db_index=False, db_constraint=False
    )
    period = models.SmallIntegerField(choices=Period)
    date = models.DateField()  # of the night, or the first of the month
    currency = models.CharField(max_length=NAME_LENGTH)
    tournament = models.BooleanField()
    # As a hand's, so the nets of unsupported games lie with Hold'em. See `club.stats.variants`.
    variant = models.CharField(max_length=16, blank=True, db_default="")
    table_size = models.SmallIntegerField()  # see `poker.stats.places.table_size`
    stakes = models.BigIntegerField()  # the big blind; 0 in tournaments, where it keeps rising

    overall = models.BinaryField()
    early = models.BinaryField()
    middle = models.BinaryField()
    cutoff = models.BinaryField()
    button = models.BinaryField()
    small_blind = models.BinaryField()
    big_blind = models.BinaryField()

    objects = ClubOwnedQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["club", "period", "date"], name="total_by_period")]
        constraints = [
            models.UniqueConstraint(
                fields=[
                    *("player", "period", "date"),
                    *("currency", "tournament", "table_size", "stakes", "variant"),
                ],
                name="one_total",
            )
        ]

    def __str__(self) -> str:
        return f"{Period(self.period).label} total of {self.player_id}"


def pack(digits: int) -> bytes:
    """Return a column's digits as stored. Most bytes are nought, so deflating leaves a third."""
    plain = digits.to_bytes(digits.bit_length() // 8 + 1, "little", signed=True)
    return zlib.compress(plain, 1, _DEFLATE) if digits else b""


def unpack(packed: bytes | memoryview) -> int:
    plain = zlib.decompress(packed, _DEFLATE, 512) if packed else b""
    return int.from_bytes(plain, "little", signed=True)
