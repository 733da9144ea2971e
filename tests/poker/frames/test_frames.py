import json
from dataclasses import replace
from decimal import Decimal

import pytest

from poker.audit.settling import audit
from poker.cards.deck import DECK, parse_cards
from poker.engine.actions import WIN, Action
from poker.frames import replay, step_of
from poker.frames.chips import BOOKLET_CHIPS, chips_for_stakes, stack_up
from poker.frames.insight import name_outs
from poker.frames.reasons import explain
from poker.history.playback import last_state
from poker.history.record import Claim
from tests.poker.frames.checks import assert_adds_up
from tests.poker.frames.hands import as_stored, board, heads_up, run_twice, ten_seats
from tests.poker.play import record

CHECKED_DOWN = "p2 cc, p1 cc, d db {}, p1 cc, p2 cc, d db {}, p1 cc, p2 cc, d db {}, p1 cc, p2 cc"


def frames_of(told, *seats, **view):
    stored = as_stored(told, *seats)
    frames = replay(stored, **view)["frames"]
    if not view.get("void"):
        assert_adds_up(stored, frames, stated=view.get("stated", False))
    return frames


def column(frame, field):
    return [seat[field] for seat in frame["seats"]]


def test_each_step_has_its_sentence():
    assert [frame["text"] for frame in frames_of(heads_up())] == [
        "p2 posts the small blind of 5. p1 posts the big blind of 10.",
        *("p2 raises to 30.", "p1 calls 20.", "Flop: A♥ 9♥ 4♣."),
        *("p1 checks.", "p2 bets 40.", "p1 calls 40.", "Turn: 2♠.", "p1 checks.", "p2 checks."),
        *("River: 7♦.", "p1 bets 100.", "p2 calls 100.", "p1 shows A♦ Q♠.", "p2 shows A♠ K♥."),
        "p2 wins 340.",
    ]


def test_an_uncalled_bet_goes_back():
    frames = frames_of(record("p3 cbr 30, p1 f, p2 f"))
    assert frames[3]["text"] == "p2 folds. p3 takes back 20, uncalled."
    assert column(frames[-1], "net") == [-5, -10, 15]
    assert frames[-1]["awards"][0]["why"] == "Everyone else folded."


def test_side_pots_say_who_is_in_them_and_are_paid_last_first():
    frames = frames_of(ten_seats())
    assert [(pot["name"], pot["amount"], pot["seats"]) for pot in frames[14]["pots"]] == [
        ("Main pot", 265, [3, 5, 7, 8, 10]),
        ("Side pot 1", 280, [5, 7, 8, 10]),
        ("Side pot 2", 540, [7, 8, 10]),
        ("Side pot 3", 200, [8, 10]),
    ]
    assert [frame["text"] for frame in frames[-5:-1]] == [
        "Side pot 3: p10 wins 200.",
        "Side pot 2: p7 wins 540.",
        "Side pot 1: p5 wins 280.",
        "Main pot: p3 wins 265.",
    ]


def test_a_hand_run_twice_has_both_boards_and_an_equity_over_both():
    frames = frames_of(run_twice())
    assert frames[-1]["boards"] == [["Ks", "9h", "4h", "2c", "7h"], ["Ks", "9h", "4h", "3s", "Jd"]]
    assert [
        (award["name"], [share["seat"] for share in award["shares"]])
        for award in frames[-1]["awards"]
    ] == [
        ("Pot, first board", [2]),
        ("Pot, second board", [3]),
    ]
    # The first board is won. On the second, 6 of the 42 unseen cards make a flush that holds.
    assert column(frames[11], "equity") == [None, 57.1, 42.9]


def test_a_double_board_adds_up():
    rounds = [
        step
        for first, second in (("2c7d9h", "3cJdQh"), ("4s", "5s"), ("Kd", "8d"))
        for step in (board(first, 0), board(second, 1), "p1 cc, p2 cc")
    ]
    told = record("p2 cc, p1 cc", *rounds, "p1 sm KsKh, p2 sm JsJh", stacks=(50, 50), boards=2)
    assert column(frames_of(told, all_cards=True)[-1], "net") == [0, 0]


@pytest.mark.parametrize("knows", [(), (1,), (1, 2)])
def test_an_opponents_cards_turn_over_only_when_shown(knows):
    frames = frames_of(heads_up(), *knows)
    assert len(frames) == 16
    for frame in frames[:14]:
        assert frame["seats"][1]["cards"] is None
        assert frame["seats"][1]["holdings"] == []
        assert column(frame, "equity") == [None, None]
    assert frames[14]["seats"][1]["cards"] == ["As", "Kh"]
    assert (frames[0]["seats"][0]["cards"] is not None) == (knows == (1,))


