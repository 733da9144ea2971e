"""Sitting down and leaving, and where the button and the blinds go between hands."""

import pytest

from club.common.caller import Caller
from club.members.models import Player
from club.members.services.clubs import remove_member
from poker.cards.deck import parse_cards
from tests.api.tables.tables import Table, answer, by_seat, posts, refusal
from tests.support.cast import api_as


def next_hand(table):
    table.fold_round()
    return table.deal()


def test_a_name_is_one_player_at_any_number_of_tables(manager_api):
    first, second = Table(manager_api), Table(manager_api)

    assert first.seats[1]["player_id"] == second.seats[1]["player_id"]
    assert Player.objects.filter(name="Ann").count() == 1


def test_a_seat_that_cannot_be_had_says_why(manager_api):
    table = Table(manager_api, size=6)

    def sit(**body):
        return refusal(manager_api.post(f"{table.url}/seats", {"seat": 4, "player": "Zed", **body}))

    assert sit(seat=1) == (409, "seat_taken")
    assert sit(player="ann") == (409, "already_seated")
    assert sit(seat=7) == (422, "no_such_seat")
    assert sit(stack=0) == (400, "invalid")
    assert sit(stack=102) == (422, "not_whole_chips")
    assert not Player.objects.filter(name="Zed").exists()


def test_a_member_who_sits_down_personally_has_the_only_token(manager_api, member, member_api):
    table = Table(manager_api, [None])
    assert member_api.post(f"{table.url}/seats", {"seat": 2, "player": "Zed"}).status_code == 403
    token = answer(member_api.post(f"{table.url}/seats", {"seat": 2}), 201)["token"]
    table.hand = answer(member_api.post(f"{table.url}/hands", {"button": 2}), 201)
    table.hand_url = f"/api/v1/hands/{table.hand['id']}"

    assert by_seat(table.hand, "cards")[2] == by_seat(table.read(api_as(token)), "cards")[2]
    assert manager_api.post(f"{table.url}/seats/2/token").status_code == 403
    assert table.send("call", api=manager_api).status_code == 403
    assert table.send("call", api=member_api).status_code == 201
    remove_member(Caller(user=member.user), member=member)
    assert api_as(token).get(table.hand_url).status_code == 401


def test_a_new_token_replaces_the_old(table):
    token = answer(table.api.post(f"{table.url}/seats/1/token"), 201)["token"]

    assert table.send("call").status_code == 401
    assert table.send("call", api=api_as(token)).status_code == 201


def test_a_token_does_nothing_for_the_table_or_another_seat(table):
    ann = table.clients[1]
    table.fold_round()

    assert ann.post(f"{table.url}/hands", {}).status_code == 403
    assert ann.post(f"{table.url}/seats", {"seat": 5, "player": "Zed"}).status_code == 403
    assert ann.delete(f"{table.url}/seats/2").status_code == 403
    assert ann.post(f"{table.url}/seats/2/rebuys", {}).status_code == 403
    assert ann.post(f"{table.hand_url}/void", {"reason": "Lost"}).status_code == 403
    assert [entry["seat"] for entry in answer(ann.get(f"{table.url}/ledger"))["results"]] == [1]
    table.change(tokens_deal=True)
    assert ann.post(f"{table.url}/hands", {"bomb_pot": 100}).status_code == 403
    assert ann.post(f"{table.url}/hands", {}).status_code == 201


def test_a_token_never_reads_a_later_occupants_hands(table):
    ann, first = table.clients[1], table.hand_url
    table.fold_round()
    answer(ann.delete(f"{table.url}/seats/1"))
    table.sit(1, player="Zed")
    table.deal()

    assert [ann.get(url).status_code for url in (first, table.hand_url, table.url)] == [
        200,
        404,
        404,
    ]
    assert table.clients[1].get(first).status_code == 404
    assert table.send("fold", seat=1, api=ann).status_code == 404


def test_stacks_carry_over_and_the_ledger_has_every_chip(table):
    answer(table.clients[3].post(f"{table.url}/seats/3/rebuys", {"amount": 100}), 201)
    assert table.play("raise 30, fold")["legal"][2]["max"] == 625  # not yet in play
    table.act("fold")

    assert by_seat(table.deal(), "starting_stack") == {1: 640, 2: 620, 3: 715}
    assert table.ledger[2:] == [(3, "buy_in", 625), (3, "rebuy", 100)]


def test_a_player_who_leaves_in_mid_hand_is_folded_and_then_cashed_out(table):
    table.act("raise", 30)
    assert answer(table.clients[3].delete(f"{table.url}/seats/3"))["is_leaving"]

    assert table.act("call")["actions"][2] == {"type": "fold", "seat": 3}
    assert 3 in table.seats
    table.fold_round()
    assert (table.stacks, table.ledger[-1]) == ({1: 665, 2: 595}, (3, "cash_out", -615))


def test_the_first_button_goes_to_the_highest_card_and_ties_draw_again(manager_api, monkeypatch):
    decks = iter([parse_cards("Kc 2d Ks"), parse_cards("4h 9c"), tuple(range(52))])  # B8
    monkeypatch.setattr("club.tables.services.deals.shuffled", lambda: next(decks))
    table = Table(manager_api)

    assert table.deal()["button"] == 3
    draw = answer(manager_api.get(f"{table.hand_url}/deck"))["draw"]
    assert draw[1] == [{"seat": 1, "card": "4h"}, {"seat": 3, "card": "9c"}]
    table.fold_round()
    assert refusal(manager_api.post(f"{table.url}/hands", {"button": 3})) == (422, "button_moves")


