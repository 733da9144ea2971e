"""The services refuse a caller without the role, whichever view calls them."""

from uuid import UUID

import pytest

from club.common.caller import Caller
from club.common.errors import Forbidden
from club.tables.services import actions, corrections, deals, seats, tables, taps
from poker.table.scorekeeping import Tap
from tests.api.tables.tables import Table


def test_a_plain_member_cannot_run_a_table(club, member, scorekeeper_api):
    table = Table(scorekeeper_api, mode="recorded")
    at_hand = {"hand_id": UUID(table.deal(button=1)["id"])}
    at_table = {"table_id": UUID(table.id)}
    at_seat = at_table | {"seat": 1}

    for service, arguments in [
        (tables.create_table, {"club": club, "settings": {"name": "Mine", "mode": "dealt"}}),
        (tables.change_table, at_table | {"settings": {"name": "Mine"}}),
        (seats.sit_down, at_table | {"seat": 5, "player": "Someone else"}),
        (seats.renew_token, at_seat),
        (seats.change_seat, at_seat | {"choices": {"is_away": True}}),
        (seats.leave_seat, at_seat),
        (seats.rebuy, at_seat),
        (seats.recount, at_seat | {"stack": 0}),
        (deals.deal_hand, at_table | {"deal": deals.Deal()}),
        (taps.submit_taps, at_table | {"sender": "phone", "first": 0, "taps": [Tap("fold")]}),
        (actions.submit_action, at_hand | {"number": 1, "tap": Tap("fold", 1)}),
        (corrections.correct_hand, at_hand | {"reason": "Because"}),
        (corrections.void, at_hand | {"reason": "Because"}),
    ]:
        with pytest.raises(Forbidden):
            service(caller=Caller(user=member.user), **arguments)
