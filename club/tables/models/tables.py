from django.db import models
from django.urls import reverse

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH
from club.hands.models import Night
from club.members.models import Club
from poker.engine.amounts import chips
from poker.engine.rules import BETTING_STRUCTURES, MAX_PLAYERS, NO_LIMIT, Rules
from poker.table.seating import Customs


class Mode(models.TextChoices):
    DEALT = "dealt"
    RECORDED = "recorded"


class Kind(models.TextChoices):
    CASH = "cash"
    TOURNAMENT = "tournament"


class Showdown(models.TextChoices):
    AUTOMATIC = "automatic"
    CHOOSE = "choose"


class Table(UUIDModel):
    """Every write to a table, its seats or its hands first locks this row.

    The defaults are the booklet's game (B7, B10).
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    night = models.ForeignKey(Night, models.RESTRICT, null=True, related_name="tables")
    name = models.CharField(max_length=NAME_LENGTH)
    mode = models.CharField(max_length=8, choices=Mode)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.CASH)
    currency = models.CharField(max_length=NAME_LENGTH)
    size = models.SmallIntegerField(default=MAX_PLAYERS)
    betting = models.CharField(
        max_length=12, choices=[(name, name) for name in BETTING_STRUCTURES], default=NO_LIMIT
    )
    small_blind = models.BigIntegerField(default=chips(5))
    big_blind = models.BigIntegerField(default=chips(10))
    ante = models.BigIntegerField(default=0)
    big_blind_ante = models.BigIntegerField(default=0)
    stack = models.BigIntegerField(default=chips(625))
    chip = models.BigIntegerField(default=chips(5))
    max_raises = models.SmallIntegerField(default=3)
    straddle = models.BooleanField(default=False)
    run_twice = models.BooleanField(default=False)
    dead_button = models.BooleanField(default=False)
    new_players_post = models.BooleanField(default=True)
    house_rules = models.JSONField(default=list)
    showdown = models.CharField(max_length=10, choices=Showdown, default=Showdown.AUTOMATIC)
    clock = models.SmallIntegerField(default=0)  # seconds for each turn; 0 is no clock
    tokens_deal = models.BooleanField(default=False)  # a seat token may ask for the next hand
    highlight = models.BooleanField(default=False)
    estimated = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    current = models.ForeignKey("LiveHand", models.SET_NULL, null=True, related_name="+")
    markers = models.JSONField(null=True)  # the last hand's poker.table.seating.Markers
    version = models.IntegerField(default=0)  # counts every change but a hand's actions
    tap_counts = models.JSONField(default=list)  # [sender, taps applied], the latest first

    objects = ClubOwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tables:detail", args=[self.pk])

    @property
    def is_dealt(self) -> bool:
        return self.mode == Mode.DEALT

    @property
    def is_tournament(self) -> bool:
        return self.kind == Kind.TOURNAMENT

    @property
    def customs(self) -> Customs:
        return Customs(self.is_tournament, self.dead_button, self.new_players_post)

    @property
    def rules(self) -> Rules:
        return Rules(
            small_blind=self.small_blind,
            big_blind=self.big_blind,
            betting=self.betting,
            chip=self.chip,
            tournament=self.is_tournament,
            max_raises=self.max_raises,
            straddle=self.straddle,
            runs=2 if self.run_twice else 1,
            house=frozenset(self.house_rules),
        )
