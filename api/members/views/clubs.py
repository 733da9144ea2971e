"""Clubs, their members, and the links that let people in."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.members import serializers
from club.common.addresses import public_url
from club.common.roles import Role
from club.members import models
from club.members.models import Purpose
from club.members.selectors import people
from club.members.selectors.people import get_club, get_manager, get_member
from club.members.services import clubs, links


class Clubs(ApiView):
    @paged(serializers.ClubSerializer, summary="List your clubs and the public ones")
    def get(self, request: Request) -> Response:
        visible = models.Club.objects.visible_to(self.caller)
        return self.page(visible, serializers.ClubSerializer, ordering=["slug"])

    @extend_schema(
        summary="Open a club, as its manager",
        request=serializers.ClubIn,
        responses={201: serializers.ClubSerializer},
    )
    def post(self, request: Request) -> Response:
        club = clubs.create_club(manager=self.account(), **self.body(serializers.ClubIn))
        return Response(serializers.ClubSerializer(club).data, 201)


class Club(ApiView):
    @extend_schema(summary="Read a club", responses=serializers.ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(serializers.ClubSerializer(get_club(self.caller, slug)).data)

    @extend_schema(
        summary="Change a club's settings",
        request=serializers.ClubChange,
        responses=serializers.ClubSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        club = get_manager(self.caller, slug).club
        clubs.update_club(club=club, **self.body(serializers.ClubChange, partial=True))
        return Response(serializers.ClubSerializer(club).data)


class Members(ApiView):
    @paged(serializers.MemberSerializer, summary="List a club's members")
    def get(self, request: Request, slug: str) -> Response:
        club = self.caller.require(Role.MEMBER, get_club(self.caller, slug)).club
        members = people.members_of(club)
        return self.page(members, serializers.MemberSerializer, ordering=["user__login_key"])


class Member(ApiView):
    @extend_schema(summary="Read a member", responses=serializers.MemberSerializer)
    def get(self, request: Request, member_id: UUID) -> Response:
        return Response(serializers.MemberSerializer(get_member(self.caller, member_id)).data)

    @extend_schema(
        summary="Change a member's role",
        request=serializers.MemberChange,
        responses=serializers.MemberSerializer,
    )
    def patch(self, request: Request, member_id: UUID) -> Response:
        member = get_member(self.caller, member_id)
        self.caller.require(Role.MANAGER, member.club)
        if change := self.body(serializers.MemberChange, partial=True):
            clubs.change_role(member=member, **change)
        return Response(serializers.MemberSerializer(member).data)

    @extend_schema(summary="Remove a member, or leave; results stay", responses={204: None})
    def delete(self, request: Request, member_id: UUID) -> Response:
        member = get_member(self.caller, member_id)
        clubs.remove_member(member=member, by=self.caller.require(Role.MEMBER, member.club))
        return Response(status=204)


class ResetLink(ApiView):
    @extend_schema(
        summary="Make a link at which a member sets a new password",
        request=None,
        responses={201: serializers.ResetLink},
    )
    def post(self, request: Request, member_id: UUID) -> Response:
        member = get_member(self.caller, member_id)
        manager = self.caller.require(Role.MANAGER, member.club)
        path = links.issue_reset_link(user=member.user, by=manager)
        return Response({"url": public_url(request, path)}, 201)


class Invites(ApiView):
    @paged(serializers.Invite, summary="List a club's open invitations")
    def get(self, request: Request, slug: str) -> Response:
        invites = people.invites_of(get_manager(self.caller, slug).club)
        return self.page(invites, serializers.Invite, ordering=["expires_at", "pk"])

    @extend_schema(
        summary="Make an invitation",
        request=serializers.InviteIn,
        responses={201: serializers.InviteIssued},
    )
    def post(self, request: Request, slug: str) -> Response:
        manager = get_manager(self.caller, slug)
        given = self.body(serializers.InviteIn)
        if player_id := given.pop("player_id", None):
            given["player"] = people.get_player(self.caller, player_id, club=manager.club)
        link, path = links.invite(by=manager, **given)
        return Response({**serializers.Invite(link).data, "url": public_url(request, path)}, 201)


class Invite(ApiView):
    @extend_schema(summary="Withdraw an invitation", responses={204: None})
    def delete(self, request: Request, invite_id: UUID) -> Response:
        link = people.get_invite(self.caller, invite_id)
        assert link.club is not None
        self.caller.require(Role.MANAGER, link.club)
        links.withdraw_invite(link=link)
        return Response(status=204)


class Join(ApiView):
    @extend_schema(
        summary="Join a club by its invitation",
        request=serializers.InviteAcceptance,
        responses={201: serializers.AccountClub},
    )
    def post(self, request: Request) -> Response:
        user = self.account()
        secret = self.body(serializers.InviteAcceptance)["url"].rpartition("/")[2]
        link = links.find_link(purpose=Purpose.INVITE, secret=secret)
        return Response(
            serializers.AccountClub(links.accept_invite(link=link, user=user)).data, 201
        )
