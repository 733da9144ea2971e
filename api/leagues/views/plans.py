"""The routes for planned events, for answers to them, and for the link that takes answers."""

from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.leagues.serializers.events import LeagueEventSerializer
from api.leagues.serializers.plans import (
    AnswerInput,
    AttendanceSerializer,
    EventStartInput,
    LinkAnswerInput,
    LinkedPlansQuery,
    LinkedPlansSerializer,
    PlanChangeInput,
    PlansLinkSerializer,
)
from api.leagues.views.events import with_season
from club.common.addresses import public_url
from club.leagues import access
from club.leagues.selectors.answers import attendance_of
from club.leagues.selectors.links import PLANS, get_plans_link, path_of
from club.leagues.services.answers import answer, answer_by_link
from club.leagues.services.links import revoke_link, share_plans
from club.leagues.services.planning import change_plan, start_event
from club.members.services.logins import address_of


class EventPlanView(ApiView):
    @extend_schema(
        request=PlanChangeInput, responses=LeagueEventSerializer, summary="Change a planned event"
    )
    def patch(self, request: Request, event_id: UUID) -> Response:
        """Move it, change its details, cancel it or put it back on. The answers stay."""
        event = access.event_to_score(self.caller, event_id)
        body = with_season(event.club, self.body(PlanChangeInput))
        change_plan(caller=self.caller, event=event, **body)
        return Response(LeagueEventSerializer(event).data)


class StartEventView(ApiView):
    @extend_schema(
        request=EventStartInput, responses=LeagueEventSerializer, summary="Start a planned event"
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Start it with those who are coming. Any step starts it too, without them."""
        event = access.event_to_score(self.caller, event_id)
        start_event(caller=self.caller, event=event, **self.body(EventStartInput))
        return Response(LeagueEventSerializer(event).data)


class EventAnswersView(ApiView):
    @extend_schema(responses=AttendanceSerializer, summary="Read who is coming")
    def get(self, request: Request, event_id: UUID) -> Response:
        """Those who have a place, those who are waiting, and those who said no."""
        return Response(
            AttendanceSerializer(attendance_of(access.event_to_read(self.caller, event_id))).data
        )

    @extend_schema(request=AnswerInput, responses=AttendanceSerializer, summary="Say who is coming")
    def post(self, request: Request, event_id: UUID) -> Response:
        """A member answers for themselves, and a scorekeeper for anyone."""
        event = access.event_to_read(self.caller, event_id)
        answer(caller=self.caller, event=event, **self.body(AnswerInput))
        return Response(AttendanceSerializer(attendance_of(event)).data)


class ClubPlansLinkView(ApiView):
    @extend_schema(request=None, responses=PlansLinkSerializer, summary="Get the link for answers")
    def post(self, request: Request, slug: str) -> Response:
        """The club's one link to its planned nights, which is made if it has none."""
        link = share_plans(caller=self.caller, club=access.club_to_score(self.caller, slug))
        feed = public_url(request, reverse("leagues:calendar", args=[link.token]))
        return Response(
            {"url": public_url(request, path_of(link)), "calendar_url": feed, "token": link.token}
        )

    @extend_schema(responses={204: None}, summary="Revoke the link for answers")
    def delete(self, request: Request, slug: str) -> Response:
        """Its address and its calendar's never work again."""
        club = access.club_to_score(self.caller, slug)
        revoke_link(caller=self.caller, club=club, kind=PLANS, subject=club.pk)
        return Response(status=204)


class LinkedPlansView(ApiView):
    permission_classes = ()

    @extend_schema(
        parameters=[LinkedPlansQuery],
        responses=LinkedPlansSerializer,
        summary="Read the planned nights by their link",
    )
    def get(self, request: Request, token: str) -> Response:
        """The nights to come, and who is coming to one of them. It needs no login."""
        link, wanted = get_plans_link(token), self.query(LinkedPlansQuery).get("event")
        event = link.event(wanted) if wanted else link.next_event
        shown = {
            "club": link.club.name,
            "events": link.events,
            "event": event and event.pk,
            "attendance": event and attendance_of(event, link.names),
            "players": link.players(event) if event else [],
        }
        return Response(LinkedPlansSerializer(shown).data)

    @extend_schema(
        request=LinkAnswerInput, responses=AttendanceSerializer, summary="Answer by link"
    )
    def post(self, request: Request, token: str) -> Response:
        """Say yes or no for one of the link's players. It needs no login, and has a rate limit."""
        link = get_plans_link(token)
        event = answer_by_link(link=link, address=address_of(request), **self.body(LinkAnswerInput))
        return Response(AttendanceSerializer(attendance_of(event, link.names)).data)
