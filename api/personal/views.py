"""The API's views for takeout and anonymising."""

from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.personal.serializers import Anonymised, Anonymising
from club.members.access import require_seeing_members
from club.members.selectors.people import get_player
from club.personal.selectors import takeout
from club.personal.services import anonymising


class OwnDataView(ApiView):
    @extend_schema(
        summary="Download your own data",
        responses={(200, takeout.MEDIA_TYPE): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Returns a zip of your account, and of your hands, results and uploads in each club."""
        return takeout.download(self.account())


class AnonymiseView(ApiView):
    @extend_schema(summary="Anonymise a player", request=Anonymising, responses=Anonymised)
    def post(self, request: Request, player_id: UUID) -> Response:
        """Removes the player's names for good, and the uploads that name them. Hands stay.

        A manager may do this, and so may the player's own member.
        """
        player = get_player(self.caller, player_id)
        require_seeing_members(self.caller, player.club)
        done = anonymising.anonymise(self.caller, player=player, **self.body(Anonymising))
        return Response(Anonymised(done).data)
