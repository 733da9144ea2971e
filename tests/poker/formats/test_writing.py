"""A hand comes back from every format as it left, and what cannot is reported."""

import json
import warnings
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest
from pokerkit import HandHistory

from poker import formats
from poker.audit.settling import audit
from poker.cards.deck import parse_cards
from poker.engine.actions import (
    BOARD,
    DEAD_BLIND,
    DEALER,
    HOUSE_CHIPS,
    LIVE_BLIND,
    WIN,
    Action,
    Post,
)
from poker.engine.rules import HOUSE_RULES, RAISE_UNANSWERED, SHORT_COVER
from poker.engine.variants import OMAHA_HI_LO, TEXAS_HOLDEM
from poker.history.record import Claim, Source
from tests.poker.engine.test_random_play import play_out, random_table
from tests.poker.formats.samples import NAMES
from tests.poker.formats.support import essence, read, replayed_by_pokerkit, written
from tests.poker.play import record

DATED = Source(started_at=datetime(2026, 3, 6, 19, tzinfo=UTC))
RUN_OUT = "d db 2c7d9h, d db Jc, d db 3d"
ALL_IN = "p3 cbr 500, p1 f, p2 cc"
SHOWS = "p2 sm KsKh, p3 sm AsAh"
SECOND_RUN = [Action(BOARD, cards=parse_cards(each), board=1) for each in ("Kd4c5c", "8d", "Td")]
STEAL = record("p3 cbr 30, p1 f, p2 f")

PLAIN = {
    "side pot": record(
        f"p3 cbr 50, p1 cbr 500, p2 cc, {RUN_OUT}, p1 sm QsQh, {SHOWS}", stacks=(500, 500, 50)
    ),
    "heads-up": record("p2 cbr 30, p1 f", stacks=(500, 500)),
    "antes": record("p3 cbr 30, p1 f, p2 f", ante=5),
    "big-blind ante": record("p3 cbr 30, p1 f, p2 f", big_blind_ante=10, tournament=True),
    "straddle": record("p1 f, p2 f", straddle=3, chip=500),
    "fixed-limit": record("p3 cbr 20, p1 f, p2 f", betting="fixed-limit"),
    "private cards": record("p3 f, p1 f", cards="AsAh ???? KsKh"),
    "muck": record(ALL_IN, RUN_OUT, "p3 sm AsAh, p2 sm"),
}
UNUSUAL = {
    "negative one": record(
        "p3 cbr 30, p1 f, p2 f", missed=[Post(LIVE_BLIND, 3, 1000), Post(DEAD_BLIND, 3, 500)]
    ),
    "pot-limit": record("p3 cbr 35, p1 f, p2 f", betting="pot-limit"),
    "betting cap": record("p3 cbr 200, p1 f, p2 cc", RUN_OUT, SHOWS, cap=20_000),
    "board after the first": record(ALL_IN, RUN_OUT, *SECOND_RUN, SHOWS, runs=2),
    "won without showing": record(ALL_IN, RUN_OUT, Action(WIN, 3)),
    "nobody could call": record(
        f"p3 cbr 50, p1 f, p2 cbr 200, {RUN_OUT}, {SHOWS}",
        stacks=(500, 500, 50),
        house=[RAISE_UNANSWERED],
    ),
    "house rule": record("p3 cbr 15, p1 f, p2 f", stacks=(15, 15, 500), house=[SHORT_COVER]),
    "site added": replace(STEAL, posts=[Post(HOUSE_CHIPS, DEALER, 5000), *STEAL.posts]),
    "outside the pot": replace(STEAL, claim=Claim({3: 2500}, 0, outside={3: 700, 1: -700})),
}
CASHED_OUT = replace(
    record(ALL_IN, RUN_OUT, SHOWS), claim=Claim({3: 100_500}, 0, outside={3: -20_000, 2: 17_750})
)
FLAWED = {
    "cash-outs": CASHED_OUT,
    "rake": record(ALL_IN, RUN_OUT, SHOWS, won={3: 1000}, rake=5),
    "bomb pot": record("d db 2c7d9h, p1 cbr 10, p2 f, p3 f", ante=20, bomb_pot=True),
    "illegal raise": record("p3 cbr 15, p1 f, p2 f", won={3: 25}),
    "wrong winner": record(ALL_IN, RUN_OUT, SHOWS, won={2: 1005}),
}
HANDS = {name: replace(hand, source=DATED) for name, hand in (PLAIN | UNUSUAL | FLAWED).items()}


@pytest.mark.parametrize("to", formats.WRITERS)
@pytest.mark.parametrize("name", HANDS)
def test_a_hand_comes_back_as_it_left(name, to):
    text, losses = written([HANDS[name]], to)
    [again] = read(text)

    assert essence(again) == essence(HANDS[name])
    assert again.source.started_at == DATED.started_at
    assert losses == [] or name not in PLAIN


@pytest.mark.parametrize("to", formats.WRITERS)
@pytest.mark.parametrize("name", NAMES)
def test_any_name_comes_back(name, to):
    hand = HANDS["side pot"]
    hand = replace(hand, seats=[*hand.seats[:2], hand.seats[2]._replace(name=name)])

    assert essence(read(written([hand], to)[0])[0]) == essence(hand)


def test_a_name_that_would_break_a_line_is_changed_and_reported():
    seats = [seat._replace(name="Hand #1:\nx") for seat in STEAL.seats]
    text, losses = written([replace(STEAL, seats=seats, source=DATED)], "pokerstars")

    assert len({seat.name for seat in read(text)[0].seats}) == len(losses) == 3


