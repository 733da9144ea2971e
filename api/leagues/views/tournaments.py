"""The routes for a tournament's set-up, clock, seating and display, and for a season's final."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.leagues.serializers.events import LeagueEventSerializer
from api.leagues.serializers.plans import SecretLinkSerializer
from api.leagues.serializers.setup import SetupInput
from api.leagues.serializers.tournaments import (
    BlindClockSerializer,
    ClockInput,
    DrawInput,
    FinalInput,
    OutlookSerializer,
    RecordedTableInput,
    SeatingSerializer,
)
from club.common.addresses import public_url
from club.common.errors import Conflict
from club.leagues import access
from club.leagues.models import Event
from club.leagues.selectors.clock import clock_of
from club.leagues.selectors.links import DISPLAY, path_of
from club.leagues.selectors.outlook import outlook_of
from club.leagues.selectors.seating import seating_of
from club.leagues.services.clock import operate_clock
from club.leagues.services.finals import start_final
from club.leagues.services.links import revoke_link, share_display
from club.leagues.services.seating import draw_seats
from club.leagues.services.setup import change_setup
from club.leagues.services.tables import record_table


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
        return _clock(access.event_to_play(self.caller, event_id))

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
        event = access.event_to_play(self.caller, event_id)
        return Response(SeatingSerializer(seating_of(event)).data)

    @extend_schema(request=DrawInput, responses=SeatingSerializer, summary="Draw seats")
    def post(self, request: Request, event_id: UUID) -> Response:
        """Draw seats for everyone who is in. From then on, a late entry draws a seat by itself."""
        event = access.event_to_score(self.caller, event_id)
        draw_seats(caller=self.caller, event=event, **self.body(DrawInput))
        return Response(SeatingSerializer(seating_of(event)).data)


class EventTablesView(ApiView):
    @extend_schema(
        request=RecordedTableInput,
        responses=SeatingSerializer,
        summary="Record a tournament's table",
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Open a recorded table that gets its players and blinds from the tournament."""
        event = access.event_to_score(self.caller, event_id)
        record_table(caller=self.caller, event=event, **self.body(RecordedTableInput))
        return Response(SeatingSerializer(seating_of(event)).data)


class EventOutlookView(ApiView):
    @extend_schema(
        responses=OutlookSerializer, summary="Read what a tournament means for its season"
    )
    def get(self, request: Request, event_id: UUID) -> Response:
        """The points for the places left, the standings if it ended now, and what players need."""
        outlook = outlook_of(access.event_to_read(self.caller, event_id))
        if outlook is None:
            detail = "Only a running tournament that has players and a season has an outlook."
            raise Conflict(detail, code="no_outlook")
        return Response(OutlookSerializer(outlook).data)


class EventDisplayView(ApiView):
    @extend_schema(request=None, responses=SecretLinkSerializer, summary="Get a display's link")
    def post(self, request: Request, event_id: UUID) -> Response:
        """The address of the tournament's display, which is made if it has none."""
        link = share_display(caller=self.caller, event=access.event_to_score(self.caller, event_id))
        return Response({"url": public_url(request, path_of(link))})

    @extend_schema(responses={204: None}, summary="Revoke a display's link")
    def delete(self, request: Request, event_id: UUID) -> Response:
        """Screens that show it go dark, and its address never works again."""
        event = access.event_to_score(self.caller, event_id)
        revoke_link(caller=self.caller, club=event.club, kind=DISPLAY, subject=event.pk)
        return Response(status=204)


class SeasonFinalView(ApiView):
    @extend_schema(
        request=FinalInput, responses={201: LeagueEventSerializer}, summary="Start a season's final"
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        """Start a tournament tonight with those who qualify. It counts in no season."""
        season = access.season_to_score(self.caller, season_id)
        event = start_final(caller=self.caller, season=season, **self.body(FinalInput))
        return Response(LeagueEventSerializer(event).data, 201)


def _clock(event: Event) -> Response:
    return Response(BlindClockSerializer(clock_of(event) or {}).data)
