"""All the links to a club's data, for its managers."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.replay.serializers import ClubLinkQuery, ClubLinkSerializer
from club.members.selectors.club_links import get_link, links_of
from club.members.selectors.people import get_club


class ClubLinksView(ApiView):
    @paged(ClubLinkSerializer, summary="List a club's links", parameters=[ClubLinkQuery])
    def get(self, request: Request, slug: str) -> Response:
        """For managers. The links that work now, kind by kind and newest first.

        No link's address is given, since it may open a member's cards.
        """
        groups = links_of(self.caller, get_club(self.caller, slug), **self.query(ClubLinkQuery))
        rows = [{"kind": kind.key, **vars(link)} for kind, links in groups for link in links]
        return self.page(rows, ClubLinkSerializer)


class ClubLinkView(ApiView):
    @extend_schema(summary="Revoke any of a club's links", responses={204: None})
    def delete(self, request: Request, slug: str, link_id: UUID) -> Response:
        get_link(self.caller, get_club(self.caller, slug), link_id).revoke(caller=self.caller)
        return Response(status=204)
