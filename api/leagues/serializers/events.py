"""The bodies, queries and answers of the routes for events and for results on offer."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField, TextField
from api.leagues.serializers.base import PLAYER_HELP, StoredSerializer, count_field, number_field
from api.leagues.serializers.plans import PlanFields
from api.leagues.serializers.setup import SetupSerializer, setup_json
from api.leagues.serializers.tournaments import PrizesSerializer, SeatingSerializer
from club.leagues.limits import MAX_LISTED, MAX_WEEKS
from club.leagues.models import Event, EventKind, Play, Status
from club.leagues.selectors.events import knockouts_in, result_lines
from club.leagues.selectors.prizes import prizes_of
from club.leagues.selectors.seating import seating_of
from club.leagues.stored import read_structure
from poker.engine.amounts import to_number
from poker.league.scoring import steps
from poker.league.scoring.places import MAX_FIELD
from poker.league.tournament.stacks import seeded_stacks

UNDO = "undo"
_STEP_TYPES = [kind for kind in (*steps.TOURNAMENT_STEPS, *steps.CASH_STEPS) if kind != steps.DRAW]
_ONLY_PLANNED = {"starts_at", "place", "note", "max_players", "weeks"}
_ONLY_UNPLANNED = {"results", "players", "entries"}
_NEEDS = {UNDO: [], steps.BREAK_TABLE: ["table"], steps.MOVE: ["players", "to_table"]}


class EventResultInput(Serializer):
    player = TextField(help_text=PLAYER_HELP)
    place = count_field(1, MAX_FIELD, help_text="By default the position in the list.")
    knockouts = count_field(0)
    entries = count_field(1)
    rebuys = count_field(0)
    buy_in = AmountField(required=False, help_text="In a cash game: all that was bought.")
    cash_out = AmountField(required=False, help_text="In a cash game.")


class EventResultsInput(Serializer):
    results = serializers.ListField(
        child=EventResultInput(), min_length=1, max_length=MAX_LISTED, required=False
    )
    players = count_field(1, MAX_FIELD, help_text="The whole field, if the results list only some.")
    entries = count_field(1, MAX_FIELD, help_text="The whole field's, with re-entries.")


class EventDetailsInput(EventResultsInput):
    name = TextField(required=False, allow_blank=True)
    date = serializers.DateField(required=False)
    season = serializers.UUIDField(required=False, allow_null=True)
    buy_in = AmountField(required=False)
    big_blind = AmountField(required=False, allow_null=True)
    multiplier = AmountField(required=False, help_text="Of this event's points: at most 100.")


class EventInput(EventDetailsInput, SetupSerializer, PlanFields):
    kind = serializers.ChoiceField(EventKind.values, required=False)
    play = serializers.ChoiceField(Play.values, required=False, help_text="By default live.")
    setup_of = serializers.UUIDField(
        required=False, help_text="A tournament whose structure, table size and prizes to copy."
    )
    planned = serializers.BooleanField(required=False, help_text="Plan it for `starts_at`.")
    weeks = count_field(1, MAX_WEEKS, help_text="Plan this many weeks in a row. The first answers.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        is_planned = attrs.pop("planned", False)
        if is_planned:
            attrs.pop("date", None)
        if is_planned and "starts_at" not in attrs:
            raise serializers.ValidationError({"starts_at": "A planned event needs its start."})
        for field in attrs.keys() & (_ONLY_UNPLANNED if is_planned else _ONLY_PLANNED):
            why = "A planned event cannot have this." if is_planned else "This needs `planned`."
            raise serializers.ValidationError({field: why})
        return attrs


class EventFinishInput(EventResultsInput):
    tie = serializers.BooleanField(default=False, help_text="Those still in share first place.")
    number = number_field()


class EventStepInput(Serializer):
    type = serializers.ChoiceField([*_STEP_TYPES, UNDO])
    players = serializers.ListField(
        child=TextField(help_text=PLAYER_HELP),
        max_length=MAX_LISTED,
        required=False,
        help_text="Several players who go `out` together went out in one hand.",
    )
    by = TextField(required=False, help_text="Who knocked them out.")
    by_each = serializers.ListField(
        child=TextField(allow_null=True),
        max_length=MAX_LISTED,
        required=False,
        help_text="In place of `by`: who knocked out each of them, or null.",
    )
    stacks = serializers.ListField(
        child=AmountField(),
        max_length=MAX_LISTED,
        required=False,
        help_text="Each one's stack at the start of that hand (R27). Without them they tie.",
    )
    amount = AmountField(required=False)
    chips = serializers.DictField(
        child=count_field(0), required=False, help_text="A count by colour."
    )
    amounts = serializers.ListField(
        child=AmountField(),
        max_length=MAX_LISTED,
        required=False,
        help_text="Each one's prize in a `split`. What they leave over goes to the winner.",
    )
    to_table = count_field(1, help_text="For a `move`: the table's number.")
    seat = count_field(1, help_text="For a `move`. By default an open seat, by lot.")
    table = count_field(1, help_text="For `break_table`: the table's number.")
    overrule = serializers.BooleanField(
        required=False, help_text="Allow an entry, rebuy or add-on that the structure forbids."
    )
    keep_tables = serializers.BooleanField(
        required=False, help_text="For `out`: break no table, although the rest have room."
    )
    number = number_field()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for field in _NEEDS.get(attrs["type"], ["players"]):
            if not attrs.get(field):
                wanted = "at least one player" if field == "players" else "a table, by its number"
                raise serializers.ValidationError({field: f"Name {wanted}."})
        return attrs


class EventQuery(Serializer):
    season = serializers.UUIDField(required=False)
    date = serializers.DateField(source="night__date", required=False)
    status = serializers.ChoiceField(Status.values, required=False)


class EventResultSerializer(Serializer):
    player = serializers.CharField(source="person.name")
    player_id = serializers.UUIDField(source="person.id")
    place = serializers.IntegerField(
        source="placing.place", help_text="So far, while it is running."
    )
    is_in = serializers.BooleanField()
    knockouts = serializers.IntegerField(source="placing.knockouts")
    entries = serializers.IntegerField(source="placing.entries")
    rebuys = serializers.IntegerField(source="placing.rebuys")
    buy_in = AmountField(source="placing.buy_in")
    net = AmountField(source="placing.net", help_text="In a cash game.")
    points = AmountField(allow_null=True)


class KnockoutSerializer(Serializer):
    player = serializers.CharField(source="player.name")
    player_id = serializers.UUIDField(source="player.id")
    by = serializers.CharField(source="by.name", allow_null=True)
    by_id = serializers.UUIDField(source="by.id", allow_null=True)
    hand = serializers.UUIDField(source="hand_id", allow_null=True)


class EventSummarySerializer(StoredSerializer[Event]):
    """A tournament or cash game, without its results."""

    date = serializers.DateField()
    night = serializers.UUIDField(source="night_id")
    season = serializers.UUIDField(source="season_id", allow_null=True)
    multiplier = AmountField()
    gap = AmountField(help_text="Cashed out minus bought in: negative when the count is short.")

    class Meta:
        model = Event
        fields = [
            *("id", "name", "kind", "status", "date", "night", "season", "players", "entries"),
            *("buy_in", "big_blind", "multiplier", "currency", "gap", "from_hands"),
            *("starts_at", "place", "note", "max_players", "series", "play"),
        ]


class LeagueEventSerializer(EventSummarySerializer):
    """A tournament or cash game, with its results and knockouts."""

    next_number = serializers.IntegerField(read_only=True, help_text="It rises with every change.")
    results = serializers.SerializerMethodField()
    knockouts = serializers.SerializerMethodField()
    setup = serializers.SerializerMethodField(help_text="Null for a cash game.")
    seating = serializers.SerializerMethodField(help_text="Null until seats are drawn.")
    prizes = serializers.SerializerMethodField(help_text="Null if it has none.")

    starting_stacks = serializers.SerializerMethodField(
        help_text="By player id, in a final whose stacks go by points."
    )

    class Meta(EventSummarySerializer.Meta):
        fields = [
            *EventSummarySerializer.Meta.fields,
            *("next_number", "results", "knockouts", "setup", "seating", "prizes"),
            "starting_stacks",
        ]

    @extend_schema_field(EventResultSerializer(many=True))
    def get_results(self, event: Event) -> Any:
        return EventResultSerializer(result_lines(event), many=True).data

    @extend_schema_field(KnockoutSerializer(many=True))
    def get_knockouts(self, event: Event) -> Any:
        return KnockoutSerializer(knockouts_in([event]), many=True).data

    @extend_schema_field(SetupSerializer(allow_null=True))
    def get_setup(self, event: Event) -> Any:
        return None if event.is_cash else setup_json(event)

    @extend_schema_field(SeatingSerializer(allow_null=True))
    def get_seating(self, event: Event) -> Any:
        seating = seating_of(event)
        return SeatingSerializer(seating).data if seating.tables else None

    @extend_schema_field(PrizesSerializer(allow_null=True))
    def get_prizes(self, event: Event) -> Any:
        prizes = prizes_of(event)
        return prizes and PrizesSerializer(prizes).data

    @extend_schema_field(serializers.DictField(child=AmountField()))
    def get_starting_stacks(self, event: Event) -> Any:
        stacks = seeded_stacks(read_structure(event.structure), event.seeding)
        return {player: to_number(stack) for player, stack in stacks.items()}


class OfferInput(Serializer):
    key = TextField(max_length=250)
    season = serializers.UUIDField(required=False, allow_null=True)


class OfferSerializer(Serializer):
    key = serializers.CharField()
    kind = serializers.CharField()
    title = serializers.CharField()
    hands = serializers.IntegerField()
    has_summary = serializers.BooleanField()
