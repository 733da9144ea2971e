"""A hand's frames, and the links that open them without a login."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.replay.serializers import REPLAY, ReplayQuery, ShareInput, ShareLinkSerializer
from club.common.caller import Caller
from club.common.roles import Role
from club.hands.models import Hand
from club.hands.selectors.lookups import get_hand, share_links
from club.hands.selectors.replays import replay_for
from club.hands.services.sharing import open_link, revoke_link, share_hand


class _ReplayView(ApiView):
    def replay(self, hand: Hand, caller: Caller) -> Response:
        query = self.query(ReplayQuery)
        seat, all_cards = query.get("seat"), "cards" in query
        return Response(replay_for(hand, caller, seat=seat, all_cards=all_cards))


class HandReplay(_ReplayView):
    @extend_schema(summary="Replay a hand", parameters=[ReplayQuery], responses={200: REPLAY})
    def get(self, request: Request, hand_id: UUID) -> Response:
        """The table after each step of a hand, finished or in play.

        Step 0 is the deal. The caller's own cards are face up; others turn over when shown.
        """
        caller = self.caller
        return self.replay(get_hand(caller, hand_id), caller)


class HandLinks(ApiView):
    @paged(ShareLinkSerializer, summary="List your links to a hand")
    def get(self, request: Request, hand_id: UUID) -> Response:
        hand = get_hand(self.caller, hand_id)
        links = share_links(hand, self.caller.require(Role.MEMBER, hand.club))
        return self.page(links, ShareLinkSerializer, ordering=["-made_at", "pk"])

    @extend_schema(summary="Share a hand", request=ShareInput, responses={201: ShareLinkSerializer})
    def post(self, request: Request, hand_id: UUID) -> Response:
        """Make a link that opens a finished hand without a login, until it is revoked."""
        hand = get_hand(self.caller, hand_id)
        member = self.caller.require(Role.MEMBER, hand.club)
        link = share_hand(hand=hand, member=member, **self.body(ShareInput))
        return Response(ShareLinkSerializer(link, context={"request": request}).data, 201)


class SharedLink(ApiView):
    @extend_schema(summary="Revoke a link to a hand", responses={204: None})
    def delete(self, request: Request, token: str) -> Response:
        """For whoever made the link, and for a manager."""
        link = open_link(token=token)
        revoke_link(link=link, member=self.caller.require(Role.MEMBER, link.hand.club))
        return Response(status=204)


class SharedReplay(_ReplayView):
    @extend_schema(
        summary="Replay a shared hand", parameters=[ReplayQuery], responses={200: REPLAY}
    )
    def get(self, request: Request, token: str) -> Response:
        """The frames as the link shows them, whoever asks."""
        link = open_link(token=token)
        return self.replay(link.hand, Caller(link=link))
