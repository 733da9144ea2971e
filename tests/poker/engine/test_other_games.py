"""Omaha, hi/lo and short deck, from the deal to the audit (R31-R34)."""

import pytest

from poker.audit.settling import audit, public_record
from poker.cards.deck import parse_cards
from poker.engine.actions import BOARD, BUTTON_BLIND, WIN, WIN_LOW, Action, Post
from poker.engine.amounts import chips
from poker.engine.hand import Hand
from poker.engine.positions import positions
from poker.engine.refusals import Refusal
from poker.engine.variants import OMAHA, OMAHA_6, OMAHA_HI_LO, SHORT_DECK, SHORT_DECK_TRIPS_HIGH
from poker.history.packing import pack, unpack
from poker.table.outcome import knockouts
from tests.poker.play import final_stacks, play, record

ALL_IN = "p3 cbr 101, p1 cc, p2 cc"
LOW_BOARD = "d db 3c4d8h, d db Ks, d db Qd"
SHOWS = "p1 sm -, p2 sm -, p3 sm -"
HI_LO = {"variant": OMAHA_HI_LO, "stacks": (101, 101, 101)}
QUARTERED = "Ac2dKcKd Ah2hJcJd 9c9dTcTd"
SHORT = {"variant": SHORT_DECK, "blinds": (0, 10), "button_blind": True, "ante": 10}


