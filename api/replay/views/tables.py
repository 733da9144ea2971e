"""The route from which a live table's page draws itself."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.replay.serializers import ChipKeySerializer, TableViewSerializer
from club.hands.models import HandStatus
from club.hands.selectors.replays import replay_for
from club.tables.access import get_table, may_deal, own_sitting
from club.tables.payloads import table_json
from club.tables.selectors import note_time_outs, sittings
from poker.engine.player import Seat
from poker.frames import before_the_deal, prompt
from poker.frames.chips import chips_for_stakes


class DrawnTableView(ApiView):
    @extend_schema(summary="Read a table as its pages draw it", responses=TableViewSerializer)
    def get(self, request: Request, table_id: UUID) -> Response:
        """The latest hand's frames as the caller may see them, and what it is waiting for."""
        caller = self.caller
        table = get_table(caller, table_id)
        seated, own, live = sittings(table), own_sitting(caller, table), table.current
        if live and own and caller.sitting_id and not live.began_during(own):
            live = None
        asked = None
        if live is None:
            seats = [Seat(each.seat, str(each), each.stack) for each in seated]
            replay = before_the_deal(table.rules, seats)
        else:
            live.hand.club = table.club
            replay = replay_for(live.hand, caller)
            if table.clock:
                note_time_outs(live.hand, replay)
            if live.hand.status == HandStatus.PLAYING:
                asked = prompt(live.hand.public_record())
        values = chips_for_stakes(table.club.chip_values, table.big_blind)
        chips = [{"colour": colour, "value": value} for colour, value in reversed(values.items())]
        return Response(
            {
                "table": table_json(table, seated),
                "hand": live and live.hand.public_id,
                "next_number": live and live.hand.next_number,
                "seat": own and own.seat,
                "is_dealt_in": bool(live and own and live.seat_of(own.pk)),
                "may_deal": may_deal(caller, table),
                "chips": ChipKeySerializer(chips, many=True).data,
                "replay": replay,
                "prompt": asked,
            }
        )
