"""A night's tournaments and cash games, and each player's result in them."""

from datetime import date
from typing import Final, Self

from django.db import models
from django.urls import reverse

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH
from club.hands.models import Night
from club.leagues.models.seasons import Season
from club.members.models import Club, Player
from club.tables.models.tables import BETTING_CHOICES, VARIANT_CHOICES
from poker.engine.amounts import WHOLE
from poker.engine.rules import NO_LIMIT
from poker.engine.variants import TEXAS_HOLDEM, VARIANTS
from poker.table.rotation import Game

NOTE_LENGTH: Final = 500
USUAL_SEATS: Final = 9


class EventKind(models.TextChoices):
    TOURNAMENT = "tournament"
    CASH = "cash", "Cash game"


class Play(models.TextChoices):
    LIVE = "live"
    DEALT = "dealt"


class Status(models.TextChoices):
    PLANNED = "planned"
    CANCELLED = "cancelled"
    RUNNING = "running"
    FINISHED = "finished"
    REMOVED = "removed"


class EventQuerySet(ClubOwnedQuerySet["Event"]):
    def in_effect(self) -> Self:
        """Leave out removed and cancelled events, which are kept so that they can come back."""
        return self.exclude(status__in=(Status.REMOVED, Status.CANCELLED))


class Event(UUIDModel):
    """One tournament or cash game of a night.

    While it runs, its results follow from `log`. Once it is finished they stand by themselves,
    and only a correction changes them.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    night = models.ForeignKey(Night, models.RESTRICT, related_name="events")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="events")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    kind = models.CharField(max_length=16, choices=EventKind)
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    multiplier = models.IntegerField(default=WHOLE)
    buy_in = models.BigIntegerField(default=0)
    big_blind = models.BigIntegerField(null=True)
    currency = models.CharField(max_length=NAME_LENGTH)
    players = models.IntegerField(default=0)  # the whole field, which the results need not list
    entries = models.IntegerField(default=0)
    gap = models.BigIntegerField(default=0)  # cashed out minus bought in
    from_hands = models.BooleanField(default=False)  # its results follow the night's cash hands
    origin = models.CharField(max_length=2 * NAME_LENGTH + 1, blank=True)  # an imported tournament
    play = models.CharField(max_length=8, choices=Play, default=Play.LIVE)
    action_clock = models.PositiveSmallIntegerField(default=30)  # these three are for its tables
    time_bank = models.PositiveSmallIntegerField(default=0)
    deal_delay = models.PositiveSmallIntegerField(default=5)
    # Its dealt tables must be looked at together: a change has yet to reach them, or one waits.
    needs_conducting = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True)  # only of an event that was planned
    place = models.CharField(max_length=NAME_LENGTH, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    max_players = models.PositiveSmallIntegerField(null=True)
    series = models.UUIDField(null=True)  # shared by the weeks that were planned together
    seeding = models.JSONField(default=dict)  # by player, the points that divide a final's chips
    seats_per_table = models.PositiveSmallIntegerField(default=USUAL_SEATS)
    variant = models.CharField(max_length=16, choices=VARIANT_CHOICES, default=TEXAS_HOLDEM.name)
    betting = models.CharField(max_length=12, choices=BETTING_CHOICES, default=NO_LIMIT)
    # `club.leagues.stored` reads and writes these three. Most events have no structure or prizes.
    structure = models.JSONField(default=dict)
    prizes = models.JSONField(default=dict)
    log = models.JSONField(default=list)
    clock = models.JSONField(default=list)  # each mark as the fields of a `ClockMark`
    # It rises with every change, an undo too, so no two states of an event share a number.
    next_number = models.IntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["needs_conducting"],
                condition=models.Q(needs_conducting=True),
                name="to_conduct",
            )
        ]

    def __str__(self) -> str:
        return f"{self.title} of {self.date.day} {self.date:%b %Y}"

    def get_absolute_url(self) -> str:
        return reverse("nights:night", args=[self.night_id], query={"game": self.pk})

    @property
    def date(self) -> date:
        return self.night.date

    @property
    def title(self) -> str:
        return self.name or EventKind(self.kind).label

    @property
    def other_game(self) -> str:
        """The name of what it plays, unless that is no-limit Hold'em."""
        game = Game(VARIANTS[self.variant], self.betting)
        return "" if game == Game(TEXAS_HOLDEM, NO_LIMIT) else game.title

    @property
    def is_cash(self) -> bool:
        return self.kind == EventKind.CASH

    @property
    def is_dealt(self) -> bool:
        return self.play == Play.DEALT

    @property
    def is_running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def is_planned(self) -> bool:
        return self.status == Status.PLANNED

    @property
    def is_open(self) -> bool:
        """Whether it is planned or running, and so takes steps and changes of its set-up."""
        return self.is_planned or self.is_running


class ResultQuerySet(ClubOwnedQuerySet["Result"]):
    club_path = "event__club"


class Result(models.Model):
    """One player's result. In a cash game, places go by net and `buy_in` is all that was bought."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="results")
    place = models.IntegerField()
    knockouts = models.IntegerField(default=0)
    entries = models.IntegerField(default=1)
    rebuys = models.IntegerField(default=0)
    buy_in = models.BigIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    big_blinds = models.BigIntegerField(default=0)

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_result")]

    def __str__(self) -> str:
        return f"{self.player}: {self.place}"
