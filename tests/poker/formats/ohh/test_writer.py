import json
from dataclasses import replace
from decimal import Decimal

import pytest

from poker.audit.settling import audit
from poker.engine.actions import RUN_TWICE, WIN, Action
from poker.history.record import Source
from tests.poker.formats.support import read, written
from tests.poker.play import record

BOARD = "d db 2c7d9h, d db Jc, d db 3d"
ALL_IN = "p3 cbr 500, p1 f, p2 cc"
SIDE_POT = record(
    "p3 cbr 50, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 100, p2 cc, d db Jc, p1 cc, p2 cc, d db 3d",
    "p1 cc, p2 cc, p1 sm KsKh, p2 sm QsQh, p3 sm AsAh",
    stacks=(500, 500, 50),
    won={3: 147, 1: 196},
    rake=7,
)
HANDS = {
    "side pot and rake": SIDE_POT,
    "big-blind ante": record("p3 cbr 30, p1 f, p2 f", big_blind_ante=10, tournament=True),
    "straddle": record("p1 f, p2 f", straddle=3, ante=5, chip=500),
    "fixed-limit": record("p3 cbr 20, p1 f, p2 f", betting="fixed-limit", max_raises=0),
    "private cards": record("p3 f, p1 f", cards="AsAh ???? KsKh"),
    "declared winner": record(ALL_IN, BOARD, Action(WIN, 3)),
    "votes": record(
        ALL_IN,
        Action(RUN_TWICE, 2),
        Action(RUN_TWICE, 3),
        f"p2 sm KsKh, p3 sm AsAh, {BOARD}",
        *[Action("board", cards=cards, board=1) for cards in [(1, 2, 44), (8,), (17,)]],
        runs=2,
    ),
    "illegal raise": record("p3 cbr 15, p1 f, p2 f", won={3: 25}),
    "wrong winner": record("p3 f, p1 f", won={1: 10}),
}


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_comes_back_as_it_left(name):
    def essence(hand):
        verdict = audit(hand)
        public = [action for action in verdict.actions if action.kind != "deal"]
        table = hand.rules, hand.seats, hand.button, hand.posts, hand.hole_cards()
        return table, public, verdict.status, verdict.payout, verdict.stated

    text, losses = written([HANDS[name]], "ohh")
    [again] = read(text)

    assert [loss.message for loss in losses] == ["The hand has no date, so it is dated 1970-01-01."]
    assert essence(again) == essence(HANDS[name])
    assert (again.source.hand_id, again.source.started_at) == (None, None)


def test_other_programs_find_amounts_added_and_each_pot():
    hand = json.loads(written([SIDE_POT], "ohh")[0], parse_float=Decimal)["ohh"]

    preflop = [(each["action"], each["amount"]) for each in hand["rounds"][0]["actions"]]
    assert preflop == [("Post SB", 5), ("Post BB", 10), ("Raise", 50), ("Call", 45), ("Call", 40)]
    assert hand["rounds"][0]["actions"][2]["is_allin"] is True
    streets = [each["street"] for each in hand["rounds"]]
    assert streets == ["Preflop", "Flop", "Turn", "River", "Showdown"]
    assert [(pot["amount"], pot["rake"], pot["player_wins"]) for pot in hand["pots"]] == [
        (150, 3, [{"player_id": 2, "win_amount": 147}]),
        (200, 4, [{"player_id": 0, "win_amount": 196}]),
    ]


def test_what_cannot_be_written_is_reported():
    fold = record("p3 f, p1 f")
    hands = [
        replace(fold, game="Razz"),
        record("p3 f"),
        replace(fold, source=Source(unplaced_cards=(0, 1))),
    ]
    text, losses = written(hands, "ohh")

    assert len(read(text)) == 1
    assert [loss.hand_index for loss in losses if loss.whole_hand] == [0, 1]
    assert "hole cards are not written" in losses[2].message
