"""The route from which a live table's page draws itself."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView
from api.guests.serializers import SeatRequestSerializer
from api.leagues.serializers.entries import EntryStandingSerializer
from api.replay.serializers import ChipKeySerializer, TableViewSerializer
from club.common.caller import Caller
from club.guests.selectors import requests_for
from club.hands.models import HandStatus
from club.hands.selectors.replays import replay_for
from club.leagues.selectors.entries import dealt_event_of, standing_of
from club.leagues.selectors.tables import final_place
from club.tables.access import get_table, may_deal, may_run_tables, own_sitting
from club.tables.games import game_note, game_of
from club.tables.models import LiveHand, Sitting, Table
from club.tables.options import options_of
from club.tables.payloads import game_json, table_json
from club.tables.selectors import note_time_outs, sittings
from poker.engine.amounts import to_number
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
                "game": game_json(game_of(live) if live else table.next_game),
                "games_ahead": [game_json(game) for game in table.games],
                "game_note": game_note(table),
                "replay": replay,
                "prompt": asked,
                **_own_options(caller, table, own, live),
                **_tournament(caller, table, own),
                **_hosting(caller, table),
            }
        )


def _own_options(
    caller: Caller, table: Table, own: Sitting | None, live: LiveHand | None
) -> dict[str, Any]:
    options = options_of(caller, table, own, live)._asdict()
    amounts = ("to_call", "rebuy", "result")
    return options | {
        name: to_number(options[name]) for name in amounts if options[name] is not None
    }


def _tournament(caller: Caller, table: Table, own: Sitting | None) -> dict[str, Any]:
    event = dealt_event_of(table)
    standing = standing_of(caller, event) if event else None
    place = standing.seat.place_so_far if standing else None
    if own and table.is_tournament and not event:
        place = final_place(table, own)
    return {"place": place, "tournament": standing and EntryStandingSerializer(standing).data}


def _hosting(caller: Caller, table: Table) -> dict[str, Any]:
    may_host = table.is_dealt and may_run_tables(caller, table.club_id)
    waiting = requests_for(caller, table) if may_host else []
    return {"may_host": may_host, "requests": SeatRequestSerializer(waiting, many=True).data}
