"""The API's views of clubs, their members, and the links that let people in."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.members.serializers import clubs as serializers
from api.members.serializers.accounts import AccountClub
from club.common.addresses import public_url
from club.members import access
from club.members.models import Club, Purpose
from club.members.selectors import lists, people
from club.members.selectors.people import get_club, get_member
from club.members.services import clubs, links


class ClubsView(ApiView):
    @paged(serializers.ClubSerializer, summary="List your clubs and the public ones")
    def get(self, request: Request) -> Response:
        visible = Club.objects.visible_to(self.caller)
        return self.page(visible, serializers.ClubSerializer, ordering=["slug"])

    @extend_schema(
        summary="Open a club, as its manager",
        request=serializers.ClubIn,
        responses={201: serializers.ClubSerializer},
    )
    def post(self, request: Request) -> Response:
        club = clubs.create_club(manager=self.account(), **self.body(serializers.ClubIn))
        return Response(serializers.ClubSerializer(club).data, 201)


class ClubView(ApiView):
    @extend_schema(summary="Read a club", responses=serializers.ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(serializers.ClubSerializer(get_club(self.caller, slug)).data)

    @extend_schema(
        summary="Change a club's settings",
        request=serializers.ClubChange,
        responses=serializers.ClubSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        club = access.club_to_manage(self.caller, slug)
        clubs.update_club(self.caller, club=club, **self.body(serializers.ClubChange, partial=True))
        return Response(serializers.ClubSerializer(club).data)


class MembersView(ApiView):
    @paged(serializers.MemberSerializer, summary="List a club's members")
    def get(self, request: Request, slug: str) -> Response:
        members = lists.members_of(self.caller, get_club(self.caller, slug))
        return self.page(members, serializers.MemberSerializer, ordering=["user__login_key"])


class MemberView(ApiView):
    @extend_schema(summary="Read a member", responses=serializers.MemberSerializer)
    def get(self, request: Request, member_id: UUID) -> Response:
        return Response(serializers.MemberSerializer(get_member(self.caller, member_id)).data)

    @extend_schema(
        summary="Change a member's role",
        request=serializers.MemberChange,
        responses=serializers.MemberSerializer,
    )
    def patch(self, request: Request, member_id: UUID) -> Response:
        member = access.member_to_manage(self.caller, member_id)
        if change := self.body(serializers.MemberChange, partial=True):
            clubs.change_role(self.caller, member=member, **change)
        return Response(serializers.MemberSerializer(member).data)

    @extend_schema(summary="Remove a member, or leave; results stay", responses={204: None})
    def delete(self, request: Request, member_id: UUID) -> Response:
        clubs.remove_member(self.caller, member=get_member(self.caller, member_id))
        return Response(status=204)


class ResetLinkView(ApiView):
    @extend_schema(
        summary="Make a link at which a member sets a new password",
        request=None,
        responses={201: serializers.ResetLink},
    )
    def post(self, request: Request, member_id: UUID) -> Response:
        member = get_member(self.caller, member_id)
        path = links.issue_member_reset_link(self.caller, member=member)
        return Response(serializers.ResetLink({"url": public_url(request, path)}).data, 201)


class InvitesView(ApiView):
    @paged(serializers.Invite, summary="List a club's open invitations")
    def get(self, request: Request, slug: str) -> Response:
        invites = lists.invites_of(self.caller, get_club(self.caller, slug))
        return self.page(invites, serializers.Invite, ordering=["expires_at", "pk"])

    @extend_schema(
        summary="Make an invitation",
        request=serializers.InviteIn,
        responses={201: serializers.InviteIssued},
    )
    def post(self, request: Request, slug: str) -> Response:
        club = access.club_to_manage(self.caller, slug)
        given = self.body(serializers.InviteIn)
        if player_id := given.pop("player_id", None):
            given["player"] = people.get_player(self.caller, player_id, club=club)
        link, path = links.invite(self.caller, club=club, **given)
        issued = serializers.InviteIssued(link, context={"url": public_url(request, path)})
        return Response(issued.data, 201)


class InviteView(ApiView):
    @extend_schema(summary="Withdraw an invitation", responses={204: None})
    def delete(self, request: Request, invite_id: UUID) -> Response:
        links.withdraw_invite(self.caller, link=people.get_invite(self.caller, invite_id))
        return Response(status=204)


class JoinView(ApiView):
    @extend_schema(
        summary="Join a club by its invitation",
        request=serializers.InviteAcceptance,
        responses={201: AccountClub},
    )
    def post(self, request: Request) -> Response:
        user = self.account()
        secret = self.body(serializers.InviteAcceptance)["url"].rpartition("/")[2]
        link = links.find_link(purpose=Purpose.INVITE, secret=secret)
        return Response(AccountClub(links.accept_invite(link=link, user=user)).data, 201)
