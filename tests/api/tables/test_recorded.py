"""Tables with real cards, where a scorekeeper says what happened."""

import pytest

from tests.api.tables.tables import Table, answer, by_seat, refusal

TO_THE_RIVER = "call, fold, check, board 2c7d9h, check, check, board Jc, check, check, board 3d"


def said(text):
    """Loose actions such as `raise 30 @1, close_round`."""
    actions = []
    for step in text.split(", "):
        step, _, seat = step.partition(" @")
        kind, _, what = step.partition(" ")
        action = {"type": kind, "seat": int(seat) if seat else None}
        actions.append(action | ({"to": int(what)} if what.isdigit() else {"cards": what}))
    return actions


def correct(table, url=None, **body):
    return table.api.post(f"{url or table.hand_url}/corrections", {"reason": "Misheard", **body})


def nets_in_stats(api):
    rows = answer(api.get("/api/v1/clubs/riverside/stats"))["results"]
    return {row["player"]: row["net"] for row in rows}


def test_a_hand_is_recorded_action_by_action(recorded, run_tasks):
    assert recorded.play("call, fold, check")["awaiting"] == "board"
    assert refusal(recorded.send("board", cards="AsAsKd")) == (422, "card_repeated")
    recorded.play("board 2c7d9h, bet 20, call, board Jc, check, check, board 3d, check, check")
    recorded.play("show KsKh, show AsAh")
    run_tasks()

    assert (recorded.read()["audit"], recorded.stacks) == ("ok", {1: 660, 2: 620, 3: 595})


def test_a_whole_hand_goes_in_at_once_or_not_at_all(scorekeeper_api):
    table = Table(scorekeeper_api, mode="recorded")
    bad = {"button": 1, "actions": said("raise 30, raise 35 @3")}

    problem = answer(table.api.post(f"{table.url}/hands", bad), 422)
    assert (problem["code"], problem["field"]) == ("raise_too_small", "actions.1")
    assert answer(table.api.get(table.url))["hand"] is None
    hand = table.deal(button=1, actions=said("raise 30, call @3, board 2c7d9h, bet 40 @1, fold"))
    assert (hand["status"], table.stacks) == ("complete", {1: 660, 2: 620, 3: 595})


def test_with_unknown_cards_a_winner_is_declared(recorded, run_tasks):
    recorded.play(
        "call, fold, check, board, check, check, board, check, check, board, check, check"
    )
    assert recorded.hand["board"] == ["??"] * 5

    assert recorded.act("win", places=[[1, 3]])["status"] == "complete"
    run_tasks()
    assert (recorded.read()["audit"], recorded.stacks) == ("ok", {1: 625, 2: 620, 3: 630})


def test_the_hand_gives_the_places_of_declared_winners(recorded):
    recorded.play(
        "call, fold, check, board, check, check, board, check, check, board, check, check"
    )

    assert recorded.act("win", places=[[3], [1]])["actions"][-2:] == [
        {"type": "win", "seat": 3},
        {"type": "win", "seat": 1, "place": 1},
    ]


def test_what_broke_a_rule_goes_in_as_a_ruling_and_flags_the_hand(recorded, run_tasks):
    assert answer(recorded.send("raise", 15), 422)["can_be_ruled"]
    assert recorded.send("raise", 15, ruling=True, api=recorded.clients[1]).status_code == 403
    recorded.act("raise", 15, ruling=True)
    recorded.act("fold", seat=3, ruling=True)
    recorded.act("fold")
    run_tasks()

    hand = recorded.read()
    assert [action.get("ruling") for action in hand["actions"]] == [True, True, None]
    assert (hand["audit"], by_seat(hand, "net")) == ("illegal", {1: 15, 2: -5, 3: -10})


def test_undo_goes_to_any_depth_and_reuses_no_number(recorded, run_tasks):
    start = recorded.hand
    recorded.play(f"{TO_THE_RIVER}, bet 50, fold")
    run_tasks()
    assert nets_in_stats(recorded.api) == {"Ann": -10, "Bob": -5, "Cyd": 15}

    for _ in range(12):
        hand = recorded.act("undo")
    assert hand == start | {"next_number": 25}
    assert refusal(recorded.send("undo")) == (422, "nothing_to_undo")
    assert answer(recorded.send("undo", number=24), 200)["next_number"] == 25
    assert (nets_in_stats(recorded.api), {*recorded.stacks.values()}) == ({}, {625})
    recorded.fold_round()
    run_tasks()
    assert nets_in_stats(recorded.api) == {"Ann": 0, "Bob": -5, "Cyd": 5}