@pytest.mark.parametrize("name", [*PLAIN, "negative one"])
def test_pokerkit_replays_our_phh_to_the_same_stacks(name):
    history, state = replayed_by_pokerkit(written([HANDS[name]], "phh")[0])

    assert state.stacks == history.finishing_stacks


@pytest.mark.parametrize("words", UNUSUAL)
def test_what_other_programs_will_miss_in_phh_is_reported(words):
    [loss] = written([HANDS[words]], "phh")[1]

    assert words in loss.message
    assert not loss.whole_hand


def test_part_of_an_ante_beside_a_big_blind_ante_is_reported():
    hand = record(f"p1 f, {RUN_OUT}, {SHOWS}", stacks=(500, 500, 2), ante=5, big_blind_ante=10)
    [in_phh], [in_text] = (written([hand], to)[1] for to in ("phh", "pokerstars"))

    assert "part of an ante" in in_phh.message
    assert (in_phh.whole_hand, in_text.whole_hand) == (False, True)


@pytest.mark.parametrize("to", formats.WRITERS)
def test_a_hand_that_a_format_cannot_hold_is_reported_and_the_rest_are_written(to):
    hands = [replace(STEAL, game="Razz"), HANDS["antes"], record("p3 cbr 900")]
    text, losses = written(hands, to)

    assert [essence(each) for each in read(text)] == [essence(hands[1])]
    assert [(loss.hand_index, loss.whole_hand) for loss in losses] == [(0, True), (2, True)]


def test_only_phh_holds_an_unfinished_hand():
    texts = {to: written([record("p3 cbr 30")], to)[0] for to in formats.WRITERS}

    assert [to for to in texts if texts[to]] == ["phh"]
    assert audit(read(texts["phh"])[0]).status == "incomplete"


def test_pokerkit_parses_our_pokerstars_text():
    hand = replace(HANDS["side pot"], source=replace(DATED, currency="USD"))
    with warnings.catch_warnings(action="ignore"):
        [history] = HandHistory.from_pokerstars(written([hand], "pokerstars")[0], error_status=True)
        *_, state = history

    assert state.stacks == [0, 900, 150]


def test_a_trackers_hand_number_does_not_depend_on_who_exports():
    hand = HANDS["private cards"]
    views = [hand, hand.with_hole_cards({}), HANDS["antes"]]
    first, same, other = (
        read(written([each], "pokerstars")[0])[0].source.hand_id for each in views
    )

    assert first == same != other


def test_a_cash_out_is_in_pokerstars_own_words():
    text, [loss] = written(
        [replace(CASHED_OUT, source=replace(DATED, currency="USD"))], "pokerstars"
    )
    winner, loser = (CASHED_OUT.seats[at].name for at in (2, 1))

    assert f"{winner} cashed out the hand for $805 | Cash Out Fee $0\n" in text
    assert f"{loser} cashed out the hand for $177.50 | Cash Out Fee $0\n" in text
    assert "won ($1005) with one pair" in text
    assert text.count("(pot not awarded as player cashed out)") == 1
    assert "collected" not in text
    assert "Burncard [observer]" not in text
    assert "fee" in loss.message


def test_a_bounty_is_no_cash_out_in_pokerstars_text():
    text, [loss] = written([HANDS["outside the pot"]], "pokerstars")

    assert "cash" not in text.lower()
    assert "outside the pot" in loss.message


def test_open_hand_history_has_its_own_words_for_cash_outs_and_bounties():
    text, losses = written([HANDS["cash-outs"], HANDS["outside the pot"]], "ohh")
    cashed, bounty = (json.loads(line)["ohh"] for line in text.split("\n\n")[:2])

    assert cashed["pots"][0]["player_wins"] == [
        {"player_id": 2, "win_amount": 1005, "cashout_amount": 805},
        {"player_id": 1, "win_amount": 0, "cashout_amount": 177.5},
    ]
    paid = [(each["action"], each["amount"]) for each in bounty["rounds"][-1]["actions"][-2:]]
    assert paid == [("Player Adjustment", 7), ("Player Adjustment", -7)]
    assert losses == []


@pytest.mark.parametrize("variant", [TEXAS_HOLDEM, OMAHA_HI_LO], ids=str)
def test_random_play_under_any_house_rules_comes_back_from_pokerstars_text(variant):
    """The writer reads back only unusual hands, so this holds its idea of a usual one."""
    chance, kept = Random(variant.name), 0
    for _ in range(80):
        table = random_table(chance, variant, one_board=chance.random() < 0.8)
        house = frozenset(chance.sample(HOUSE_RULES, chance.randint(0, 3)))
        told, _ = play_out(replace(table, rules=replace(table.rules, house=house)), chance)
        if text := written([told], "pokerstars")[0]:
            before, after = audit(told), audit(read(text)[0])
            assert (after.status, after.payout.nets) == (before.status, before.payout.nets), text
            kept += 1

    assert kept > 60


@pytest.mark.parametrize("to", ["ohh", "pokerstars"])
@pytest.mark.parametrize("won", [{9: 2500}, {3: 3000, 1: -500}, {3: 0}])
def test_a_payout_that_no_list_of_winners_can_hold_leaves_its_hand_out(won, to):
    text, [loss] = written([replace(STEAL, claim=Claim(won=won), source=DATED)], to)

    assert (text, loss.whole_hand) == ("", True)
    assert "cannot hold a payout" in loss.message


@pytest.mark.parametrize("to", ["phh", "pokerstars"])
@pytest.mark.parametrize("button", [-1, 100])
def test_a_button_whose_number_would_not_read_back_leaves_its_hand_out(button, to):
    text, [loss] = written([replace(STEAL, button=button, source=DATED)], to)

    assert (text, loss.whole_hand) == ("", True)
    assert "not from 0 to 99" in loss.message
