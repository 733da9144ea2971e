"""The routes for a tournament's set-up, clock and seating."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.leagues.serializers.events import LeagueEventSerializer
from api.leagues.serializers.setup import SetupInput
from api.leagues.serializers.tournaments import (
    BlindClockSerializer,
    ClockInput,
    DrawInput,
    SeatingSerializer,
)
from club.leagues import access
from club.leagues.models import Event
from club.leagues.selectors.clock import clock_of
from club.leagues.selectors.seating import seating_of
from club.leagues.services.clock import operate_clock
from club.leagues.services.seating import draw_seats
from club.leagues.services.setup import change_setup


class EventSetupView(ApiView):
    @extend_schema(
        request=SetupInput, responses=LeagueEventSerializer, summary="Change a tournament's set-up"
    )
    def patch(self, request: Request, event_id: UUID) -> Response:
        """Change its structure, table size or prizes. A running clock keeps its place."""
        event = access.event_to_score(self.caller, event_id)
        change_setup(caller=self.caller, event=event, **self.body(SetupInput))
        return Response(LeagueEventSerializer(event).data)


class EventClockView(ApiView):
    @extend_schema(responses=BlindClockSerializer, summary="Read a tournament's clock")
    def get(self, request: Request, event_id: UUID) -> Response:
        """The level, its blinds and the time left, as of now."""
        return _clock(access.event_to_read(self.caller, event_id))

    @extend_schema(
        request=ClockInput, responses=BlindClockSerializer, summary="Operate a tournament's clock"
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Start, pause or resume it, go to the next or previous level, or add or take a minute."""
        event = access.event_to_score(self.caller, event_id)
        operate_clock(caller=self.caller, event=event, **self.body(ClockInput))
        return _clock(event)


class EventSeatingView(ApiView):
    @extend_schema(responses=SeatingSerializer, summary="Read a tournament's seating")
    def get(self, request: Request, event_id: UUID) -> Response:
        """Who sits where, and the moves that are due. There are no tables before the draw."""
        event = access.event_to_read(self.caller, event_id)
        return Response(SeatingSerializer(seating_of(event)).data)

    @extend_schema(request=DrawInput, responses=SeatingSerializer, summary="Draw seats")
    def post(self, request: Request, event_id: UUID) -> Response:
        """Draw seats for everyone who is in. From then on, a late entry draws a seat by itself."""
        event = access.event_to_score(self.caller, event_id)
        draw_seats(caller=self.caller, event=event, **self.body(DrawInput))
        return Response(SeatingSerializer(seating_of(event)).data)


def _clock(event: Event) -> Response:
    return Response(BlindClockSerializer(clock_of(event) or {}).data)
