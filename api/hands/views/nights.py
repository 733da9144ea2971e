"""The routes that list and read a club's nights."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.hands.serializers.nights import NightInFull, NightSerializer
from club.hands.selectors.lookups import get_night, nights_of
from club.hands.selectors.nights import overviews_of
from club.members.selectors.people import get_club


class ClubNightsView(ApiView):
    @paged(NightSerializer, summary="List a club's nights")
    def get(self, request: Request, slug: str) -> Response:
        """Latest first, each with its players' totals by currency and kind."""
        nights = nights_of(get_club(self.caller, slug))
        return self.page(nights, NightSerializer, ordering=["-date"], prepare=overviews_of)


class NightView(ApiView):
    @extend_schema(summary="Read a night", responses=NightInFull)
    def get(self, request: Request, night_id: UUID) -> Response:
        """With each uploaded ledger checked against the hands, and the tournament summaries."""
        return Response(NightInFull(overviews_of([get_night(self.caller, night_id)])[0]).data)
