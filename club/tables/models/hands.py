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
    occupants = models.JSONField()  # [sitting id, the user's id if personal, any entrant's id]
    absent = models.JSONField(default=list)  # the seats that the dealer folds
    booked = models.JSONField(default=dict)  # the nets that the stacks and the ledger hold
    before = models.JSONField()  # the markers, debts and place in a rotation that voiding puts back
    draw = models.JSONField(default=list)  # each round of the draw for the button (B8)
    deadline = models.DateTimeField(null=True)
    bank_since = models.DateTimeField(null=True)  # when this turn began to use its time bank
    late = models.JSONField(default=list)  # the seats whose last turn timed out
    bots = models.JSONField(default=list)  # the seats that the server plays
    round = models.IntegerField(default=0)  # shared by the hands of a tournament's hand for hand

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_deal")]
        indexes = [
            models.Index(
                fields=["deadline"], condition=models.Q(deadline__isnull=False), name="on_the_clock"
            )
        ]

    def __str__(self) -> str:
        return f"Hand {self.number}"

    def holder_id(self, seat: int) -> UUID | None:
        """Return the `Sitting.holder_id` of whoever was dealt into a seat."""
        occupant = self.occupants.get(str(seat))
        return UUID(occupant[2] if occupant[2:] else occupant[0]) if occupant else None

    def sitting_ids(self) -> list[UUID]:
        return [UUID(sitting_id) for sitting_id, *_ in self.occupants.values()]

    def user_id(self, seat: int) -> UUID | None:
        """Return the id of the account that took this seat personally, if one did."""
        occupant = self.occupants.get(str(seat))
        return UUID(occupant[1]) if occupant and occupant[1] else None

    def began_during(self, sitting: Sitting) -> bool:
        """Say whether the hand was dealt during a sitting, whose token may then watch it."""
        return self.hand.started_at >= sitting.sat_at or bool(self.seat_of(sitting.pk))

    def seat_of(self, sitting_id: UUID) -> int | None:
        """Return the seat into which a sitting, or an entrant, was dealt."""
        wanted = str(sitting_id)
        return next((int(seat) for seat, each in self.occupants.items() if wanted in each), None)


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
