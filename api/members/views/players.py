"""Players, their aliases, and merges."""

from functools import partial
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.members import serializers
from club.common.caller import Caller
from club.common.roles import Role
from club.members import models
from club.members.selectors import people
from club.members.selectors.people import get_club, get_manager, get_player
from club.members.selectors.suggestions import with_suggestions
from club.members.services import merges, players, roster


def _player_for(request: Request, player_id: UUID, role: Role) -> models.Player:
    player = get_player(Caller.of(request), player_id)
    Caller.of(request).require(role, player.club)
    return player.current


class Players(ApiView):
    @paged(serializers.PlayerSerializer, summary="List a club's players")
    def get(self, request: Request, slug: str) -> Response:
        current = get_club(self.caller, slug).players.current().select_related("member")
        return self.page(current, serializers.PlayerSerializer, ordering=["name", "pk"])

    @extend_schema(
        summary="Add players by name",
        request=serializers.PlayerNames,
        responses={201: serializers.PlayersAdded},
    )
    def post(self, request: Request, slug: str) -> Response:
        club = get_club(self.caller, slug)
        self.caller.require(Role.SCOREKEEPER, club)
        added = roster.add_players(club=club, **self.body(serializers.PlayerNames))
        return Response(serializers.PlayersAdded(added).data, 201)


class Player(ApiView):
    @extend_schema(summary="Read a player", responses=serializers.PlayerSerializer)
    def get(self, request: Request, player_id: UUID) -> Response:
        return Response(serializers.PlayerSerializer(get_player(self.caller, player_id)).data)

    @extend_schema(
        summary="Rename a player, confirm them, or link them to a member",
        request=serializers.PlayerChange,
        responses=serializers.PlayerSerializer,
    )
    def patch(self, request: Request, player_id: UUID) -> Response:
        player = _player_for(request, player_id, Role.MANAGER)
        change = self.body(serializers.PlayerChange, partial=True)
        with transaction.atomic():
            if "name" in change:
                roster.rename_player(player=player, name=change["name"])
            if "is_unmatched" in change:
                same = player.club.players.filter(pk=player.pk)
                roster.mark_players(players=same, unmatched=change["is_unmatched"])
            if change.get("member_id"):
                member = people.get_member(self.caller, change["member_id"], club=player.club)
                players.claim_player(member=member, player=player)
            elif "member_id" in change:
                players.release_player(player=player)
        return self.get(request, player.pk)


class Unmatched(ApiView):
    @paged(serializers.UnmatchedName, summary="List the names from imports, with who they may be")
    def get(self, request: Request, slug: str) -> Response:
        club = get_manager(self.caller, slug).club
        return self.page(
            club.players.unmatched(),
            serializers.UnmatchedName,
            ordering=["name", "pk"],
            prepare=partial(with_suggestions, club),
        )


class Aliases(ApiView):
    @paged(serializers.AliasSerializer, summary="List a player's aliases")
    def get(self, request: Request, player_id: UUID) -> Response:
        aliases = people.aliases_of(_player_for(request, player_id, Role.MEMBER))
        return self.page(aliases, serializers.AliasSerializer, ordering=["site", "name", "pk"])

    @extend_schema(
        summary="Give a player an alias",
        request=serializers.AliasIn,
        responses={201: serializers.AliasSerializer},
    )
    def post(self, request: Request, player_id: UUID) -> Response:
        player = _player_for(request, player_id, Role.MANAGER)
        alias = roster.add_alias(player=player, **self.body(serializers.AliasIn))
        return Response(serializers.AliasSerializer(alias).data, 201)


class Alias(ApiView):
    @extend_schema(summary="Remove an alias", responses={204: None})
    def delete(self, request: Request, alias_id: UUID) -> Response:
        alias = people.get_alias(self.caller, alias_id)
        self.caller.require(Role.MANAGER, alias.club)
        roster.remove_alias(alias=alias)
        return Response(status=204)


class Merges(ApiView):
    @paged(serializers.MergeSerializer, summary="List a club's merges, newest first")
    def get(self, request: Request, slug: str) -> Response:
        club = self.caller.require(Role.MEMBER, get_club(self.caller, slug)).club
        made = people.merges_of(club)
        return self.page(made, serializers.MergeSerializer, ordering=["-made_at", "pk"])

    @extend_schema(
        summary="Merge two players",
        request=serializers.MergeIn,
        responses={201: serializers.MergeSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        manager = get_manager(self.caller, slug)
        given = self.body(serializers.MergeIn)
        merge = merges.merge_players(
            player=get_player(self.caller, given["player_id"], club=manager.club),
            into=get_player(self.caller, given["into_id"], club=manager.club),
            by=manager,
        )
        return Response(serializers.MergeSerializer(merge).data, 201)


class UndoMerge(ApiView):
    @extend_schema(summary="Undo a merge", request=None, responses=serializers.MergeSerializer)
    def post(self, request: Request, merge_id: UUID) -> Response:
        merge = people.get_merge(self.caller, merge_id)
        self.caller.require(Role.MANAGER, merge.club)
        return Response(serializers.MergeSerializer(merges.undo_merge(merge=merge)).data)
