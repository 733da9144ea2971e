import pytest

from tests.api.tables.tables import Table, answer, by_seat, posts, refusal
from tests.support.queries import recorded_queries

TABLES = "/api/v1/clubs/riverside/tables"


def create(api, **settings):
    return api.post(TABLES, {"name": "Kitchen", "mode": "dealt", **settings})


def test_the_default_is_the_booklets_game(manager_api):
    table = answer(create(manager_api), 201)

    expected = {"small_blind": 5, "big_blind": 10, "stack": 625, "chip": 5, "size": 10}
    expected |= {"currency": "poker dollars", "betting": "no-limit", "kind": "cash"}
    assert table.items() >= (expected | {"showdown": "automatic"}).items()
    assert create(manager_api).status_code == 201  # names may repeat


@pytest.mark.parametrize(
    ("given", "stakes"),
    [
        ({"small_blind": 25}, (25, 50, 5)),
        ({"big_blind": 50}, (25, 50, 5)),
        ({"small_blind": 1, "big_blind": 2}, (1, 2, 1)),
        ({"small_blind": "0.05", "stack": 10}, (0.05, 0.1, 0.05)),
    ],
)
def test_stakes_that_are_left_out_fit_those_given(manager_api, given, stakes):
    table = answer(create(manager_api, **given), 201)

    assert (table["small_blind"], table["big_blind"], table["chip"]) == stakes


@pytest.mark.parametrize(
    ("settings", "status", "field"),
    [
        ({"mode": "online"}, 400, "mode"),
        ({"name": " "}, 400, "name"),
        ({"size": 11}, 400, "size"),
        ({"big_blind": 0}, 400, "big_blind"),
        ({"small_blind": -5}, 400, "small_blind"),
        ({"small_blind": 10**12}, 400, "big_blind"),
        ({"small_blind": 20, "big_blind": 10}, 422, "small_blind"),
        ({"chip": 5, "ante": 1}, 422, "ante"),
        ({"kind": "tournament", "straddle": True}, 422, "straddle"),
        ({"mode": "recorded", "clock": 30}, 422, "clock"),
        ({"estimated": True}, 422, "estimated"),
        ({"night": "00000000-0000-4000-8000-000000000000"}, 422, "night"),
    ],
)
def test_a_bad_setting_is_refused_by_name(manager_api, settings, status, field):
    assert answer(create(manager_api, **settings), status)["field"] == field
    assert answer(manager_api.get(TABLES))["results"] == []


def test_new_stakes_apply_from_the_next_hand(table):
    table.change(small_blind=10, big_blind=20, ante=5, betting="pot-limit")

    assert table.act("raise", 20)["big_blind"] == 10
    table.fold_round()
    hand = table.deal()
    assert posts(hand)[-2:] == [("small_blind", 3, 10), ("big_blind", 1, 20)]
    assert (hand["pot"], hand["legal"][2]) == (45, {"type": "raise", "min": 40, "max": 85})


def test_a_fixed_limit_table_offers_one_amount_up_to_its_cap(manager_api):  # R6, R7
    table = Table(manager_api, betting="fixed-limit", max_raises=2)

    assert table.deal(button=1)["legal"][2] == {"type": "raise", "min": 20, "max": 20}
    assert [each["type"] for each in table.play("raise 20, raise 30")["legal"]] == ["fold", "call"]


def test_a_house_rule_reaches_the_engine(manager_api):  # R15
    table = Table(manager_api, [100, 500], house_rules=["raise_unanswered"])
    table.deal(button=1)

    assert table.play("raise 100, raise 500")["status"] == "complete"


def test_a_big_blind_ante_a_straddle_and_a_bomb_pot(manager_api):  # R13, R14, R30
    table = Table(manager_api, [500] * 4, big_blind_ante=10, straddle=True)
    table.change_seat(4, straddles=True)

    hand = table.deal(button=1)
    assert {("table_ante", 3, 10), ("straddle", 4, 20)} < {*posts(hand)}
    table.fold_round()
    hand = table.deal(bomb_pot=25)
    assert (hand["button"], hand["pot"], len(hand["board"])) == (1, 100, 3)


def test_what_the_seats_rest_on_cannot_change_under_them(table):
    for settings, status in (({"mode": "recorded"}, 409), ({"size": 2}, 409), ({"chip": 10}, 422)):
        assert table.api.patch(table.url, settings).status_code == status


def test_closing_cashes_everyone_out_once_the_hand_is_over(table):
    assert refusal(table.api.patch(table.url, {"is_closed": True})) == (409, "hand_in_play")
    assert len(table.seats) == 3
    table.fold_round()

    assert table.change(is_closed=True)["seats"] == []
    assert table.ledger[3:] == [(1, "cash_out", -625), (2, "cash_out", -620), (3, "cash_out", -630)]
    assert refusal(table.api.post(f"{table.url}/hands", {})) == (409, "table_closed")
    assert by_seat(table.read(table.clients[1]), "cards")[1]  # its hands stay the token's


def test_tables_are_for_scorekeepers_to_run(table, member_api, outsider_api, anonymous_api):
    callers = [member_api, table.clients[1], outsider_api, anonymous_api]

    assert [create(api).status_code for api in callers] == [403, 404, 404, 401]
    assert [api.patch(table.url, {"ante": 5}).status_code for api in callers] == [
        403,
        403,
        404,
        401,
    ]


def test_the_list_takes_the_same_queries_for_any_number_of_tables(table):
    def queries():
        with recorded_queries() as made:
            return len(answer(table.api.get(TABLES))["results"]), len(made)

    _, few = queries()
    for _ in range(3):
        Table(table.api).deal()
    assert queries() == (4, few)
