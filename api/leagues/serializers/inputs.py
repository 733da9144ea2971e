"""What the league's routes take."""

from typing import Any

from rest_framework import serializers as fields

from api.base import Serializer
from api.fields import AmountField, TextField
from club.leagues.limits import MAX_COUNT, MAX_LISTED, MAX_PREVIEW_FIELD
from club.leagues.models import EventKind, Status
from club.leagues.models.seasons import REASON_LENGTH
from club.leagues.selectors.exports import MEDIA_TYPES, PARTS
from poker.league.scoring.formula import MAX_LENGTH
from poker.league.scoring.places import MAX_FIELD
from poker.league.scoring.scheme import PRESETS, RANKINGS
from poker.league.scoring.steps import CASH_STEPS, TOURNAMENT_STEPS
from poker.league.scoring.tie_breaks import TIE_BREAKS
from poker.league.sheets.dates import DATE_ORDERS
from poker.league.sheets.numbers import DECIMAL_MARKS
from poker.league.sheets.text import ENCODINGS

UNDO = "undo"
_PLAYER = "A player's name or id."


def _count(least: int, most: int = MAX_COUNT, **options: Any) -> fields.IntegerField:
    return fields.IntegerField(min_value=least, max_value=most, required=False, **options)


def _preview() -> fields.BooleanField:
    return fields.BooleanField(default=False, help_text="Answer with the effect; change nothing.")


class PointsInput(Serializer):
    formula = TextField(
        max_length=MAX_LENGTH,
        required=False,
        help_text="Arithmetic over place, players, entries, buy_in and knockouts; "
        f"or the name of a preset: {', '.join(PRESETS)}.",
    )
    place_points = fields.ListField(
        child=AmountField(signed=True), min_length=1, max_length=MAX_LISTED, required=False
    )


class PointsPreviewInput(PointsInput):
    field_sizes = fields.ListField(child=_count(1, MAX_PREVIEW_FIELD), max_length=8, required=False)
    buy_in = AmountField(required=False)


class SeasonInput(PointsInput):
    name = TextField()
    starts_on = fields.DateField(required=False, allow_null=True)
    ends_on = fields.DateField(required=False, allow_null=True)
    ranking = fields.ChoiceField(list(RANKINGS), required=False)
    attendance_points = AmountField(required=False)
    knockout_points = AmountField(required=False)
    best_of = _count(1, allow_null=True, help_text="Only a player's best so many results count.")
    min_nights = _count(0, help_text="The nights that a player needs in order to qualify.")
    qualifiers = _count(1, allow_null=True, help_text="How many players qualify.")
    tie_breaks = fields.ListField(
        child=fields.ChoiceField(list(TIE_BREAKS)), max_length=len(TIE_BREAKS), required=False
    )


class SeasonChangeInput(SeasonInput):
    name = TextField(required=False)
    reason = TextField(max_length=REASON_LENGTH, required=False)
    preview = _preview()


class SheetInput(Serializer):
    file = fields.FileField(help_text="CSV or xlsx: a row per result, or players by dates.")
    preview = _preview()
    reason = TextField(max_length=REASON_LENGTH, required=False)
    date_order = fields.ChoiceField(list(DATE_ORDERS), required=False)
    decimal_mark = fields.ChoiceField(list(DECIMAL_MARKS), required=False)
    encoding = fields.ChoiceField(list(ENCODINGS), required=False)
    tab = TextField(required=False)


class PreviewInput(Serializer):
    preview = _preview()


class AsOfQuery(Serializer):
    as_of = fields.DateField(required=False, help_text="As they stood at the end of this night.")


class SeasonExportQuery(AsOfQuery):
    part = fields.ChoiceField(PARTS, default=PARTS[0], help_text="What a CSV file holds.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"as": fields.ChoiceField(list(MEDIA_TYPES), default="csv")}


class AdjustmentInput(PreviewInput):
    player = TextField(help_text=_PLAYER)
    points = AmountField(signed=True)
    reason = TextField(max_length=REASON_LENGTH)
    date = fields.DateField(source="day", required=False, help_text="By default the last night.")


class EventResultInput(Serializer):
    player = TextField(help_text=_PLAYER)
    place = _count(1, MAX_FIELD, help_text="By default the position in the list.")
    knockouts = _count(0)
    entries = _count(1)
    rebuys = _count(0)
    buy_in = AmountField(required=False, help_text="In a cash game: all that was bought.")
    cash_out = AmountField(required=False, help_text="In a cash game.")


class EventResultsInput(Serializer):
    results = fields.ListField(
        child=EventResultInput(), min_length=1, max_length=MAX_LISTED, required=False
    )
    players = _count(1, MAX_FIELD, help_text="The whole field, if the results list only some.")
    entries = _count(1, MAX_FIELD, help_text="The whole field's, with re-entries.")


class EventDetailsInput(EventResultsInput):
    name = TextField(required=False, allow_blank=True)
    date = fields.DateField(required=False)
    season = fields.UUIDField(required=False, allow_null=True)
    buy_in = AmountField(required=False)
    big_blind = AmountField(required=False, allow_null=True)
    multiplier = AmountField(required=False, help_text="Of this event's points: at most 100.")


class EventInput(EventDetailsInput):
    kind = fields.ChoiceField(EventKind.values, required=False)


class EventFinishInput(EventResultsInput):
    tie = fields.BooleanField(default=False, help_text="Those still in share first place.")


class EventCorrectionInput(EventDetailsInput):
    reason = TextField(max_length=REASON_LENGTH)
    preview = _preview()
    swap = fields.ListField(child=_count(1, MAX_FIELD), min_length=2, max_length=2, required=False)
    status = fields.ChoiceField(Status.values, required=False, help_text="Removes or reopens it.")


class EventStepInput(Serializer):
    type = fields.ChoiceField([*TOURNAMENT_STEPS, *CASH_STEPS, UNDO])
    players = fields.ListField(
        child=TextField(help_text=_PLAYER),
        max_length=MAX_LISTED,
        required=False,
        help_text="Several players who go `out` together went out in one hand.",
    )
    by = TextField(required=False, help_text="Who knocked them out.")
    stacks = fields.ListField(
        child=AmountField(),
        max_length=MAX_LISTED,
        required=False,
        help_text="Each one's stack at the start of that hand (R27). Without them they tie.",
    )
    amount = AmountField(required=False)
    chips = fields.DictField(child=_count(0), required=False, help_text="A count by colour.")
    number = _count(0, help_text="The event's `next_number`, so that a repeat is refused.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["type"] != UNDO and not attrs.get("players"):
            raise fields.ValidationError({"players": "Name at least one player."})
        return attrs


class EventQuery(Serializer):
    season = fields.UUIDField(required=False)
    date = fields.DateField(source="night__date", required=False)
    status = fields.ChoiceField(Status.values, required=False)


class CorrectionQuery(Serializer):
    season = fields.UUIDField(required=False)
    event = fields.UUIDField(required=False)


class OfferInput(Serializer):
    key = TextField(max_length=250)
    season = fields.UUIDField(required=False, allow_null=True)
