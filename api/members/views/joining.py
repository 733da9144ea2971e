"""The API's views of a club's join link, and of the requests that come through it."""

from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.members.serializers import joining as serializers
from api.members.serializers.clubs import MemberSerializer
from club.common.errors import NotFound
from club.members import access
from club.members.selectors.join_links import get_join_link, join_link_of, offered_names
from club.members.selectors.join_requests import (
    own_requests,
    request_to_answer,
    reviews_of,
    waiting_requests,
)
from club.members.selectors.people import get_club, get_player
from club.members.services import accounts, join_links, join_requests
from club.members.services.logins import address_of


class ClubJoinLinkView(ApiView):
    @extend_schema(summary="Read a club's join link", responses=serializers.JoinLink)
    def get(self, request: Request, slug: str) -> Response:
        link = join_link_of(self.caller, get_club(self.caller, slug))
        if link is None:
            raise NotFound("The club has no join link.")
        return Response(serializers.JoinLink(link, context={"request": request}).data)

    @extend_schema(
        summary="Make a club's join link, if it has none",
        request=None,
        responses=serializers.JoinLink,
    )
    def post(self, request: Request, slug: str) -> Response:
        link = join_links.make_join_link(self.caller, club=get_club(self.caller, slug))
        return Response(serializers.JoinLink(link, context={"request": request}).data)

    @extend_schema(summary="Revoke a club's join link", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        join_links.revoke_join_link(self.caller, club=get_club(self.caller, slug))
        return Response(status=204)


class JoinLinkView(ApiView):
    @extend_schema(summary="Read which club a join link is for", responses=serializers.LinkedClub)
    def get(self, request: Request, token: str) -> Response:
        return Response(serializers.LinkedClub(get_join_link(token)).data)


class OfferedNamesView(ApiView):
    @paged(serializers.OfferedName, summary="List the names that a join link offers")
    def get(self, request: Request, token: str) -> Response:
        return self.page(offered_names(get_join_link(token).club), serializers.OfferedName)


class AskView(ApiView):
    @extend_schema(
        summary="Ask to join a club",
        request=serializers.JoinClaim,
        responses={201: serializers.OwnJoinRequest},
    )
    def post(self, request: Request, token: str) -> Response:
        user, given = self.account(), self.body(serializers.JoinClaim)
        link, address = get_join_link(token), address_of(request)
        asked = join_links.ask_to_join(link=link, user=user, address=address, **given)
        return Response(serializers.OwnJoinRequest(asked).data, 201)


class NewcomerView(ApiView):
    permission_classes = [AllowAny]
    is_long_job = True  # It hashes a password.

    @extend_schema(
        summary="Make an account and ask to join a club",
        request=serializers.NewcomerIn,
        responses={201: serializers.Newcomer},
        auth=[],
    )
    def post(self, request: Request, token: str) -> Response:
        given = self.body(serializers.NewcomerIn)
        link, address = get_join_link(token), address_of(request)
        asked = join_links.ask_as_newcomer(link=link, address=address, **given)
        _, secret = accounts.create_token(user=asked.user, name="Joining")
        return Response(serializers.Newcomer({"request": asked, "token": secret}).data, 201)


class OwnRequestsView(ApiView):
    @paged(serializers.OwnJoinRequest, summary="List your requests to join")
    def get(self, request: Request) -> Response:
        self.account()
        own = own_requests(self.caller)
        return self.page(own, serializers.OwnJoinRequest, ordering=["made_at", "pk"])


class OwnRequestView(ApiView):
    @extend_schema(summary="Withdraw your request to join", responses={204: None})
    def delete(self, request: Request, request_id: UUID) -> Response:
        join_requests.withdraw_request(self.caller, request_id=request_id)
        return Response(status=204)


class ClubRequestsView(ApiView):
    @paged(serializers.WaitingJoinRequest, summary="List the requests that wait for a manager")
    def get(self, request: Request, slug: str) -> Response:
        club = get_club(self.caller, slug)
        return self.page(
            waiting_requests(self.caller, club),
            serializers.WaitingJoinRequest,
            ordering=["made_at", "pk"],
            prepare=partial(reviews_of, club),
        )

    @extend_schema(summary="Decline every waiting request", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        club = access.club_to_manage(self.caller, slug)
        join_requests.decline_all_requests(self.caller, club=club)
        return Response(status=204)


class ApproveView(ApiView):
    @extend_schema(
        summary="Approve a request to join",
        request=serializers.JoinClaim,
        responses=MemberSerializer,
    )
    def post(self, request: Request, request_id: UUID) -> Response:
        asked = request_to_answer(self.caller, request_id)
        given = self.body(serializers.JoinClaim)
        if player_id := given.pop("player_id", None):
            given["player"] = get_player(self.caller, player_id, club=asked.club)
        member = join_requests.approve_request(self.caller, request=asked, **given)
        return Response(MemberSerializer(member).data)


class DeclineView(ApiView):
    @extend_schema(summary="Decline a request to join", request=None, responses={204: None})
    def post(self, request: Request, request_id: UUID) -> Response:
        asked = request_to_answer(self.caller, request_id)
        join_requests.decline_request(self.caller, request=asked)
        return Response(status=204)
