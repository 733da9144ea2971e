import io
import json

import pytest

from api.hands.views import exports
from club.hands.models import Hand
from club.hands.selectors import exports as exporting
from poker import formats
from poker.audit.settling import audit
from tests.club.hands.histories import showdown, steal, steals
from tests.club.hands.store import upload
from tests.poker.formats.pokernow import logs

ALL = "/api/v1/clubs/riverside/hands/export"
OTHER_GAME = logs.log(*logs.hand(*logs.STEAL, game="(Pot Limit Courchevel)"))


def read(response):
    assert response.status_code == 200
    return list(formats.read(io.BytesIO(response.getvalue())))


def nets_of(hand):
    nets = audit(hand).payout.nets
    return {seat.name: nets[seat.number] // 100 for seat in hand.seats}


@pytest.mark.parametrize(("to", "ending"), [("phh", "phh"), ("ohh", "ohh"), ("pokerstars", "txt")])
def test_a_hand_is_exported_as_the_viewer_may_see_it(manager, manager_api, member_api, to, ending):
    upload(manager, steal(1))
    path = f"/api/v1/hands/{Hand.objects.get().public_id}/export?as={to}"

    answer = manager_api.get(path)

    (own,), (public,) = read(answer), read(member_api.get(path))
    assert nets_of(own) == nets_of(public) == {"Ann": 15, "Bob": -5, "Cy": -10}
    assert (len(own.hole_cards()), public.hole_cards()) == (1, {})
    assert answer["Content-Disposition"].endswith(f'.{ending}"')
    assert answer[exports.OMISSIONS_HEADER] == "[]"


def test_a_night_or_a_search_is_exported_oldest_first(manager, member_api):
    upload(manager, showdown(2) + steal(1) + showdown(3, day=9))
    night = Hand.objects.get(number="1").night_id

    for path, numbers in [
        (f"/api/v1/nights/{night}/export", ["1", "2"]),
        (f"{ALL}?showdown=true", ["2", "3"]),
    ]:
        answer = member_api.get(path)
        assert [hand.source.hand_id for hand in read(answer)] == numbers
        assert answer["Content-Disposition"].endswith('.phhs"')


def test_a_long_export_is_streamed(manager, member_api, monkeypatch):
    monkeypatch.setattr(exports, "_UNSTREAMED", 2)
    monkeypatch.setattr(exporting, "_BATCH", 3)
    upload(manager, steals(8))

    answer = member_api.get(f"{ALL}?as=pokerstars")

    assert answer.streaming
    assert [hand.source.hand_id for hand in read(answer)] == list("12345678")
    assert answer["Link"] == f'<{ALL}/omissions?as=pokerstars>; rel="describedby"'


def test_what_a_format_cannot_express_is_reported(manager, member_api):
    upload(manager, steal(1), OTHER_GAME)

    answer = member_api.get(f"{ALL}?as=phh")
    (omission,) = member_api.get(f"{ALL}/omissions?as=phh").json()["results"]

    assert len(read(answer)) == 1
    assert "Courchevel" in omission["message"]
    assert json.loads(answer[exports.OMISSIONS_HEADER]) == [omission["message"]]
    assert (omission["whole_hand"], omission["examples"]) == (True, ["hand00000001"])


def test_an_export_that_would_hold_nothing_says_why(manager, member_api):
    upload(manager, OTHER_GAME)

    answer = member_api.get(f"/api/v1/hands/{Hand.objects.get().public_id}/export")

    assert (answer.status_code, answer.json()["code"]) == (422, "inexpressible")


def test_an_unknown_format_is_refused(member_api):
    assert member_api.get(f"{ALL}?as=xml").json()["field"] == "as"


@pytest.mark.parametrize("to", formats.WRITERS)
def test_a_mismatch_is_exported_as_picked(manager, manager_api, to):
    upload(manager, showdown(1, paid="Cy"))
    path = f"/api/v1/hands/{Hand.objects.get().public_id}"

    manager_api.put(f"{path}/pick", {"pick": "engine"})

    (hand,) = read(manager_api.get(f"{path}/export?as={to}"))
    assert (audit(hand).status, nets_of(hand)["Ann"]) == ("ok", 15)
