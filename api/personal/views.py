from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, Serializer
from api.fields import TextField
from club.common.roles import Role
from club.members.selectors.people import get_player
from club.personal.selectors import takeout
from club.personal.services import anonymising


class Anonymising(Serializer):
    name = TextField(help_text="The player's present name, to confirm.")


class Anonymised(Serializer):
    player_id = serializers.UUIDField(source="player.pk")
    player = serializers.CharField(help_text="The name from now on.")
    originals_deleted = serializers.IntegerField()


class OwnData(ApiView):
    @extend_schema(
        summary="Download your own data",
        responses={(200, takeout.MEDIA_TYPE): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """A zip of your account and, for each of your clubs, your hands, results and uploads."""
        return takeout.download(self.account())


class Anonymise(ApiView):
    @extend_schema(summary="Anonymise a player", request=Anonymising, responses=Anonymised)
    def post(self, request: Request, player_id: UUID) -> Response:
        """For good: their names go, and so do the uploaded files that name them. Hands stay.

        For managers, and for the player's own member.
        """
        player = get_player(self.caller, player_id)
        member = self.caller.require(Role.MEMBER, player.club)
        done = anonymising.anonymise(player=player, by=member, **self.body(Anonymising))
        return Response(Anonymised(done).data)
