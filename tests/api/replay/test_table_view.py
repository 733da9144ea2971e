from tests.api.tables.tables import Table, answer
from tests.support.queries import recorded_queries


def view_of(table, api):
    return answer(api.get(f"{table.url}/view"))


def face_up(view):
    return [seat["seat"] for seat in view["replay"]["frames"][-1]["seats"] if seat["cards"]]


def test_before_the_first_deal_it_shows_who_sits_there(manager_api):
    view = view_of(Table(manager_api, [500, 300]), manager_api)

    assert (view["hand"], view["prompt"], view["may_deal"]) == (None, None, True)
    assert [seat["stack"] for seat in view["replay"]["frames"][0]["seats"]] == [500, 300]
    assert [chip["value"] for chip in view["chips"]] == [5, 10, 25, 100]


def test_a_player_sees_their_own_cards_and_a_manager_none(manager_api, outsider_api):
    table = Table(manager_api)
    table.deal(button=1)
    view = view_of(table, table.clients[2])

    assert (view["seat"], view["is_dealt_in"], face_up(view)) == (2, True, [2])
    assert view["prompt"]["choices"][0]["seat"] == 1
    assert face_up(view_of(table, manager_api)) == []
    assert outsider_api.get(f"{table.url}/view").status_code == 404


def test_a_seats_next_occupant_sees_nothing_of_the_last_ones_hand(manager_api):
    table = Table(manager_api)
    table.deal(button=1)
    table.fold_round()
    answer(manager_api.delete(f"{table.url}/seats/2"))
    table.sit(2, player="Newcomer")
    view = view_of(table, table.clients[2])

    assert (view["hand"], view["is_dealt_in"], face_up(view)) == (None, False, [])


def test_a_ruling_leaves_the_hand_in_play(manager_api):
    table = Table(manager_api, mode="recorded")
    table.deal(button=1)
    table.act("raise", 15, ruling=True)
    view = view_of(table, manager_api)

    assert view["replay"]["frames"][-1]["finding"]["code"] == "raise_too_small"
    assert view["prompt"]["choices"][0]["call"] == 10


def test_a_void_hand_asks_for_nothing(manager_api):
    table = Table(manager_api)
    table.deal()
    answer(manager_api.post(f"{table.hand_url}/void", {"reason": "Misdeal"}))
    view = view_of(table, manager_api)

    assert (view["prompt"], view["replay"]["frames"][-1]["kind"]) == (None, "void")


def test_a_full_table_costs_no_more_queries_than_two_seats(manager_api):
    def queries(seats):
        table = Table(manager_api, [500] * seats)
        table.deal()
        with recorded_queries() as made:
            view_of(table, manager_api)
        return len(made)

    assert queries(10) == queries(2)
