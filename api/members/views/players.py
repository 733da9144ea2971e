"""The API's views of players, their aliases, and merges."""

from functools import partial
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.members.serializers import players as serializers
from club.members import access
from club.members.selectors import lists, people
from club.members.selectors.people import get_club, get_player
from club.members.selectors.suggestions import with_suggestions
from club.members.services import merges, players, roster
from club.personal.services.deleting import delete_player


class PlayersView(ApiView):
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
        club = access.club_to_add_players_to(self.caller, slug)
        added = roster.add_players(self.caller, club=club, **self.body(serializers.PlayerNames))
        return Response(serializers.PlayersAdded(added).data, 201)


class PlayerView(ApiView):
    @extend_schema(summary="Read a player", responses=serializers.PlayerSerializer)
    def get(self, request: Request, player_id: UUID) -> Response:
        return Response(serializers.PlayerSerializer(get_player(self.caller, player_id)).data)

    @extend_schema(
        summary="Rename a player, confirm them, or link them to a member",
        request=serializers.PlayerChange,
        responses=serializers.PlayerSerializer,
    )
    def patch(self, request: Request, player_id: UUID) -> Response:
        player = access.player_to_manage(self.caller, player_id)
        change = self.body(serializers.PlayerChange, partial=True)
        with transaction.atomic():
            if "name" in change:
                roster.rename_player(self.caller, player=player, name=change["name"])
            if "is_unmatched" in change:
                roster.mark_player(self.caller, player=player, unmatched=change["is_unmatched"])
            if change.get("member_id"):
                member = people.get_member(self.caller, change["member_id"], club=player.club)
                players.assign_player(self.caller, member=member, player=player)
            elif "member_id" in change:
                players.release_player(self.caller, player=player)
        return self.get(request, player.pk)

    @extend_schema(summary="Delete a player who has no record", responses={204: None})
    def delete(self, request: Request, player_id: UUID) -> Response:
        delete_player(self.caller, player=get_player(self.caller, player_id))
        return Response(status=204)


class UnmatchedView(ApiView):
    @paged(serializers.UnmatchedName, summary="List the names from imports, with who they may be")
    def get(self, request: Request, slug: str) -> Response:
        club = access.club_to_manage(self.caller, slug)
        return self.page(
            club.players.unmatched(),
            serializers.UnmatchedName,
            ordering=["name", "pk"],
            prepare=partial(with_suggestions, self.caller, club),
        )


class AliasesView(ApiView):
    @paged(serializers.AliasSerializer, summary="List a player's aliases")
    def get(self, request: Request, player_id: UUID) -> Response:
        aliases = lists.aliases_of(self.caller, get_player(self.caller, player_id))
        return self.page(aliases, serializers.AliasSerializer, ordering=["site", "name", "pk"])

    @extend_schema(
        summary="Give a player an alias",
        request=serializers.AliasIn,
        responses={201: serializers.AliasSerializer},
    )
    def post(self, request: Request, player_id: UUID) -> Response:
        player = access.player_to_manage(self.caller, player_id)
        alias = roster.add_alias(self.caller, player=player, **self.body(serializers.AliasIn))
        return Response(serializers.AliasSerializer(alias).data, 201)


class AliasView(ApiView):
    @extend_schema(summary="Remove an alias", responses={204: None})
    def delete(self, request: Request, alias_id: UUID) -> Response:
        alias = people.get_alias(self.caller, alias_id)
        roster.remove_alias(self.caller, alias=alias)
        return Response(status=204)


class MergesView(ApiView):
    @paged(serializers.MergeSerializer, summary="List a club's merges, newest first")
    def get(self, request: Request, slug: str) -> Response:
        made = lists.merges_of(self.caller, get_club(self.caller, slug))
        return self.page(made, serializers.MergeSerializer, ordering=["-made_at", "pk"])

    @extend_schema(
        summary="Merge two players",
        request=serializers.MergeIn,
        responses={201: serializers.MergeSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        club = access.club_to_manage(self.caller, slug)
        given = self.body(serializers.MergeIn)
        merge = merges.merge_players(
            self.caller,
            player=get_player(self.caller, given["player_id"], club=club),
            into=get_player(self.caller, given["into_id"], club=club),
        )
        return Response(serializers.MergeSerializer(merge).data, 201)


class UndoMergeView(ApiView):
    @extend_schema(summary="Undo a merge", request=None, responses=serializers.MergeSerializer)
    def post(self, request: Request, merge_id: UUID) -> Response:
        merge = people.get_merge(self.caller, merge_id)
        return Response(
            serializers.MergeSerializer(merges.undo_merge(self.caller, merge=merge)).data
        )