def test_a_correction_keeps_who_and_why_and_updates_what_is_derived(recorded, run_tasks):
    recorded.play("raise 30, fold, fold")
    run_tasks()

    answer(correct(recorded, actions=said("raise 30, raise 90 @3, fold")), 201)
    run_tasks()
    assert nets_in_stats(recorded.api) == {"Ann": -30, "Bob": -5, "Cyd": 35}
    assert recorded.stacks == {1: 595, 2: 620, 3: 660}
    log = recorded.log
    assert [row["type"] for row in log[:4]] == ["raise", "fold", "fold", "correction"]
    assert (log[3]["by"], log[3]["reason"]) == ("Sam", "Misheard")


def test_correcting_an_earlier_hand_leaves_later_stacks_alone(recorded, run_tasks):
    recorded.play("raise 30, fold, fold")
    first, undo = recorded.hand_url, {"number": 4, "type": "undo"}
    recorded.deal()
    recorded.fold_round()
    stacks = recorded.stacks

    assert refusal(recorded.api.post(f"{first}/actions", undo)) == (409, "later_hand")
    answer(correct(recorded, first, actions=said("fold, fold")), 201)
    run_tasks()
    assert recorded.stacks == stacks
    assert sorted(recorded.ledger[3:]) == [(1, "adjustment", 15), (3, "adjustment", -15)]
    assert nets_in_stats(recorded.api) == {"Ann": 5, "Bob": -5, "Cyd": 0}


def test_a_correction_that_does_not_hold_changes_nothing(recorded, table, member_api):
    assert refusal(correct(recorded)) == (409, "hand_playing")
    hand = recorded.play("raise 300, fold, fold")

    assert refusal(correct(recorded, actions=said("call"))) == (422, "unfinished")
    assert refusal(correct(recorded, stacks=[{"seat": 1, "stack": 100}])) == (
        422,
        "not_enough_chips",
    )
    assert refusal(correct(recorded, stacks=[{"seat": 9, "stack": 100}])) == (422, "not_in_hand")
    assert refusal(correct(table)) == (409, "recorded_only")
    assert member_api.post(f"{recorded.hand_url}/corrections", {"reason": "x"}).status_code == 403
    assert recorded.read() == hand


def test_estimated_stacks_can_be_counted_later(scorekeeper_api):
    table = Table(scorekeeper_api, mode="recorded", estimated=True)
    recounts = f"{table.url}/seats/3/recounts"
    assert table.deal(button=1)["estimated"]
    assert refusal(table.api.post(recounts, {"stack": 400})) == (409, "hand_in_play")
    table.fold_round()

    hand = answer(correct(table, stacks=[{"seat": 3, "stack": 395}], estimated=False), 201)
    assert (hand["estimated"], by_seat(hand, "starting_stack")[3]) == (False, 395)
    answer(table.api.post(recounts, {"stack": 400}), 201)
    assert (table.stacks[3], table.ledger[-1]) == (400, (3, "count", -230))


@pytest.mark.parametrize("change", ["corrections", "void", "undo"])
def test_a_recount_stands_when_the_hand_before_it_changes(recorded, change):
    recorded.play("raise 100, call, fold, board ??????, bet 10, fold")
    counted = {1: 735, 2: 525, 3: 615}
    for seat, stack in counted.items():
        answer(recorded.api.post(f"{recorded.url}/seats/{seat}/recounts", {"stack": stack}), 201)

    if change == "undo":
        recorded.act("undo")
        assert recorded.stacks == counted
        recorded.play("raise 30, fold")
    else:
        body = {"reason": "Ann won", "actions": [{"type": "close_round"}]}
        assert recorded.api.post(f"{recorded.hand_url}/{change}", body).status_code < 300

    assert recorded.stacks == counted
    assert sum(amount for *_, amount in recorded.ledger) == sum(counted.values())
    recorded.deal(actions=[{"type": "close_round"}])
    assert recorded.stacks != counted


def test_a_misdeal_tap_voids_the_hand_and_keeps_the_button(recorded):
    def tap(first, *kinds):
        body = {"sender": "phone", "first": first, "taps": [{"type": kind} for kind in kinds]}
        return recorded.api.post(f"{recorded.url}/taps", body)

    hand = answer(tap(0, "close_round", "deal", "call", "misdeal", "deal", "close_round"))["hand"]

    assert (hand["button"], recorded.stacks) == (2, {1: 630, 2: 620, 3: 625})
    assert refusal(tap(6, "misdeal")) == (422, "hand_over")


