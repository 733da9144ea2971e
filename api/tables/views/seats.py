"""The routes that take, change and leave a seat, and buy its chips."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.tables.serializers.seats import (
    LedgerEntrySerializer,
    RebuyInput,
    RecountInput,
    SeatChangeInput,
    SeatInput,
    SeatTokenSerializer,
    SittingResultSerializer,
    SittingSerializer,
)
from club.tables.access import sitting_of_token
from club.tables.payloads import SeatTokenJson, entry_json, result_json, seat_json
from club.tables.services import seats


def _with_token(seating: seats.Seating) -> Response:
    answer: SeatTokenJson = {**seat_json(seating.sitting), "token": seating.token}
    return Response(answer, 201)


class SeatsView(ApiView):
    @extend_schema(
        summary="Take a seat",
        request=SeatInput,
        responses={201: SeatTokenSerializer},
    )
    def post(self, request: Request, table_id: UUID) -> Response:
        """Sit down, or as a scorekeeper seat a player. A new name creates one."""
        body = self.body(SeatInput)
        return _with_token(seats.sit_down(caller=self.caller, table_id=table_id, **body))


class SeatView(ApiView):
    @extend_schema(
        summary="Sit out or return",
        request=SeatChangeInput,
        responses=SittingSerializer,
    )
    def patch(self, request: Request, table_id: UUID, seat: int) -> Response:
        """Sit out, return, or choose how to post."""
        choices = self.body(SeatChangeInput)
        sitting = seats.change_seat(
            caller=self.caller, table_id=table_id, seat=seat, choices=choices
        )
        return Response(seat_json(sitting))

    @extend_schema(summary="Leave a seat", responses={200: SittingSerializer})
    def delete(self, request: Request, table_id: UUID, seat: int) -> Response:
        """Leave and cash out. A player in the hand in play leaves when it is over."""
        return Response(
            seat_json(seats.leave_seat(caller=self.caller, table_id=table_id, seat=seat))
        )


class SeatTokenView(ApiView):
    @extend_schema(
        summary="Replace a seat's token", request=None, responses={201: SeatTokenSerializer}
    )
    def post(self, request: Request, table_id: UUID, seat: int) -> Response:
        """A new token in place of the old one, for whoever was given that.

        Once that member is no longer a scorekeeper, a manager may ask for one.
        """
        return _with_token(seats.renew_token(caller=self.caller, table_id=table_id, seat=seat))


class RebuysView(ApiView):
    @extend_schema(
        summary="Buy more chips",
        request=RebuyInput,
        responses={201: LedgerEntrySerializer},
    )
    def post(self, request: Request, table_id: UUID, seat: int) -> Response:
        """Add chips. Those bought during a hand play from the next one."""
        body = self.body(RebuyInput)
        entry = seats.rebuy(caller=self.caller, table_id=table_id, seat=seat, **body)
        return Response(entry_json(entry), 201)


class RecountsView(ApiView):
    @extend_schema(
        summary="Recount a stack",
        request=RecountInput,
        responses={201: LedgerEntrySerializer},
    )
    def post(self, request: Request, table_id: UUID, seat: int) -> Response:
        """At a recorded table, set a stack to what really lies there."""
        body = self.body(RecountInput)
        entry = seats.recount(caller=self.caller, table_id=table_id, seat=seat, **body)
        return Response(entry_json(entry), 201)


class SeatFoldView(ApiView):
    @extend_schema(summary="Fold for a player", request=None, responses=SittingSerializer)
    def post(self, request: Request, table_id: UUID, seat: int) -> Response:
        """As a scorekeeper at a dealt table, fold this seat's hand now or when its turn comes."""
        return Response(seat_json(seats.fold_for(caller=self.caller, table_id=table_id, seat=seat)))


class OwnSeatView(ApiView):
    @extend_schema(summary="Read your token's seat", responses=SittingResultSerializer)
    def get(self, request: Request) -> Response:
        """The token's latest sitting, with its result. It answers after the player has left too."""
        return Response(result_json(sitting_of_token(self.caller)))
