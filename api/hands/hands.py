from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, Serializer, paged
from api.hands.shapes import HandSerializer
from club.hands.models import Pick
from club.hands.presenting import hands_json
from club.hands.privacy import Viewer
from club.hands.selectors import get_hand
from club.hands.services.settling import pick_side
from club.members.models import Role
from club.members.selectors import get_club, require_member


class HandPickInput(Serializer):
    pick = serializers.ChoiceField(Pick.values, allow_null=True, help_text="Null takes it back.")


class ClubHands(ApiView):
    @paged(HandSerializer, summary="List or search a club's hands")
    def get(self, request: Request, slug: str) -> Response:
        """Newest first, each as the caller may see it."""
        viewer = Viewer.of(request)
        return self.page(
            get_club(request.user, slug).hands.all(),
            HandSerializer,
            ordering=("-started_at", "-id"),
            prepare=lambda hands: hands_json(hands, viewer),
        )


class OneHand(ApiView):
    @extend_schema(summary="Read a hand", responses=HandSerializer)
    def get(self, request: Request, hand_id: UUID) -> Response:
        """In play or finished, with the cards that the caller may see."""
        viewer = Viewer.of(request)
        return Response(hands_json([get_hand(viewer, hand_id)], viewer)[0])


class HandPick(ApiView):
    @extend_schema(
        summary="Pick a side in a mismatch", request=HandPickInput, responses=HandSerializer
    )
    def put(self, request: Request, hand_id: UUID) -> Response:
        """A manager lets the engine's payout or the source's stand. The hand then counts."""
        viewer = Viewer.of(request)
        hand = get_hand(viewer, hand_id)
        by = require_member(request.user, hand.club, Role.MANAGER)
        pick_side(hand=hand, pick=self.body(HandPickInput)["pick"] or "", by=by)
        return Response(hands_json([hand], viewer)[0])
