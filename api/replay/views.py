from uuid import UUID

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, Serializer
from club.hands.privacy import Viewer
from club.hands.replaying import replay_for
from club.hands.selectors import get_hand
from poker.frames import Replay


class ReplayQuery(Serializer):
    seat = serializers.IntegerField(
        required=False,
        min_value=1,
        help_text="Watch from this seat, with its cards face up if the caller may see them.",
    )
    cards = serializers.ChoiceField(
        ["all"], required=False, help_text="Turn up every card that the caller may see at once."
    )


class ReplayView(ApiView):
    @extend_schema(parameters=[ReplayQuery], responses={200: resolve_type_hint(Replay)})
    def get(self, request: Request, hand_id: UUID) -> Response:
        """The table after each step of a hand, finished or in play.

        Step 0 is the deal. The caller's own cards are face up; others turn over when shown.
        """
        query = self.query(ReplayQuery)
        viewer = Viewer.of(request)
        hand = get_hand(viewer, hand_id)
        return Response(
            replay_for(hand, viewer, seat=query.get("seat"), all_cards="cards" in query)
        )
