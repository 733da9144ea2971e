"""The routes for a game's open link, and for the requests to play that come through it."""

from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.guests.serializers import (
    AskedToPlaySerializer,
    AskToPlayInput,
    OpenLinkSerializer,
    SeatRequestAnswerInput,
    SeatRequestSerializer,
)
from club.common.addresses import public_url
from club.guests import selectors, services
from club.guests.selectors import Game
from club.leagues.access import event_to_score
from club.members.services.logins import address_of
from club.tables.access import table_to_run
from club.tables.models import Table
from club.tables.services.open_links import revoke_open_link


class _OfAGame(ApiView):
    def game(self, table_id: UUID | None = None, event_id: UUID | None = None) -> Game:
        """Return the table or the tournament that the address names."""
        if table_id:
            return table_to_run(self.caller, table_id)
        assert event_id is not None, "each route has one of the two"
        return event_to_score(self.caller, event_id)


class OpenLinkView(_OfAGame):
    @extend_schema(request=None, responses=OpenLinkSerializer, summary="Get the open link")
    def post(self, request: Request, **address: UUID) -> Response:
        """The link through which guests ask to play, which is made if there is none."""
        token = services.share_game(caller=self.caller, game=self.game(**address)).token
        return Response(
            {"url": public_url(request, reverse("guests:play", args=[token])), "token": token}
        )

    @extend_schema(responses={204: None}, summary="Revoke the open link")
    def delete(self, request: Request, **address: UUID) -> Response:
        """Those who came in by it keep their seats."""
        game = self.game(**address)
        revoke_open_link(caller=self.caller, club_id=game.club_id, subject=game.pk)
        return Response(status=204)


class SeatRequestsView(_OfAGame):
    @paged(SeatRequestSerializer, summary="List the guests who ask to play")
    def get(self, request: Request, **address: UUID) -> Response:
        """The first to ask comes first."""
        return self.page(
            selectors.requests_for(self.caller, self.game(**address)), SeatRequestSerializer
        )


class SeatRequestView(ApiView):
    @extend_schema(
        request=SeatRequestAnswerInput, responses={204: None}, summary="Let a guest in, or decline"
    )
    def post(self, request: Request, seat_request_id: UUID) -> Response:
        """A guest who is let in gets a free seat and the usual buy-in, or an entry."""
        selectors.get_request(self.caller, seat_request_id)
        services.answer_request(
            caller=self.caller, request_id=seat_request_id, **self.body(SeatRequestAnswerInput)
        )
        return Response(status=204)


class AskToPlayView(ApiView):
    permission_classes = ()

    @extend_schema(
        request=AskToPlayInput,
        responses={201: AskedToPlaySerializer},
        summary="Ask to play by link",
    )
    def post(self, request: Request, token: str) -> Response:
        """Ask for a seat or an entry under a name. It needs no login, and has a rate limit."""
        game = selectors.get_linked_game(token)
        secret = services.ask_to_play(
            game=game, address=address_of(request), **self.body(AskToPlayInput)
        )
        kind = "table" if isinstance(game, Table) else "event"
        return Response({"token": secret, "table": None, "event": None, kind: game.pk}, 201)