def test_nothing_depends_on_a_card_that_is_face_down():
    def seen(cards):
        told = record("p3 cc, p1 f, p2 cc, d db 9h4h2c, p2 cbr 10, p3 f", cards=cards)
        return json.dumps(frames_of(told, 1, 2, 3, watching=2), default=str)

    assert seen("3h5h AhKh QhJh") == seen("7c7d AhKh AsKs")


def test_another_seat_can_be_watched_and_all_cards_turned_up():
    watched = frames_of(heads_up(), 1, watching=2)[0]
    assert column(watched, "cards") == [None, ["As", "Kh"]]
    turn = frames_of(heads_up(), all_cards=True)[7]
    assert column(turn, "equity") == [6.8, 93.2]
    assert turn["seats"][0]["holdings"][0]["to_lead"]["which"] == "any queen"


def test_a_visible_hand_is_named_with_its_outs():
    (holding,) = frames_of(run_twice(), 2)[4]["seats"][1]["holdings"]
    assert holding["name"] == "Ace high, king kicker"
    flush = next(draw for draw in holding["draws"] if draw["name"] == "flush")
    assert (flush["outs"], flush["which"], flush["percent"]) == (9, "any heart", 35.0)


def test_outs_are_named_as_players_count_them():
    outs = parse_cards("9c 9d 9h 9s 4c 4d 4h 4s Kd 2d")
    assert name_outs(outs, DECK) == "any nine or four, or the king or two of diamonds"


def test_the_price_counts_only_what_the_caller_can_win():
    assert frames_of(heads_up())[5]["price"] == {
        "call": 40,
        "pot": 100,
        "odds": 2.5,
        "percent": 28.6,
    }
    short = frames_of(record("p3 cbr 400", stacks=(50, 500, 500)))[1]["price"]
    assert (short["call"], short["pot"]) == (45, 65)


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("AsQd", "AdJc", "Both have one pair, aces; the queen kicker beats the jack."),
        ("9s9d", "AdKc", "Three of a kind, nines, beats one pair, aces."),
        ("AsQd", "AdQc", "Split: both have one pair, aces, queen kicker."),
    ],
)
def test_a_pot_says_why_it_went_where_it_did(first, second, why):
    play = CHECKED_DOWN.format("Ah9h4c", "2s", "7d")
    told = record(play, f"p1 sm {first}, p2 sm {second}", stacks=(500, 500))
    assert frames_of(told)[-1]["awards"][0]["why"] == why


def test_the_five_cards_that_play():
    assert frames_of(heads_up())[-1]["awards"][0]["cards"] == ["Ah", "As", "Kh", "9h", "7d"]


@pytest.mark.parametrize(
    ("won", "ending"),
    [(None, "p2, first left of the button."), ({2: 12, 3: 13}, "p3, as the source has it.")],
)
def test_the_odd_chip_is_explained(won, ending):
    told = record(
        "p3 cc, p1 f, p2 cc, d db AhKhQh, p2 cc, p3 cc, d db Jh, p2 cc, p3 cc, d db Th",
        "p2 cc, p3 cc, p2 sm 2c2d, p3 sm 3c3d",
        won=won,
    )
    assert frames_of(told)[-1]["awards"][0]["why"] == (
        f"Split: both play the board, royal flush. The odd chip goes to {ending}"
    )


def test_a_declared_winner_of_unknown_cards():
    told = record(CHECKED_DOWN.format("??????", "??", "??"), Action(WIN, 2), stacks=(500, 500))
    assert frames_of(told)[-1]["awards"][0]["why"] == "The winning cards are not on record."


def test_a_finding_shows_at_its_step_whoever_knows_which_cards():
    told = record("p3 cbr 30, p1 cbr 45, p2 f, p3 f", cards="2c2d 3c3d 4c4d")
    assert step_of(told, audit(told).finding) == 2
    for knows in ((), (1, 2, 3)):
        found = [frame["finding"] and frame["finding"]["rule"] for frame in frames_of(told, *knows)]
        assert found == [None, None, "R3", None, None, None]


def test_a_repeated_card_is_drawn_but_not_reasoned_from():
    told = record("p3 cc, p1 f, p2 cc, d db AhAh4c, p2 cbr 10, p3 f", cards="2c2d 3c3d 5c5d")
    flop = frames_of(told, 2)[4]
    assert (flop["boards"], flop["finding"]["rule"]) == ([["Ah", "Ah", "4c"]], "R20")
    assert flop["seats"][1]["holdings"] == []


def test_either_side_of_a_mismatch():
    told = heads_up(won={1: 345})
    ours, theirs = frames_of(told)[-1], frames_of(told, stated=True)[-1]
    assert step_of(told, audit(told).finding) == "end"
    assert (column(ours, "net"), ours["finding"]["code"]) == ([-170, 170], "wrong_winner")
    assert (column(theirs, "net"), theirs["unpaid"], theirs["awards"]) == ([175, -170], -5, [])