def test_a_corrected_stack_that_is_below_its_post_pays_what_it_has(recorded):
    recorded.fold_round()

    for stack, blinds in ((5, [5, 5]), (100, [5, 10])):
        stacks = [{"seat": 3, "stack": stack}]
        hand = answer(correct(recorded, stacks=stacks, actions=said("fold, fold")), 201)
        assert [post["amount"] for post in hand["posts"]] == blinds


def test_a_settled_hand_is_voided_out_of_every_total(recorded, run_tasks):
    recorded.play("raise 30, fold, fold")
    run_tasks()

    for _ in range(2):
        answer(recorded.api.post(f"{recorded.hand_url}/void", {"reason": "Misdeal"}))
    assert (nets_in_stats(recorded.api), {*recorded.stacks.values()}) == ({}, {625})
    assert [row["type"] for row in recorded.log].count("void") == 1


def test_a_player_adds_their_own_cards_for_nobody_else(recorded, member_api, run_tasks):
    recorded.fold_round()
    run_tasks()
    answer(member_api.put(f"{recorded.hand_url}/cards", {"seat": 1, "cards": ["7c", "2d"]}))

    assert by_seat(recorded.read(member_api), "cards")[1] == ["7c", "2d"]
    assert by_seat(recorded.read(), "cards")[1] is None


def test_a_highlight_stays_out_of_the_rates(recorded, run_tasks):
    recorded.fold_round()
    recorded.deal(highlight=True, actions=said("raise 620, close_round"))
    run_tasks()

    rows = answer(recorded.api.get("/api/v1/clubs/riverside/stats"))["results"]
    assert {row["player"]: row["pfr"]["count"] for row in rows} == {"Ann": 0, "Bob": 0, "Cyd": 0}


class TestTaps:
    @staticmethod
    def tap(table, first, text, sender="phone", **seen):
        body = {"sender": sender, "first": first, "taps": said(text), **seen}
        return table.api.post(f"{table.url}/taps", body)

    def test_a_later_seat_folds_those_between_and_one_undo_takes_it_all_back(self, recorded):
        hand = answer(self.tap(recorded, 0, "raise 30 @2"))["hand"]
        assert [action["type"] for action in hand["actions"]] == ["fold", "raise"]

        assert answer(self.tap(recorded, 1, "undo"))["hand"]["actions"] == []

    def test_a_queue_that_is_sent_again_is_applied_once(self, recorded):
        queue = "raise 30, close_round, deal"
        assert answer(self.tap(recorded, 0, queue))["next"] == 3

        assert answer(self.tap(recorded, 0, queue))["next"] == 3
        tapped = answer(self.tap(recorded, 0, f"{queue}, close_round"))
        assert (tapped["next"], recorded.stacks) == (4, {1: 645, 2: 620, 3: 610})
        assert answer(self.tap(recorded, 6, "deal"), 409)["next"] == 4

    def test_a_refused_tap_is_named_and_none_of_its_queue_is_applied(self, recorded):
        problem = answer(self.tap(recorded, 0, "raise 30, raise 35"), 422)

        assert (problem["tap"], problem["min"], recorded.log) == (1, 50, [])
        assert answer(self.tap(recorded, 0, "raise 30, raise 50"))["next"] == 2

    def test_a_second_scorekeeper_who_saw_an_older_hand_is_stopped(self, recorded):
        seen = {"hand": recorded.hand["id"], "number": 1}
        answer(self.tap(recorded, 0, "fold", **seen))

        assert refusal(self.tap(recorded, 0, "fold", "tablet", **seen)) == (409, "out_of_date")

    def test_undo_goes_back_through_a_deal(self, recorded, run_tasks):
        answer(self.tap(recorded, 0, "raise 30, close_round, deal"))
        run_tasks()

        hand = answer(self.tap(recorded, 3, "undo, undo"))["hand"]
        assert (hand["id"], hand["to_act"]) == (recorded.hand["id"], 2)
        hand = answer(self.tap(recorded, 5, "raise 90, close_round, deal"))["hand"]
        assert (hand["button"], recorded.stacks) == (2, {1: 595, 2: 665, 3: 615})

    def test_only_a_scorekeeper_taps_and_only_at_a_recorded_table(
        self, recorded, table, member_api
    ):
        assert refusal(self.tap(table, 0, "fold")) == (409, "recorded_only")
        recorded.api = member_api
        assert self.tap(recorded, 0, "fold").status_code == 403
