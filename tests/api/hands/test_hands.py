import pytest

from club.hands.models import Hand
from tests.club.hands.histories import showdown, steal, steals
from tests.club.hands.store import nets, upload
from tests.support.cast import api_as
from tests.support.queries import recorded_queries

LIST = "/api/v1/clubs/riverside/hands"


def only_hand(member, text):
    upload(member, text)
    return f"/api/v1/hands/{Hand.objects.get().public_id}"


def cards(response):
    return [seat["cards"] for seat in response.json()["seats"]]


def test_a_hand_has_the_fixed_fields(manager, manager_api):
    hand = manager_api.get(only_hand(manager, showdown(1))).json()

    assert (hand["status"], hand["audit"], hand["to_act"], hand["legal"]) == (
        "settled",
        "ok",
        None,
        [],
    )
    assert (hand["board"], hand["pot"]) == (["2c", "7d", "9h", "Jc", "3d"], 25)
    seats = [
        [each[key] for key in ("seat", "player", "stack", "cards", "net")] for each in hand["seats"]
    ]
    assert seats == [
        [1, "Ann", 515, ["As", "Ah"], 15],
        [2, "Bob", 495, None, -5],
        [3, "Cy", 490, ["Ks", "Kh"], -10],
    ]


def test_the_list_is_newest_first_and_pages_by_cursor(manager, member_api):
    upload(manager, steal(2) + steal(3) + steal(1))

    first = member_api.get(f"{LIST}?limit=2").json()
    second = member_api.get(first["next"]).json()

    assert [hand["number"] for hand in first["results"] + second["results"]] == ["3", "2", "1"]
    assert second["next"] is None


def test_the_list_takes_a_search(manager, member_api):
    upload(manager, steal(1) + showdown(2))

    assert [
        hand["number"] for hand in member_api.get(f"{LIST}?showdown=true").json()["results"]
    ] == ["2"]
    assert member_api.get(f"{LIST}?min_pot=much").json()["field"] == "min_pot"


@pytest.mark.parametrize("path", ["hands", "nights", "imports", "hands/export"])
def test_more_hands_take_no_more_queries(manager, manager_api, path):
    counts = []
    for day in (1, 2, 3):
        upload(manager, steals(day * 2, first=day * 10, day=day))
        with recorded_queries() as queries:
            assert manager_api.get(f"/api/v1/clubs/riverside/{path}").status_code == 200
        counts.append(len(queries))

    assert counts[1] == counts[2]


def test_unshown_cards_are_for_the_uploader_alone(manager, member, club):
    path = only_hand(member, steal(1))
    club.is_public = True
    club.save()

    assert cards(api_as(member).get(path)) == [["As", "Ah"], None, None]
    for other in (api_as(manager), api_as()):
        assert cards(other.get(path)) == [None, None, None]
        assert other.get(LIST).json()["results"][0]["seats"][0]["cards"] is None


def test_outsiders_find_nothing(manager, outsider_api, anonymous_api):
    hand = only_hand(manager, steal(1))
    night = f"/api/v1/nights/{Hand.objects.get().night_id}"
    exports = [f"{each}/export{end}" for each in (LIST, hand, night) for end in ("", "/omissions")]

    for path in (LIST, hand, night, "/api/v1/clubs/riverside/nights", *exports):
        assert (outsider_api.get(path).status_code, anonymous_api.get(path).status_code) == (
            404,
            404,
        )
    assert outsider_api.put(f"{hand}/pick", {"pick": "engine"}).status_code == 404
    assert outsider_api.put(f"{hand}/cards", {"seat": 1, "cards": []}).status_code == 404


def test_a_mismatch_counts_as_the_manager_picks(manager, manager_api, member_api, club):
    path = only_hand(manager, showdown(1, paid="Cy")) + "/pick"
    assert member_api.put(path, {"pick": "engine"}).status_code == 403

    for pick, ann in [("engine", 15), ("source", -10)]:
        hand = manager_api.put(path, {"pick": pick}).json()
        assert (hand["audit"], hand["pick"], hand["seats"][0]["net"]) == ("mismatch", pick, ann)
        assert nets(club)["Ann"] == ann

    assert manager_api.put(path, {"pick": None}).json()["pick"] is None
    assert nets(club) == {}


def test_only_a_mismatch_has_sides(manager, manager_api):
    answer = manager_api.put(only_hand(manager, steal(1)) + "/pick", {"pick": "source"})

    assert (answer.status_code, answer.json()["code"]) == (409, "not_a_mismatch")


def test_cards_noted_afterwards_are_ones_own(manager, manager_api, member_api):
    path = only_hand(manager, steal(1))

    # The ace is in the uploader's hand, and a refusal would say so.
    noted = member_api.put(f"{path}/cards", {"seat": 2, "cards": ["As", "2d"]})

    assert cards(noted) == [None, ["As", "2d"], None]
    assert cards(manager_api.get(path)) == [["As", "Ah"], None, None]
    assert cards(member_api.put(f"{path}/cards", {"seat": 2, "cards": []})) == [None] * 3


@pytest.mark.parametrize(
    ("seat", "held", "status", "code"),
    [
        (2, ["2c", "5d"], 422, "card_repeated"),
        (2, ["Ks", "5d"], 422, "card_repeated"),
        (1, ["5s", "5d"], 422, "card_repeated"),
        (2, ["5d", "5d"], 422, "wrong_cards"),
        (9, ["5s", "5d"], 422, "not_in_hand"),
        (2, ["5x"], 400, "invalid"),
    ],
)
def test_noted_cards_must_fit_what_one_sees(manager, member_api, seat, held, status, code):
    path = only_hand(manager, showdown(1))

    answer = member_api.put(f"{path}/cards", {"seat": seat, "cards": held})

    assert (answer.status_code, answer.json()["code"]) == (status, code)
