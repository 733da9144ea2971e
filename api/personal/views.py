"""The API's views for takeout and anonymising."""

from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.personal import serializers
from club.members.access import club_to_manage, require_seeing_members
from club.members.models import Player
from club.members.selectors.people import get_player
from club.personal.selectors import takeout
from club.personal.selectors.plans import plan_for
from club.personal.selectors.texts import texts_naming
from club.personal.services import anonymising
from club.personal.services.texts import edit_text


class OwnDataView(ApiView):
    @extend_schema(
        summary="Download your own data",
        responses={(200, takeout.MEDIA_TYPE): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Returns a zip of your account, and of your hands, results and uploads in each club."""
        return takeout.download(self.account())


class AnonymiseView(ApiView):
    @extend_schema(summary="Preview anonymising a player", responses=serializers.AnonymisingPreview)
    def get(self, request: Request, player_id: UUID) -> Response:
        """Lists what would be changed, deleted and left. It changes nothing."""
        plan = plan_for(self.caller, self._player(player_id))
        return Response(serializers.AnonymisingPreview(plan).data)

    @extend_schema(
        summary="Anonymise a player",
        request=serializers.Anonymising,
        responses=serializers.Anonymised,
    )
    def post(self, request: Request, player_id: UUID) -> Response:
        """Removes the player's names for good, and the files in which they sat. Hands stay.

        A manager may do this, and so may the player's own member.
        """
        player = self._player(player_id)
        given = self.body(serializers.Anonymising)
        done = anonymising.anonymise(self.caller, player=player, **given)
        return Response(serializers.Anonymised(done).data)

    def _player(self, player_id: UUID) -> Player:
        player = get_player(self.caller, player_id)
        require_seeing_members(self.caller, player.club)
        return player


class TextsView(ApiView):
    @paged(
        serializers.ClubText,
        summary="Find a name in a club's reasons, logs and titles",
        parameters=[serializers.TextQuery],
    )
    def get(self, request: Request, slug: str) -> Response:
        club = club_to_manage(self.caller, slug)
        found = texts_naming(self.caller, club, **self.query(serializers.TextQuery))
        return self.page(found, serializers.ClubText)

    @extend_schema(
        summary="Edit one of a club's texts",
        request=serializers.TextEdit,
        responses=serializers.ClubText,
    )
    def put(self, request: Request, slug: str) -> Response:
        """Rewrites every record of that kind that has just these words."""
        club = club_to_manage(self.caller, slug)
        edited = edit_text(self.caller, club=club, **self.body(serializers.TextEdit))
        return Response(serializers.ClubText(edited).data)
