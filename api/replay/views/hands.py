"""A hand's frames, and the links that open them without a login."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.replay.serializers import REPLAY, ReplayQuery, ShareInput, ShareLinkSerializer
from club.common.caller import Caller
from club.hands import access
from club.hands.models import Hand
from club.hands.selectors.lookups import get_hand
from club.hands.selectors.replays import replay_for
from club.hands.selectors.sharing import get_link, holder_of, own_links
from club.hands.services.sharing import revoke_link, share_hand
from club.tables.selectors import note_time_outs


class _ReplayView(ApiView):
    def replay(self, hand: Hand, caller: Caller) -> Response:
        query = self.query(ReplayQuery)
        seat, all_cards = query.get("seat"), "cards" in query
        replay = replay_for(hand, caller, seat=seat, all_cards=all_cards)
        note_time_outs(hand, replay)
        return Response(replay)


class HandReplayView(_ReplayView):
    @extend_schema(summary="Replay a hand", parameters=[ReplayQuery], responses={200: REPLAY})
    def get(self, request: Request, hand_id: UUID) -> Response:
        """The table after each step of a hand, finished or in play.

        Step 0 is the deal. The caller's own cards are face up; others turn over when shown.
        """
        return self.replay(get_hand(self.caller, hand_id), self.caller)


class HandLinksView(ApiView):
    @paged(ShareLinkSerializer, summary="List your links to a hand")
    def get(self, request: Request, hand_id: UUID) -> Response:
        links = own_links(self.caller, get_hand(self.caller, hand_id))
        return self.page(links, ShareLinkSerializer, ordering=["-made_at", "pk"])

    @extend_schema(summary="Share a hand", request=ShareInput, responses={201: ShareLinkSerializer})
    def post(self, request: Request, hand_id: UUID) -> Response:
        """Make a link that opens a finished hand without a login, until it is revoked."""
        hand = access.hand_to_share(self.caller, hand_id)
        link = share_hand(caller=self.caller, hand=hand, **self.body(ShareInput))
        return Response(ShareLinkSerializer(link, context={"request": request}).data, 201)


class SharedLinkView(ApiView):
    @extend_schema(summary="Revoke a link to a hand", responses={204: None})
    def delete(self, request: Request, token: str) -> Response:
        """For whoever made the link, and for a manager."""
        revoke_link(caller=self.caller, link=get_link(token))
        return Response(status=204)


class SharedReplayView(_ReplayView):
    @extend_schema(
        summary="Replay a shared hand", parameters=[ReplayQuery], responses={200: REPLAY}
    )
    def get(self, request: Request, token: str) -> Response:
        """The frames as the link shows them, whoever asks."""
        link = get_link(token)
        return self.replay(link.hand, holder_of(link))
