"""Players' stays at a table, and the chips that they bring and take."""

from typing import Self
from uuid import UUID

from django.db import models

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.hands.models import Hand
from club.members.models import Member, Player
from club.tables.models.tables import Table
from poker.table.seating import Chair


class Entrant(UUIDModel):
    """Whoever plays an entry in a dealt tournament. Its token follows them from seat to seat."""

    event_id = models.UUIDField(db_index=True)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entrants")
    host = models.ForeignKey(Member, models.RESTRICT, related_name="+")  # who let them in
    is_personal = models.BooleanField(default=False)  # the host is the player
    has_own_token = models.BooleanField(default=False)  # the host never had it, and cannot get one
    digest = models.CharField(max_length=64, null=True, unique=True, blank=True)
    token_made_at = models.DateTimeField(null=True)
    entered_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.player.current.name


class SittingQuerySet(ClubOwnedQuerySet["Sitting"]):
    club_path = "table__club"

    def seated(self) -> Self:
        return self.filter(left_at=None)

    def held_by(self, holder_id: UUID) -> Self:
        """Return the sitting of a seat's token, or all the sittings of an entry's."""
        return self.filter(models.Q(pk=holder_id) | models.Q(entrant=holder_id))


class Sitting(UUIDModel):
    """One player's stay in one seat. Its token can always read the hands that it played."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sittings")
    seat = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="sittings")
    host = models.ForeignKey(Member, models.RESTRICT, related_name="+")  # who was given the token
    is_personal = models.BooleanField(default=False)  # the host is the player
    has_own_token = models.BooleanField(default=False)  # the host never had it, and cannot get one
    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="sittings")
    is_bot = models.BooleanField(default=False)  # the server plays it
    digest = models.CharField(max_length=64, null=True, unique=True, blank=True)
    token_made_at = models.DateTimeField(null=True)  # release 0.1.0 did not record it
    stack = models.BigIntegerField(default=0)  # before the hand in play, plus any rebuy since
    is_estimated = models.BooleanField(default=False)  # it came from a table with no record
    is_away = models.BooleanField(default=False)
    is_leaving = models.BooleanField(default=False)  # as soon as the hand in play is over
    is_new = models.BooleanField(default=True)
    missed_small_blind = models.BooleanField(default=False)
    missed_big_blind = models.BooleanField(default=False)
    waits_for_big_blind = models.BooleanField(default=False)
    straddles = models.BooleanField(default=False)
    bank_used = models.SmallIntegerField(default=0)  # seconds of the table's time bank
    has_timed_out = models.BooleanField(default=False)  # at their last turn
    counted_after = models.IntegerField(default=0)  # the last hand that a recount includes
    sat_at = models.DateTimeField(auto_now_add=True)
    left_at = models.DateTimeField(null=True)

    objects = SittingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat"], condition=models.Q(left_at=None), name="one_to_a_seat"
            )
        ]

    def __str__(self) -> str:
        return self.player.current.name

    @property
    def holder_id(self) -> UUID:
        """The id that its token gives a `Caller`, and under which its cards are kept."""
        return self.entrant_id or self.pk

    @property
    def chair(self) -> Chair:
        """Return the sitting as the engine's rules of seating see it."""
        return Chair(self.seat, self.stack, self.is_away, *self.debts, self.waits_for_big_blind)

    @property
    def debts(self) -> tuple[bool, bool, bool]:
        """Return whether the player is new, owes the small blind, and owes the big blind."""
        return self.is_new, self.missed_small_blind, self.missed_big_blind

    @debts.setter
    def debts(self, debts: tuple[bool, bool, bool]) -> None:
        self.is_new, self.missed_small_blind, self.missed_big_blind = debts


class Movement(models.TextChoices):
    BUY_IN = "buy_in", "Buy-in"
    REBUY = "rebuy"
    RETURN = "return", "Back with their chips"  # to a tournament that they left
    MOVE = "move", "Moved"  # between the tables of a tournament, with exactly their stack
    RESET = "reset", "Stack reset"
    CASH_OUT = "cash_out", "Cash-out"
    COUNT = "count", "Recount"
    ADJUSTMENT = "adjustment"


class LedgerQuerySet(ClubOwnedQuerySet["LedgerEntry"]):
    club_path = "sitting__table__club"


class LedgerEntry(models.Model):
    """Chips that came to a seat or left it. With its hands' nets they add up to its stack."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Movement)
    amount = models.BigIntegerField()  # negative when chips leave the table
    hand = models.ForeignKey(Hand, models.RESTRICT, null=True, related_name="+")
    made_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    objects = LedgerQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} of {self.amount}"
