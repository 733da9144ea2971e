"""A table and its settings."""

from dataclasses import fields
from functools import cache
from uuid import UUID

from django.core.validators import BaseValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from club.common.owned import ClubOwnedQuerySet, UUIDModel
from club.common.text import NAME_LENGTH
from club.hands.models import Night
from club.members.models import Club
from poker.engine.amounts import chips
from poker.engine.rules import BETTING_STRUCTURES, MAX_PLAYERS, MIN_PLAYERS, NO_LIMIT, Rules
from poker.engine.variants import SHORT_DECK, TEXAS_HOLDEM, VARIANTS, variant_named
from poker.table.buy_ins import BuyIns
from poker.table.opening import button_blind_ante
from poker.table.rotation import Game, Progress, Step
from poker.table.seating import Customs, Markers

VARIANT_CHOICES = [(name, variant.title) for name, variant in VARIANTS.items()]
BETTING_CHOICES = [(name, name.capitalize()) for name in BETTING_STRUCTURES]


class Mode(models.TextChoices):
    DEALT = "dealt"
    RECORDED = "recorded"


class Kind(models.TextChoices):
    CASH = "cash"
    TOURNAMENT = "tournament"


class Showdown(models.TextChoices):
    AUTOMATIC = "automatic"
    CHOOSE = "choose", "Players choose"


