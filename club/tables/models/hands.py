"""The hands played at a table, and their numbered logs."""

from uuid import UUID

from django.db import models

from club.common.owned import ClubOwnedQuerySet
from club.hands.models import Hand
from club.members.models import Member
from club.tables.models.seats import Sitting
from club.tables.models.tables import Table
from poker.engine.actions import Action
from poker.history.packing import unpack_action


class LiveHand(models.Model):
    """What a table knows of a hand beyond its public log. Mappings are by seat, as a string."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="live")
    table = models.ForeignKey(Table, models.CASCADE, related_name="hands", db_index=False)
    number = models.IntegerField()  # from 1, at this table
    deck = models.BinaryField(default=b"")  # secret for good; empty where the cards are real
    secret = models.BinaryField(default=b"")  # from which the deck's salts come
    occupants = models.JSONField()  # [sitting id, the user's id if it is personal]
    absent = models.JSONField(default=list)  # the seats that the dealer folds
    booked = models.JSONField(default=dict)  # the nets that the stacks and the ledger hold
    before = models.JSONField()  # the markers and debts that voiding puts back
    draw = models.JSONField(default=list)  # each round of the draw for the button (B8)
    deadline = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_deal")]
        indexes = [
            models.Index(
                fields=["deadline"], condition=models.Q(deadline__isnull=False), name="on_the_clock"
            )
        ]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    def sitting_id(self, seat: int) -> UUID | None:
        occupant = self.occupants.get(str(seat))
        return UUID(occupant[0]) if occupant else None

    def sitting_ids(self) -> list[UUID]:
        return [UUID(sitting_id) for sitting_id, _ in self.occupants.values()]

    def user_id(self, seat: int) -> UUID | None:
        """Return the id of the account that took this seat personally, if one did."""
        occupant = self.occupants.get(str(seat))
        return UUID(occupant[1]) if occupant and occupant[1] else None

    def began_during(self, sitting: Sitting) -> bool:
        """Say whether the hand was dealt during a sitting, whose token may then watch it."""
        return self.hand.started_at >= sitting.sat_at or bool(self.seat_of(sitting.pk))

    def seat_of(self, sitting_id: UUID) -> int | None:
        wanted = str(sitting_id)
        return next((int(seat) for seat, each in self.occupants.items() if each[0] == wanted), None)


class RowKind(models.TextChoices):
    """Where a row of a hand's log came from."""

    ACTION = "action"
    IMPLIED = "implied"  # by the action that follows it
    DEALER = "dealer"
    CLOCK = "clock"
    UNDO = "undo"
    CORRECTION = "correction"  # the rows that follow replace all that went before
    VOID = "void"


class ActionRowQuerySet(ClubOwnedQuerySet["ActionRow"]):
    club_path = "live__table__club"


class ActionRow(models.Model):
    """One numbered row of a hand's log. Rows are only ever added, and hold no private card."""

    pk = models.CompositePrimaryKey("live", "number")
    live = models.ForeignKey(
        LiveHand, models.CASCADE, related_name="rows", db_index=False, db_constraint=False
    )
    number = models.IntegerField()
    kind = models.CharField(max_length=10, choices=RowKind)
    packed = models.CharField(max_length=60, blank=True)
    sent = models.TextField(blank=True)  # the request, by which its repeat is known
    reason = models.TextField(blank=True)
    member = models.ForeignKey(
        Member, models.RESTRICT, null=True, related_name="+", db_index=False, db_constraint=False
    )
    made_at = models.DateTimeField()

    objects = ActionRowQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Row {self.number}"

    @property
    def action(self) -> Action | None:
        return unpack_action(self.packed) if self.packed else None
