from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.tables.serializers import inputs, outputs
from club.tables.payloads import entry_json, seat_json
from club.tables.services import seats


def _with_token(seating: seats.Seating) -> Response:
    return Response(seat_json(seating.sitting) | {"token": seating.token}, 201)


class Seats(ApiView):
    @extend_schema(
        summary="Take a seat",
        request=inputs.SeatInput,
        responses={201: outputs.SeatTokenSerializer},
    )
    def post(self, request: Request, table_id: UUID) -> Response:
        """Sit down, or as a scorekeeper seat a player. A new name creates one."""
        body = self.body(inputs.SeatInput)
        return _with_token(seats.sit_down(caller=self.caller, table_id=table_id, **body))


class OneSeat(ApiView):
    @extend_schema(
        summary="Sit out or return",
        request=inputs.SeatChangeInput,
        responses=outputs.SittingSerializer,
    )
    def patch(self, request: Request, table_id: UUID, seat: int) -> Response:
        """Sit out, return, or choose how to post."""
        choices = self.body(inputs.SeatChangeInput)
        sitting = seats.change_seat(
            caller=self.caller, table_id=table_id, seat=seat, choices=choices
        )
        return Response(seat_json(sitting))

    @extend_schema(summary="Leave a seat", responses={200: outputs.SittingSerializer})
    def delete(self, request: Request, table_id: UUID, seat: int) -> Response:
        """Leave and cash out. A player in the hand in play leaves when it is over."""
        return Response(
            seat_json(seats.leave_seat(caller=self.caller, table_id=table_id, seat=seat))
        )


class SeatToken(ApiView):
    @extend_schema(
        summary="Replace a seat's token", request=None, responses={201: outputs.SeatTokenSerializer}
    )
    def post(self, request: Request, table_id: UUID, seat: int) -> Response:
        """A new token in place of the old one, for whoever was given that."""
        return _with_token(seats.renew_token(caller=self.caller, table_id=table_id, seat=seat))


class Rebuys(ApiView):
    @extend_schema(
        summary="Buy more chips",
        request=inputs.RebuyInput,
        responses={201: outputs.LedgerEntrySerializer},
    )
    def post(self, request: Request, table_id: UUID, seat: int) -> Response:
        """Add chips. Those bought during a hand play from the next one."""
        body = self.body(inputs.RebuyInput)
        entry = seats.rebuy(caller=self.caller, table_id=table_id, seat=seat, **body)
        return Response(entry_json(entry), 201)


class Recounts(ApiView):
    @extend_schema(
        summary="Recount a stack",
        request=inputs.RecountInput,
        responses={201: outputs.LedgerEntrySerializer},
    )
    def post(self, request: Request, table_id: UUID, seat: int) -> Response:
        """At a recorded table, set a stack to what really lies there."""
        body = self.body(inputs.RecountInput)
        entry = seats.recount(caller=self.caller, table_id=table_id, seat=seat, **body)
        return Response(entry_json(entry), 201)