def _between(least: int, most: int) -> list[BaseValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Table(UUIDModel):
    """A table and its settings, whose defaults are the booklet's game (B7, B10).

    Each editable field is a setting. The form and the API take its label, limits and default from
    here, and the engine is given it if `Rules` has a field of the same name. A `BigIntegerField`
    is an amount of chips.
    """

    name = models.CharField(max_length=NAME_LENGTH)
    mode = models.CharField(max_length=8, choices=Mode)
    kind = models.CharField("game", max_length=10, choices=Kind, default=Kind.CASH)
    variant = models.CharField(max_length=16, choices=VARIANT_CHOICES, default=TEXAS_HOLDEM.name)
    betting = models.CharField(max_length=12, choices=BETTING_CHOICES, default=NO_LIMIT)
    # Each step has a `variant`, either `hands` or `orbits`, and maybe its own `betting`.
    rotation = models.JSONField(default=list, blank=True)
    button_blind = models.BooleanField(
        "short deck has antes and a button blind",
        default=True,
        help_text="The button posts the big blind. Everyone antes as much, unless an ante is set.",
    )
    trips_beat_straight = models.BooleanField(
        "in short deck, three of a kind beats a straight", default=False
    )
    boards = models.SmallIntegerField(
        default=1, validators=_between(1, 2), help_text="With 2, each takes half of every pot."
    )
    size = models.SmallIntegerField(
        "seats", default=MAX_PLAYERS, validators=_between(MIN_PLAYERS, MAX_PLAYERS)
    )
    small_blind = models.BigIntegerField(default=chips(5))
    big_blind = models.BigIntegerField(default=chips(10))
    ante = models.BigIntegerField(default=0, blank=True, help_text="From everyone.")
    big_blind_ante = models.BigIntegerField(
        "big-blind ante", default=0, blank=True, help_text="One for the table."
    )
    stack = models.BigIntegerField("buy-in", default=chips(625))
    min_buy_in = models.BigIntegerField("least buy-in", default=0, blank=True)
    max_buy_in = models.BigIntegerField("most buy-in", default=0, blank=True)
    chip = models.BigIntegerField(
        "smallest chip", default=chips(5), blank=True, help_text="If empty, it follows the stakes."
    )
    currency = models.CharField(max_length=NAME_LENGTH)
    max_raises = models.SmallIntegerField(
        "raises a round", default=3, validators=_between(1, 100), help_text="In fixed-limit."
    )
    straddle = models.BooleanField("allow a straddle", default=False)
    run_twice = models.BooleanField("an all-in may be run twice", default=False)
    dead_button = models.BooleanField("dead button, as in a tournament", default=False)
    new_players_post = models.BooleanField("new players post a big blind", default=True)
    house_rules = models.JSONField(default=list, blank=True)
    showdown = models.CharField(
        "showing cards", max_length=10, choices=Showdown, default=Showdown.AUTOMATIC
    )
    clock = models.SmallIntegerField(
        "seconds a turn", default=0, validators=_between(0, 3600), help_text="0 for no clock."
    )
    time_bank = models.SmallIntegerField(
        default=0, validators=_between(0, 3600), help_text="Extra seconds for each player, in all."
    )
    auto_deal = models.BooleanField("deal each hand by itself", default=False)
    deal_delay = models.SmallIntegerField(
        "seconds between hands", default=5, validators=_between(0, 600)
    )
    reset_stacks = models.BooleanField("every hand starts with the usual buy-in", default=False)
    tokens_deal = models.BooleanField("guests and bots may ask for the next hand", default=False)
    highlight = models.BooleanField(
        "its hands are highlights, which stay out of the rates", default=False
    )
    estimated = models.BooleanField("its stacks are estimates", default=False)
    night = models.ForeignKey(Night, models.RESTRICT, null=True, related_name="tables")
    season = models.UUIDField(null=True)  # in which its results count by themselves
    is_paused = models.BooleanField(default=False)  # it deals no hand by itself
    is_closed = models.BooleanField(default=False)

    club = models.ForeignKey(Club, models.CASCADE, related_name="tables", editable=False)
    # Its players, chips and blinds come from its tournament's seating and clock.
    is_directed = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    current = models.ForeignKey(
        "LiveHand", models.SET_NULL, null=True, related_name="+", editable=False
    )
    # Where the button and the blinds were in the last hand: a poker.table.seating.Markers.
    markers = models.JSONField(null=True, editable=False)
    # Where the next hand is in the rotation: a poker.table.rotation.Progress.
    rotation_at = models.JSONField(default=list, editable=False)
    # Until somebody chooses a size, the table has as many seats as its deck serves.
    is_size_chosen = models.BooleanField(default=False, editable=False)
    next_deal_at = models.DateTimeField(null=True, editable=False)
    # The kind of error that stopped a deal, and so paused the table.
    failure = models.CharField(max_length=NAME_LENGTH, blank=True, editable=False)
    # Counts every change but a hand's actions.
    version = models.IntegerField(default=0, editable=False)
    # Pairs of a sender and how many of their taps were applied, the latest sender first.
    tap_counts = models.JSONField(default=list, editable=False)

    objects = ClubOwnedQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["next_deal_at"],
                condition=models.Q(next_deal_at__isnull=False),
                name="due_to_deal",
            )
        ]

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
    def deals_by_itself(self) -> bool:
        return self.auto_deal and not (self.is_paused or self.is_closed)

    @property
    def event_id(self) -> UUID | None:
        """The id of the league's event that it plays in. Select `link` to spare a query."""
        link = getattr(self, "link", None)
        return link.event_id if link else None

    @property
    def buy_ins(self) -> BuyIns:
        return BuyIns(self.stack, self.min_buy_in, self.max_buy_in)

    @property
    def last_big_blind(self) -> int | None:
        """The seat that had the big blind in the latest hand, if one has been dealt."""
        return Markers(*self.markers).big_blind if self.markers else None

    @property
    def customs(self) -> Customs:
        return Customs(self.is_tournament, self.dead_button, self.new_players_post)

    @property
    def steps(self) -> list[Step]:
        """The steps of its rotation. One that names no betting structure has the table's."""
        return [
            Step(
                self._game(each["variant"], each.get("betting", self.betting)),
                each.get("hands", 0),
                each.get("orbits", 0),
            )
            for each in self.rotation
        ]

    @property
    def progress(self) -> Progress:
        return Progress(*self.rotation_at)

    @property
    def games(self) -> list[Game]:
        """Every game that it plays, each once."""
        return list(dict.fromkeys(step.game for step in self.steps)) or [self.next_game]

    @property
    def next_game(self) -> Game:
        """The game of its next hand."""
        if self.rotation:
            return self.steps[self.progress.step].game
        return self._game(self.variant, self.betting)

    def _game(self, variant: str, betting: str) -> Game:
        return Game(variant_named(variant, self.trips_beat_straight), betting)

    def _has_button_blind(self, game: Game) -> bool:
        return self.button_blind and game.variant.name == SHORT_DECK.name

    @property
    def has_button_blind(self) -> bool:
        """Whether its next hand has antes and a button blind in place of the blinds (R34)."""
        return self._has_button_blind(self.next_game)

    @property
    def next_ante(self) -> int:
        """What everyone antes in its next hand."""
        return button_blind_ante(self.rules, self.ante) if self.has_button_blind else self.ante

    @property
    def rules(self) -> Rules:
        """Return the engine's rules for the table's next hand."""
        return self.rules_for(self.next_game)

    def rules_for(self, game: Game) -> Rules:
        same_names = {
            rule.name: getattr(self, rule.name)
            for rule in fields(Rules)
            if rule.name in setting_names()
        }
        same_names |= game._asdict()
        if self._has_button_blind(game):
            same_names["small_blind"] = 0
        return Rules(
            **same_names,
            tournament=self.is_tournament,
            runs=2 if self.run_twice else 1,
            house=frozenset(self.house_rules),
        )


@cache
def setting_names() -> tuple[str, ...]:
    """Return the names of a table's settings, in the order of the model's fields."""
    return tuple(field.name for field in Table._meta.get_fields() if field.editable)


@cache
def amount_names() -> tuple[str, ...]:
    """Return the names of the settings that are amounts of chips."""
    return tuple(
        name
        for name in setting_names()
        if isinstance(Table._meta.get_field(name), models.BigIntegerField)
    )
