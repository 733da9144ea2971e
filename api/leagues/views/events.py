"""The routes for events, their corrections, and a night's results on offer."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.leagues.serializers.corrections import (
    CorrectionQuery,
    EventCorrectionInput,
    LeagueCorrectionSerializer,
    LeagueOutcomeSerializer,
    UndoCorrectionInput,
)
from api.leagues.serializers.events import (
    UNDO,
    EventFinishInput,
    EventInput,
    EventQuery,
    EventStepInput,
    EventSummarySerializer,
    LeagueEventSerializer,
    OfferInput,
    OfferSerializer,
)
from club.leagues import access
from club.leagues.models import Event
from club.leagues.selectors.events import event_of_club
from club.leagues.selectors.from_hands import results_on_offer
from club.leagues.selectors.seasons import corrections_in, season_of_club
from club.leagues.services import events, seating
from club.leagues.services.corrections import correct_event
from club.leagues.services.planning import plan_events
from club.leagues.services.results_from_hands import create_event_from_offer
from club.leagues.services.steps import add_step, undo_step
from club.leagues.services.undoing import undo_correction
from club.members.models import Club
from club.members.selectors.people import get_club
from poker.league.scoring.steps import BREAK_TABLE, MOVE, SWAP


def with_season(club: Club, body: dict[str, Any]) -> dict[str, Any]:
    """Return the body with the club's season in place of its id."""
    return body | {"season": season_of_club(club, body["season"])} if "season" in body else body


def _answer(event: Event, status: int = 200) -> Response:
    return Response(LeagueEventSerializer(event).data, status)


class ClubEventsView(ApiView):
    @paged(
        EventSummarySerializer,
        parameters=[EventQuery],
        summary="List a club's events",
    )
    def get(self, request: Request, slug: str) -> Response:
        """The club's events, latest first; ask for removed or cancelled ones."""
        found, query = get_club(self.caller, slug).events.all(), self.query(EventQuery)
        found = (found if "status" in query else found.in_effect()).filter(**query)
        return self.page(
            found.select_related("night").defer("log"),
            EventSummarySerializer,
            ordering=["-night__date", "pk"],
        )

    @extend_schema(
        request=EventInput,
        responses={201: LeagueEventSerializer},
        summary="Start or record an event",
    )
    def post(self, request: Request, slug: str) -> Response:
        """Start a tournament or cash game, by default tonight; or record one with its `results`.

        With `planned`, it waits for its night and takes answers.
        """
        club = access.club_to_score(self.caller, slug)
        body = with_season(club, self.body(EventInput))
        if "setup_of" in body:
            body["setup_of"] = event_of_club(club, body["setup_of"], field="setup_of")
        if "starts_at" in body:
            return _answer(plan_events(caller=self.caller, club=club, **body)[0], 201)
        return _answer(
            events.create_event(caller=self.caller, club=club, day=body.pop("date", None), **body),
            201,
        )


class EventView(ApiView):
    @extend_schema(responses=LeagueEventSerializer, summary="Read an event")
    def get(self, request: Request, event_id: UUID) -> Response:
        """An event with its results, points and knockouts."""
        return _answer(access.event_to_read(self.caller, event_id))


class EventStepsView(ApiView):
    @extend_schema(
        request=EventStepInput,
        responses={201: LeagueEventSerializer},
        summary="Note a step of a running event",
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Note what happened in a running event, or undo the last step.

        `check_in` also serves for a late entry and a re-entry. A new name creates a player.
        Once seats are drawn, the answer's `seating` says who must go where.
        """
        event = access.event_to_score(self.caller, event_id)
        body = self.body(EventStepInput)
        to_table, seat, table = (body.pop(field, None) for field in ("to_table", "seat", "table"))
        common = {"caller": self.caller, "event": event, "number": body.pop("number", None)}
        if body["type"] == UNDO:
            undo_step(**common)
        elif body["type"] == MOVE:
            seating.move_player(**common, players=body["players"], to_table=to_table, seat=seat)
        elif body["type"] == SWAP:
            seating.swap_seats(**common, players=body["players"])
        elif body["type"] == BREAK_TABLE:
            seating.break_table(**common, table=table)
        else:
            add_step(**common, **body)
        return _answer(event, 201)


class FinishEventView(ApiView):
    @extend_schema(
        request=EventFinishInput,
        responses=LeagueEventSerializer,
        summary="Finish an event",
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Finish it by its steps, or by `results`: players whom these leave out come after them.

        A cash game closes whatever its `gap`.
        """
        event = access.event_to_score(self.caller, event_id)
        events.finish_event(caller=self.caller, event=event, **self.body(EventFinishInput))
        return _answer(event)


class EventCorrectionsView(ApiView):
    @extend_schema(
        request=EventCorrectionInput,
        responses=dict.fromkeys((200, 201), LeagueOutcomeSerializer),
        summary="Correct an event",
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Correct, remove or reopen an event: 201, or 200 for a preview.

        `results` replace the list; `swap` exchanges the holders of two places.
        """
        event = access.event_to_correct(self.caller, event_id)
        body = with_season(event.club, self.body(EventCorrectionInput))
        effect = correct_event(caller=self.caller, event=event, **body)
        status = 200 if body["preview"] else 201
        return Response(LeagueOutcomeSerializer(effect).data, status)


class ClubCorrectionsView(ApiView):
    @paged(
        LeagueCorrectionSerializer,
        parameters=[CorrectionQuery],
        summary="List the league's corrections",
    )
    def get(self, request: Request, slug: str) -> Response:
        """The log of corrections and imported sheets, newest first."""
        club, query = get_club(self.caller, slug), self.query(CorrectionQuery)
        found = corrections_in(self.caller, club, **query)
        return self.page(found, LeagueCorrectionSerializer, ordering=["-made_at", "pk"])


class UndoCorrectionView(ApiView):
    is_long_job = True

    @extend_schema(
        request=UndoCorrectionInput,
        responses=LeagueOutcomeSerializer,
        summary="Undo a correction",
    )
    def post(self, request: Request, correction_id: UUID) -> Response:
        """Undo a correction, or a whole imported sheet."""
        correction = access.correction_to_undo(self.caller, correction_id)
        effect = undo_correction(
            caller=self.caller, correction=correction, **self.body(UndoCorrectionInput)
        )
        return Response(LeagueOutcomeSerializer(effect).data)


class NightOffersView(ApiView):
    @paged(OfferSerializer, summary="List a night's results on offer")
    def get(self, request: Request, night_id: UUID) -> Response:
        """The imported tournaments and the cash hands that could become this night's results."""
        return self.page(
            results_on_offer(access.night_to_read(self.caller, night_id)), OfferSerializer
        )

    @extend_schema(
        request=OfferInput,
        responses={201: LeagueEventSerializer},
        summary="Take a result on offer",
    )
    def post(self, request: Request, night_id: UUID) -> Response:
        """Make an event of one of them."""
        night = access.night_to_score(self.caller, night_id)
        body = with_season(night.club, self.body(OfferInput))
        return _answer(create_event_from_offer(caller=self.caller, night=night, **body), 201)
