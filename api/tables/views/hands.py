"""The routes that deal, play, correct and void a table's hands."""

from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, each, paged, validated
from api.hands.serializers.hands import HandSerializer
from api.tables.serializers.hands import (
    ActionInput,
    DealInput,
    DeckSerializer,
    HandCorrectionInput,
    LogRowSerializer,
    ReasonInput,
    ShowInput,
    TappedSerializer,
    TapsInput,
    deal_of,
    tap_of,
)
from club.hands.privacy import seen_by
from club.tables import selectors
from club.tables.access import may_read_authors
from club.tables.payloads import TappedJson, deck_json, log_json
from club.tables.services import corrections
from club.tables.services.actions import show_cards, submit_action
from club.tables.services.deals import deal_hand
from club.tables.services.taps import submit_taps
from poker.engine.actions import DEAL

# Validating changes nothing in a serializer, and building one would take a tenth of a request.
_ACTION = ActionInput()


class DealsView(ApiView):
    @extend_schema(summary="Deal the next hand", request=DealInput, responses={201: HandSerializer})
    def post(self, request: Request, table_id: UUID) -> Response:
        """Deal the next hand, with its blinds and antes posted."""
        body, caller = self.body(DealInput), self.caller
        taps = [tap_of(each) for each in body.get("actions", ())]
        hand = deal_hand(caller=caller, table_id=table_id, deal=deal_of(body), taps=taps)
        return Response(hand, 201)


class ActionsView(ApiView):
    @paged(LogRowSerializer, summary="List a hand's log")
    def get(self, request: Request, hand_id: UUID) -> Response:
        """The hand's whole log, with what was undone or corrected, and who sent each row."""
        live = selectors.get_live_hand(self.caller, hand_id)
        with_authors = may_read_authors(self.caller, live.table)
        return self.page(
            live.rows.select_related("member__user"),
            ordering=["number"],
            prepare=each(partial(log_json, with_authors=with_authors)),
        )

    @extend_schema(
        summary="Act in a hand",
        request=ActionInput,
        responses={200: HandSerializer, 201: HandSerializer},
    )
    def post(self, request: Request, hand_id: UUID) -> Response:
        """Act. A repeat answers 200 and changes nothing; a stale or taken `number` is a 409."""
        body = validated(_ACTION, request.data)
        hand, is_repeat = submit_action(
            caller=self.caller, hand_id=hand_id, number=body["number"], tap=tap_of(body)
        )
        return Response(hand, 200 if is_repeat else 201)


class TapsView(ApiView):
    @extend_schema(
        summary="Send a scorekeeper's taps",
        request=TapsInput,
        responses=TappedSerializer,
    )
    def post(self, request: Request, table_id: UUID) -> Response:
        """A scorekeeper's queue of taps: all or none are applied, and none twice.

        A refusal has `tap`, the index of the one at fault.
        """
        body, caller = self.body(TapsInput), self.caller
        body["taps"] = [
            deal_of(each) if each["type"] == DEAL else tap_of(each) for each in body["taps"]
        ]
        following, play = submit_taps(caller=caller, table_id=table_id, **body)
        answer: TappedJson = {"next": following, "hand": play.as_json(caller) if play else None}
        return Response(answer)


class DeckView(ApiView):
    @extend_schema(summary="Read a hand's deck commitments", responses=DeckSerializer)
    def get(self, request: Request, hand_id: UUID) -> Response:
        """The hashes fixed at the deal, and the salt of each card that the caller may see."""
        live = selectors.get_live_hand(self.caller, hand_id)
        return Response(deck_json(live, seen_by(live.hand, self.caller)))


class CorrectionsView(ApiView):
    @extend_schema(
        summary="Correct a hand",
        request=HandCorrectionInput,
        responses={201: HandSerializer},
    )
    def post(self, request: Request, hand_id: UUID) -> Response:
        """Correct a finished hand of a recorded table. What is not given stays as it was."""
        body = self.body(HandCorrectionInput)
        if "actions" in body:
            body["taps"] = [tap_of(each) for each in body.pop("actions")]
        body["stacks"] = {each["seat"]: each["stack"] for each in body.get("stacks", ())}
        play = corrections.correct_hand(caller=self.caller, hand_id=hand_id, **body)
        return Response(play.as_json(self.caller), 201)


class VoidView(ApiView):
    @extend_schema(summary="Void a hand", request=ReasonInput, responses=HandSerializer)
    def post(self, request: Request, hand_id: UUID) -> Response:
        """Void a hand, which returns its chips. At a dealt table, for managers only."""
        play = corrections.void(caller=self.caller, hand_id=hand_id, **self.body(ReasonInput))
        return Response(play.as_json(self.caller))


class ShowCardsView(ApiView):
    @extend_schema(
        summary="Show your cards after the hand", request=ShowInput, responses=HandSerializer
    )
    def post(self, request: Request, hand_id: UUID) -> Response:
        """Turn up some or all of the caller's cards after a dealt hand, until the next is dealt."""
        return Response(show_cards(caller=self.caller, hand_id=hand_id, **self.body(ShowInput)))