def test_a_deal_needs_two_players_and_no_hand_in_play(manager_api, table):
    assert refusal(manager_api.post(f"{table.url}/hands", {})) == (409, "hand_in_play")
    alone = Table(manager_api, [None])
    assert refusal(manager_api.post(f"{alone.url}/hands", {})) == (422, "bad_seating")


def test_seats_show_their_positions(manager_api):  # B27
    table = Table(manager_api, [None] * 10)
    positions = by_seat(table.deal(button=10), "position")

    assert [positions[seat] for seat in (10, 1, 2, 3, 9)] == ["BTN", "SB", "BB", "UTG", "CO"]
    assert {number: seat["position"] for number, seat in table.seats.items()} == positions


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop(manager_api):
    table = Table(manager_api, [500, 500])  # R2
    hand = table.deal(button=1)

    assert (posts(hand), hand["to_act"]) == ([("small_blind", 1, 5), ("big_blind", 2, 10)], 1)
    assert [table.play(street)["to_act"] for street in ("call, check", "check, check")] == [2, 2]


def test_nobody_skips_the_big_blind_when_a_neighbour_busts(manager_api, stack_deck):  # R24
    table = Table(manager_api, [500, 500, 100, 500, 500], kind="tournament")
    stack_deck("4c5d 7c2d 4d5h 4h5s AsAh", "Kc Qd 9h 8s 3c")
    table.deal(button=1)
    table.play("fold, fold, raise 100, fold, call")

    hand = table.deal()
    assert (hand["button"], posts(hand)) == (2, [("big_blind", 4, 10)])
    hand = next_hand(table)
    assert (hand["button"], posts(hand)) == (3, [("small_blind", 4, 5), ("big_blind", 5, 10)])


def test_a_cash_tables_button_moves_on_unless_it_chooses_the_dead_one(manager_api):  # R24
    def after_seat_3_leaves(**settings):
        table = Table(manager_api, [500] * 5, **settings)
        table.deal(button=1)
        table.fold_round()
        answer(manager_api.delete(f"{table.url}/seats/3"))
        return posts(table.deal())

    assert after_seat_3_leaves() == [("small_blind", 4, 5), ("big_blind", 5, 10)]
    assert after_seat_3_leaves(dead_button=True) == [("big_blind", 4, 10)]


def test_a_player_who_missed_only_the_small_blind_posts_only_that(manager_api):  # R25
    table = Table(manager_api, [500] * 6)
    table.deal(button=1)
    table.change_seat(3, is_away=True)
    assert 3 not in by_seat(next_hand(table), "seat")
    seat = table.change_seat(3, is_away=False)
    assert (seat["missed_small_blind"], seat["missed_big_blind"]) == (True, False)

    assert [post for post in posts(next_hand(table)) if post[1] == 3] == [("dead_blind", 3, 5)]
    while table.hand["to_act"] != 3:
        table.act("call")
    assert table.hand["legal"][1] == {"type": "call", "amount": 10}


def test_a_player_who_missed_both_blinds_posts_one_live_and_one_dead(manager_api):  # R25
    table = Table(manager_api, [500] * 6)
    table.deal(button=1)
    table.change_seat(4, is_away=True)
    next_hand(table), next_hand(table)
    table.change_seat(4, is_away=False)

    own = {post for post in posts(next_hand(table)) if post[1] == 4}
    assert own == {("live_blind", 4, 10), ("dead_blind", 4, 5)}


def test_a_new_player_posts_or_waits_or_is_let_in_free(manager_api):  # R26
    def second_hand(choices, **settings):
        table = Table(manager_api, [500] * 5, **settings)
        table.deal(button=1)
        table.sit(8, **choices)
        hand = next_hand(table)
        return 8 in by_seat(hand, "seat"), posts(hand)[2:]

    assert second_hand({}) == (True, [("live_blind", 8, 10)])
    assert second_hand({"waits_for_big_blind": True}) == (False, [])
    assert second_hand({}, new_players_post=False) == (True, [])


def test_an_absent_tournament_player_pays_and_is_folded(manager_api):  # R25
    table = Table(manager_api, kind="tournament")
    table.change_seat(3, is_away=True)
    table.deal(button=1)

    assert table.play("call, fold")["status"] == "complete"
    assert table.stacks == {1: 640, 2: 620, 3: 615}
    assert table.clients[3].post(f"{table.url}/seats/3/rebuys", {}).status_code == 403


@pytest.mark.parametrize("how", ["removed", "demoted"])
def test_a_guests_token_ends_with_its_hosts_role(scorekeeper, scorekeeper_api, manager_api, how):
    table = Table(scorekeeper_api)
    table.deal(button=1)
    renew, host = f"{table.url}/seats/1/token", f"/api/v1/members/{scorekeeper.pk}"
    answer(manager_api.patch(host, {"role": "manager"}))
    answer(manager_api.patch(host, {"role": "scorekeeper"}))
    assert table.clients[1].get(table.hand_url).status_code == 200
    assert manager_api.post(renew).status_code == 403

    manager_api.delete(host) if how == "removed" else manager_api.patch(host, {"role": "member"})

    assert table.clients[1].get(table.hand_url).status_code == 401
    assert scorekeeper_api.post(renew).status_code in (403, 404)
    answer(manager_api.post(renew), 201)
    token = answer(manager_api.post(renew), 201)["token"]
    assert table.send("call", api=api_as(token)).status_code == 201
