from dataclasses import replace

import pytest

from poker.audit.settling import audit, public_record
from poker.engine import rules
from poker.engine.actions import DEAL, HOUSE_CHIPS, RAISE, Action, Post
from poker.engine.amounts import chips
from poker.history.record import Claim, Source
from tests.poker.play import record

CHECKED_DOWN = (
    "p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cc, d db Js, p2 cc, p3 cc, d db 4c, p2 cc, p3 cc"
)
ACES_WIN = CHECKED_DOWN + ", p2 sm AsAh, p3 sm KsKh"
TIE = CHECKED_DOWN + ", p2 sm AsKh, p3 sm AdKd"


def nets(payout):
    return [payout.nets[seat] / 100 for seat in sorted(payout.nets)]


def claiming(actions, **claim):
    return replace(record(actions), claim=Claim(**claim))


def test_a_finished_hand_that_claims_nothing_is_ok():
    verdict = audit(record(ACES_WIN))

    assert (verdict.status, nets(verdict.payout)) == ("ok", [-5, 15, -10])


def test_the_rake_is_taken_from_the_source():
    verdict = audit(record(ACES_WIN, won={2: 24}, rake=1))

    assert (verdict.status, nets(verdict.payout)) == ("ok", [-5, 14, -10])


def test_paying_the_loser_is_a_mismatch_that_keeps_both_figures():
    verdict = audit(record(ACES_WIN, won={3: 24}, rake=1))

    assert (verdict.status, verdict.finding.code) == ("mismatch", "wrong_winner")
    assert (nets(verdict.payout), nets(verdict.stated)) == ([-5, 14, -10], [-5, -10, 14])
    assert verdict.finding.message == (
        "The source pays 24 to p3; the hand pays 24 to p2 after a rake of 1."
    )


@pytest.mark.parametrize(
    ("actions", "won"),
    [(ACES_WIN, {2: 26}), (ACES_WIN, {2: 24}), (ACES_WIN, {2: 24, 3: 1}), (TIE, {2: 14, 3: 11})],
)
def test_one_chip_out_is_a_mismatch(actions, won):
    assert audit(record(actions, won=won)).status == "mismatch"


@pytest.mark.parametrize("won", [{2: 1300, 3: 1200}, {2: 1200, 3: 1300}, {2: 1250, 3: 1250}])
def test_the_source_says_who_got_the_odd_chip(won):
    verdict = audit(claiming(TIE, won=won, rake=0))

    assert (verdict.status, verdict.payout.won) == ("ok", won)


@pytest.mark.parametrize(("won", "status"), [(23, "ok"), (22, "mismatch"), (26, "mismatch")])
def test_an_unstated_rake_is_at_most_a_tenth_of_the_pot(won, status):
    assert audit(claiming(ACES_WIN, won={2: chips(won)})).status == status


def test_finishing_stacks_serve_as_a_claim():
    right, wrong = ({1: chips(495), 2: chips(p2), 3: chips(1005 - p2)} for p2 in (515, 490))

    assert audit(claiming(ACES_WIN, stacks=right)).status == "ok"
    assert audit(claiming(ACES_WIN, stacks=wrong)).status == "mismatch"


def test_a_walk_may_count_the_uncalled_blind_only_where_the_source_does_that():
    walk = {"won": {2: chips(15)}, "rake": 0}

    assert audit(claiming("p3 f, p1 f", **walk)).status == "mismatch"
    verdict = audit(claiming("p3 f, p1 f", may_include_uncalled=True, **walk))
    assert (verdict.status, verdict.payout.won) == ("ok", {2: chips(10)})


def test_money_from_outside_the_pot_enters_the_net():
    told = claiming(ACES_WIN, won={2: chips(30)}, rake=0, outside={3: chips(4)})
    told.posts.append(Post(HOUSE_CHIPS, 0, chips(5)))

    assert nets(audit(told).payout) == [-5, 20, -6]


def test_the_source_names_a_winner_whose_cards_are_unknown():
    told = record(CHECKED_DOWN, "p2 sm AsAh", won={3: 25})

    assert audit(told).status == "ok"
    assert audit(replace(told, claim=None)).finding.code == "winner_unknown"


def test_where_silence_is_a_muck_the_shown_hand_wins():
    told = record(CHECKED_DOWN, "p2 sm 8c3d", won={3: 25}, house=[rules.SILENT_MUCK])

    assert audit(told).status == "mismatch"


def test_an_unknown_short_stack_cannot_be_paid_the_side_pot():
    all_in = "p3 cbr 200, p1 cc, p2 cc, d db 2c7d9h, d db Js, d db 4c, p2 sm AsAh, p3 sm KsKh"

    assert audit(record(all_in, stacks=(50, 200, 200), won={1: 150, 2: 300})).status == "ok"
    assert audit(record(all_in, stacks=(50, 200, 200), won={1: 450})).status == "mismatch"


def test_known_cards_decide_a_showdown_that_the_source_does_not_log():
    told = record(CHECKED_DOWN, cards="8c3d AsAh KsKh", won={3: 25})

    assert audit(told).status == "mismatch"


def test_an_illegal_hand_is_kept_with_its_stated_result_if_that_balances():
    told = record("p3 cbr 35, p1 cbr 59, p2 f, p3 f", won={1: 80})
    told.source = Source(line=1, lines=[7, 8, 9, 10])

    verdict = audit(told)

    assert verdict.finding == ("raise_too_small", "p1 raised to 59; the least is 60.", "R3", 1, 8)
    assert (verdict.status, nets(verdict.payout)) == ("illegal", [45, -10, -35])
    assert audit(record("p3 cbr 35, p1 cbr 59, p2 f, p3 f", won={1: 81})).payout is None


def test_a_hand_with_a_ruling_is_flagged_and_settled_by_the_engine():
    verdict = audit(record(Action(RAISE, 3, chips(15), ruling=True), "p1 f, p2 f"))

    assert (verdict.status, nets(verdict.payout)) == ("illegal", [-5, -10, 15])


def test_a_hand_that_stops_short_is_incomplete_unless_it_is_illegal():
    assert audit(record("p3 cbr 35")).finding.message == "The hand stops with p1 to act."
    assert audit(record("p3 cc, p1 cc, p2 cc")).finding.message == "The hand stops before the flop."
    assert audit(replace(record("p3 cbr 15"), cut_off="It was cancelled.")).status == "illegal"


def test_another_game_is_only_added_up():
    verdict = audit(replace(record("p3 cbr 11, p1 f, p2 f", won={3: 24}, rake=1), game="Omaha"))

    assert (verdict.status, nets(verdict.payout)) == ("unsupported", [-5, -10, 14])


@pytest.mark.parametrize(
    "told",
    [
        record(CHECKED_DOWN, cards="8c3d AsAh KsKh"),
        record(CHECKED_DOWN, cards="8c3d AsAh KsKh", won={3: 25}),
        record(ACES_WIN, cards="Js3d", won={2: 25}),
        record(ACES_WIN, cards="8c3d QsQh", won={2: 25}),
        record("p3 f, p1 f", cards="AsAh AsKd", won={2: 10}),
    ],
)
def test_the_public_record_audits_alike_without_the_private_cards(told):
    verdict = audit(told)

    public = public_record(told, verdict)

    assert DEAL not in {action.kind for action in public.actions}
    again = audit(public)
    assert (again.status, again.payout) == (verdict.status, verdict.payout)
    assert verdict.payout is not None