def shares(hand):
    return [
        (award.pot, award.board, award.half, {s: won // 100 for s, won in award.shares.items()})
        for award in hand.awards()
    ]


def test_one_heart_in_the_hand_is_no_flush():
    actions = ("p2 cbr 100, p1 cc, d db 2h5h8h, d db 9h, d db 3c, p1 sm -, p2 sm -",)
    table = {"variant": OMAHA, "stacks": (100, 100), "cards": "AhKcQdJs 4c4dTcTd"}

    assert final_stacks(play(*actions, **table)) == [0, 200]
    finding = audit(record(*actions, **table, won={1: 200})).finding
    assert (finding.code, finding.rule) == ("wrong_winner", "R31")


def test_the_high_half_takes_the_odd_chip_and_a_tied_low_is_quartered():
    hand = play(ALL_IN, LOW_BOARD, SHOWS, cards=QUARTERED, **HI_LO)

    assert shares(hand) == [(0, 0, "high", {1: 152}), (0, 0, "low", {1: 76, 2: 75})]
    assert [(each.seat, each.by) for each in knockouts(hand)] == [(3, (1,))]


def test_with_no_low_the_high_takes_all():
    hand = play(ALL_IN, "d db 3c4dQh, d db Ks, d db Qd", SHOWS, cards=QUARTERED, **HI_LO)

    assert shares(hand) == [(0, 0, "", {1: 303})]


def test_a_side_pot_has_a_low_only_if_one_of_its_players_has():
    table = HI_LO | {"stacks": (101, 50, 101), "cards": "QcQhKcKd Ah2hJcJd 9c9dTcTd"}

    assert shares(play(ALL_IN, LOW_BOARD, SHOWS, **table)) == [
        (0, 0, "high", {1: 75}),
        (0, 0, "low", {2: 75}),
        (1, 0, "", {1: 102}),
    ]


def test_two_boards_halve_the_pot_before_the_lows_do():
    second = [Action(BOARD, cards=parse_cards(each), board=1) for each in ("9hTh5s", "9s", "Qs")]
    hand = play(ALL_IN, LOW_BOARD, *second, SHOWS, cards=QUARTERED, boards=2, **HI_LO)

    assert shares(hand) == [
        (0, 0, "high", {1: 76}),
        (0, 0, "low", {1: 38, 2: 38}),
        (0, 1, "", {3: 151}),
    ]


def test_a_hand_that_can_still_win_the_low_is_worth_showing():
    hand = play(ALL_IN, LOW_BOARD, "p1 sm -", cards=QUARTERED, **HI_LO)

    assert [hand.can_win(hand.by_seat[seat]) for seat in (2, 3)] == [True, False]


def test_a_mucked_low_has_no_claim():
    hand = play(ALL_IN, LOW_BOARD, "p1 sm -, p2 sm, p3 sm -", cards=QUARTERED, **HI_LO)

    assert final_stacks(hand) == [303, 0, 0]


def test_winners_of_both_halves_can_be_declared():
    told = record(ALL_IN, LOW_BOARD, Action(WIN_LOW, 2), Action(WIN, 3), **HI_LO)

    assert audit(unpack(pack(told))).payout.won == {3: chips(152), 2: chips(151)}


def test_a_shown_low_wins_its_half_where_only_the_high_is_declared():
    hand = play(ALL_IN, LOW_BOARD, "p2 sm Ah2hJcJd", Action(WIN, 3), **HI_LO)

    assert final_stacks(hand) == [0, 151, 152]


def test_a_skipped_low_is_a_mismatch():
    finding = audit(
        record(ALL_IN, LOW_BOARD, SHOWS, cards=QUARTERED, won={1: 303}, **HI_LO)
    ).finding

    assert (finding.code, finding.rule) == ("wrong_winner", "R32")


def test_a_quartered_pot_that_was_halved_is_a_mismatch():
    told = record(ALL_IN, LOW_BOARD, SHOWS, cards=QUARTERED, won={1: 152, 2: 151}, **HI_LO)

    assert audit(told).finding.code == "wrong_sum"


def test_cards_that_nobody_showed_settle_both_halves_and_stay_private():
    told = record(ALL_IN, LOW_BOARD, cards=QUARTERED, **HI_LO)
    verdict = audit(told)
    public = public_record(told, verdict)

    assert verdict.payout.won == {1: chips(228), 2: chips(75)}
    assert (audit(public).payout, public.known_cards()) == (verdict.payout, {})


def test_the_source_is_believed_about_quarters_where_the_cards_are_unknown():
    verdict = audit(record(ALL_IN, LOW_BOARD, won={1: 228, 2: 75}, **HI_LO))

    assert (verdict.status, verdict.payout.won) == ("ok", {1: chips(228), 2: chips(75)})


@pytest.mark.parametrize(("stacks", "order"), [((500,) * 3, [1, 2, 3]), ((500,) * 2, [1, 2])])
def test_play_starts_left_of_a_button_blind(stacks, order):
    hand, acted = play(stacks=stacks, **SHORT), []
    while hand.to_act:
        acted.append(hand.apply(Action(hand.legal()[1].kind, hand.to_act.seat)).seat)

    assert (acted, hand.pot) == (order, chips(20 * len(stacks)))


def test_a_button_blind_leaves_no_blinds_among_the_positions():
    assert positions(record(**SHORT)) == {1: "UTG", 2: "CO", 3: "BTN"}
    assert len(positions(record(stacks=(500,) * 10, **SHORT))) == 10


def test_only_the_button_posts_a_button_blind():
    told = record(**SHORT)
    with pytest.raises(Refusal) as refused:
        Hand(told.rules, told.seats, told.button, [Post(BUTTON_BLIND, 1, chips(10))])

    assert refused.value.rule == "R34"


@pytest.mark.parametrize(
    ("variant", "cards", "board", "stacks"),
    [
        (SHORT_DECK, "6h7h KcKd", "KhQhQc 9h 8s", [200, 0]),
        (SHORT_DECK, "Ac6d KcKd", "Kh7s8c 9h Qs", [200, 0]),
        (SHORT_DECK_TRIPS_HIGH, "Ac6d KcKd", "Kh7s8c 9h Qs", [0, 200]),
    ],
)
def test_short_deck_ranks_by_its_own_order(variant, cards, board, stacks):
    streets = [f"d db {street}" for street in board.split()]
    table = SHORT | {"variant": variant, "cards": cards, "stacks": (100, 100)}
    told = record("p1 cbr 90, p2 cc", *streets, "p1 sm -, p2 sm -", **table)

    nets = audit(unpack(pack(told))).payout.nets
    assert [100 + nets[seat] // 100 for seat in (1, 2)] == stacks


@pytest.mark.parametrize(
    ("actions", "table", "code", "rule"),
    [
        (["d dh p1 AcKc"], {"variant": OMAHA}, "wrong_cards", "R31"),
        (["d dh p1 AcKcQcJcTc"], {"variant": OMAHA}, "wrong_cards", "R31"),
        (["d dh p1 Ac5c"], SHORT, "wrong_cards", "R34"),
        (["p1 cc, p2 cc, p3 cc, d db AcKc2c"], SHORT, "wrong_cards", "R34"),
        ([], {"variant": OMAHA_6, "stacks": (500,) * 8}, "bad_seating", "R31"),
        (
            [ALL_IN, LOW_BOARD, Action(WIN_LOW, 1)],
            HI_LO | {"variant": OMAHA},
            "wrong_action",
            "R32",
        ),
        (
            [ALL_IN, "d db 3c4dQh, d db Ks, d db Qd", Action(WIN_LOW, 1)],
            HI_LO,
            "wrong_cards",
            "R32",
        ),
    ],
)
def test_what_the_game_does_not_allow_is_refused_with_its_rule(actions, table, code, rule):
    with pytest.raises(Refusal) as refused:
        play(*actions, **table)

    assert (refused.value.code, refused.value.rule) == (code, rule)


def test_a_log_of_omaha_from_before_it_was_supported_still_reads():
    old = unpack(
        "1|n 500 1000 100 0 0 3 0 1 1|2|1:5000 2:5000|s2:500 b1:1000|f2|r0 w1:1000|"
        '["Omaha", "", null]'
    )

    assert (old.variant, old.game, audit(old).status) == (None, "Omaha", "unsupported")
