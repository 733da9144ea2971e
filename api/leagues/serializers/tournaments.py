"""The bodies and answers of the routes for a tournament's clock, seating, prizes and outlook."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from api.base import Serializer
from api.fields import AmountField
from api.leagues.serializers.base import count_field, number_field
from api.leagues.serializers.setup import LevelSerializer, seats_field
from club.leagues.selectors.outlook import Outlook
from poker.league.tournament import clock, seat_changes


class ClockInput(Serializer):
    action = serializers.ChoiceField(clock.ACTIONS)
    level = count_field(1, help_text="The clock's `level`, so that this is refused in another.")


class BlindClockSerializer(Serializer):
    """A tournament's clock. One without levels is stopped, and its other fields are null."""

    state = serializers.CharField(
        source="reading.state", default=clock.STOPPED, help_text=", ".join(clock.STATES)
    )
    level = serializers.IntegerField(
        source="reading.level", allow_null=True, help_text="The row of `levels`, from 1."
    )
    round = serializers.IntegerField(
        allow_null=True, help_text="The level's number as players say it, without breaks."
    )
    is_break = serializers.BooleanField(source="level.is_break", default=False)
    small_blind = AmountField(
        source="level.small_blind", allow_null=True, help_text="0 in a break."
    )
    big_blind = AmountField(source="level.big_blind", allow_null=True, help_text="0 in a break.")
    ante = AmountField(source="level.ante", allow_null=True)
    big_blind_ante = AmountField(source="level.big_blind_ante", allow_null=True)
    seconds_left = serializers.IntegerField(
        source="reading.seconds_left", allow_null=True, help_text="It stays at 0 in the last level."
    )
    seconds_to_break = serializers.IntegerField(source="reading.seconds_to_break", allow_null=True)
    next_level = LevelSerializer(allow_null=True, help_text="The next that has blinds.")


class DrawInput(Serializer):
    seats_per_table = seats_field()
    again = serializers.BooleanField(required=False, help_text="Replace a draw that was made.")
    number = number_field()


class TakenSeatSerializer(Serializer):
    seat = serializers.IntegerField()
    player = serializers.CharField(source="person.name")
    player_id = serializers.UUIDField(source="person.id")


class SeatedTableSerializer(Serializer):
    number = serializers.IntegerField()
    table = serializers.UUIDField(source="table_id", allow_null=True)
    seats = TakenSeatSerializer(many=True)


class DueMoveSerializer(Serializer):
    from_table = serializers.IntegerField(help_text="Its next big blind moves (R28).")
    to_table = serializers.IntegerField()
    player = serializers.CharField(
        source="person.name", allow_null=True, help_text="Known if their table is recorded."
    )
    player_id = serializers.UUIDField(source="person.id", allow_null=True)
    seat = serializers.IntegerField(allow_null=True, help_text="Known if that table is recorded.")


class RecordedTableInput(Serializer):
    number = count_field(1, required=True, help_text="The table's number in the seating.")


class PlayerMoveSerializer(Serializer):
    player = serializers.CharField(source="person.name")
    player_id = serializers.UUIDField(source="person.id")
    from_table = serializers.IntegerField(allow_null=True)
    to_table = serializers.IntegerField()
    seat = serializers.IntegerField()


class LatestMovesSerializer(Serializer):
    cause = serializers.CharField(help_text=", ".join(seat_changes.CAUSES))
    steps_ago = serializers.IntegerField(help_text="0 if the event's last step made them.")
    broken_tables = serializers.ListField(child=serializers.IntegerField())
    moves = PlayerMoveSerializer(many=True)


class SeatingSerializer(Serializer):
    """Who sits where, the moves that are due, and the latest that were made."""

    seats_per_table = serializers.IntegerField()
    tables = SeatedTableSerializer(many=True)
    due = DueMoveSerializer(many=True)
    latest = LatestMovesSerializer(allow_null=True)


class WinningsSerializer(Serializer):
    player = serializers.CharField(source="person.name")
    player_id = serializers.UUIDField(source="person.id")
    place = serializers.IntegerField(allow_null=True, help_text="Null while they are still in.")
    prize = AmountField()
    bounties = AmountField()


class PrizesSerializer(Serializer):
    """A tournament's prize pool, and what has been won from it, in play chips."""

    paid_in = AmountField(source="pool.total")
    places = serializers.ListField(
        child=AmountField(), source="pool.prizes", help_text="Each place's prize, before any split."
    )
    bounties = AmountField(source="pool.bounties", help_text="All of them together.")
    is_split = serializers.BooleanField()
    winnings = WinningsSerializer(many=True)


class PlacePointsSerializer(Serializer):
    place = serializers.IntegerField()
    points = AmountField()


class OutlookRowSerializer(Serializer):
    player = serializers.CharField(source="person.name")
    player_id = serializers.UUIDField(source="person.id")
    rank = serializers.IntegerField()
    points = AmountField()
    movement = serializers.IntegerField(allow_null=True)
    qualifies = serializers.BooleanField(help_text="If it ended now.")
    is_in = serializers.BooleanField()
    is_certain = serializers.BooleanField(
        help_text="They qualify after this event whatever happens, if nobody else enters it."
    )
    needs_place = serializers.IntegerField(
        source="need.place", allow_null=True, help_text="This place or better makes that certain."
    )


class OutlookSerializer(Serializer):
    """A running tournament's season, if it ended now with all who are in sharing first place."""

    season = serializers.UUIDField(source="season.pk")
    is_last_game = serializers.BooleanField(help_text="The season ends with this event.")
    places = serializers.SerializerMethodField(help_text="From the next one out up to first.")
    standings = OutlookRowSerializer(many=True, source="rows")

    @extend_schema_field(PlacePointsSerializer(many=True))
    def get_places(self, outlook: Outlook) -> Any:
        places = [{"place": place, "points": each} for place, each in outlook.place_points.items()]
        return PlacePointsSerializer(places, many=True).data


class FinalInput(Serializer):
    stacks_by_points = serializers.BooleanField(
        required=False, help_text="By default they are equal."
    )