def test_rake_and_a_cash_out():
    told = replace(heads_up(), claim=Claim({2: 33000}, 1000, outside={1: 2050}))
    last = frames_of(told)[-1]
    assert last["text"] == "p2 wins 330. The rake is 10. p1 gains 20.50 outside the pot."
    assert column(last, "stack") == [Decimal("350.50"), 660]


def test_another_game_gets_a_summary():
    told = replace(record("p3 cbr 30, p1 f, p2 f", won={3: 25}), game="Omaha")
    assert [frame["text"] for frame in frames_of(told)] == [
        "Omaha is not replayed; only its result is kept.",
        "p3 wins 25.",
    ]


def test_a_hand_in_play_has_no_result_and_a_void_one_returns_its_chips():
    told = record("p3 cbr 30")
    assert [frame["to_act"] for frame in frames_of(told)] == [3, 1]
    assert column(frames_of(told, void=True)[-1], "stack") == [500, 500, 500]


@pytest.mark.parametrize(
    ("amount", "big_blind", "counts"),
    [
        (140_00, 10_00, {"black": 1, "green": 1, "blue": 1, "red": 1}),
        (35, 10, {"green": 1, "blue": 1}),
        (3000_00, 1000_00, {"black": 3}),
        (12_00, 10_00, {"blue": 1, "red": 1}),
    ],
)
def test_bets_are_stacks_of_the_clubs_chips(amount, big_blind, counts):
    stacks = stack_up(amount, chips_for_stakes(BOOKLET_CHIPS, big_blind))
    assert {stack["colour"]: stack["count"] for stack in stacks} == counts


@pytest.mark.parametrize(
    ("stacks", "names"),
    [
        ((500, 500, 500, 500), ["Pot"]),
        ((500, 500, 500, 50), ["Main", "Side"]),
        ((500, 500, 80, 50), ["Main", "Side 1", "Side 2"]),
    ],
)
def test_pots_have_short_names_to_put_beside_their_chips(stacks, names):
    shove = f"p3 cbr {min(stacks[2], 100)}, p4 cc, p1 cbr 200, p2 cc"
    calls = [f"p{seat} cc" for seat in (3, 4) if stacks[seat - 1] > 200]
    flop = replay(record(shove, *calls, "d db AhKh2c", stacks=stacks))["frames"][-1]

    assert [pot["short_name"] for pot in flop["pots"]] == names


def test_a_raked_pot_is_won_as_it_was_paid():
    (award,) = frames_of(replace(heads_up(), claim=Claim({2: 33000}, 1000)))[-1]["awards"]
    assert (award["amount"], award["shares"][0]["amount"], award["rake"]) == (340, 330, 10)


def test_raked_side_pots_add_up_to_what_each_winner_was_paid():
    told = replace(run_twice(), claim=Claim({2: 19800, 3: 19700}, 1000))
    assert [frame["text"] for frame in frames_of(told)[-3:]] == [
        "Pot, first board: p2 wins 198. The rake is 5.",
        "Pot, second board: p3 wins 197. The rake is 5.",
        "p2 wins 198. p3 wins 197. The rake is 10.",
    ]


def test_cards_shown_after_an_all_ins_river_turn_over_when_the_betting_ends():
    told = record(
        "p2 cbr 500, p1 cc, d db Ah9h4c, d db 2s, d db 7d, p1 sm AdQs, p2 sm AsKh",
        stacks=(500, 500),
    )
    frames = frames_of(told)
    assert [frame["kind"] for frame in frames[2:8]] == ["call", *["board"] * 3, "show", "show"]
    assert column(frames[1], "cards") == [None, None]
    assert column(frames[2], "cards") == [["Ad", "Qs"], ["As", "Kh"]]
    assert column(frames[4], "equity") == [6.8, 93.2]


@pytest.mark.parametrize("other", ["AsQd", "AsKd"], ids=["equal", "better"])
def test_a_declared_winner_is_not_said_to_beat_a_hand_that_it_does_not(other):
    checks = "p1 cc, p2 cc, p3 cc"
    told = record(
        f"p3 cc, p1 cc, p2 cc, d db Ah9h4c, {checks}, d db 2s, {checks}, d db 7d, {checks}",
        f"p1 sm AdQs, p2 sm {other}",
    )
    hand = last_state(told)
    award = hand.awards()[0]._replace(shares={1: hand.pot})
    why = explain(hand, award, [award], BOOKLET_CHIPS)["why"]
    assert why == "One pair, aces, is paid, though another hand shown is at least as good."
