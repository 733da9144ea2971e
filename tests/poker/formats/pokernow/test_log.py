from datetime import UTC, datetime

import pytest

from poker.audit.settling import audit
from poker.cards.deck import parse_cards
from poker.formats.pokernow.own_cards import exporter_ids, place_own_cards
from poker.history.record import Unreadable
from tests.poker.formats.pokernow.logs import (
    BLINDS,
    CHECK_DOWN,
    CHECKS,
    FLOP,
    LIMPS,
    RIVER,
    STEAL,
    TURN,
    hand,
    log,
)
from tests.poker.formats.support import nets, read

STOLEN = {"Ann": 15, "Bob": -5, "Cy": -10}
ANN_WINS = ["Ann shows a A♠, A♥."]
ALL_IN = [
    *BLINDS,
    "Ann raises to 500 and go all in",
    "Bob folds",
    "Cy calls 500 and go all in",
    "Ann shows a A♠, A♥.",
    "Cy shows a Q♠, Q♥.",
]


@pytest.mark.parametrize(
    ("dialect", "hand_id"),
    [
        ({"id": False}, None),
        ({}, "hand00000001"),
        ({"game": "No Limit Texas Hold'em"}, "hand00000001"),
    ],
)
def test_each_dialect_is_read(dialect, hand_id):
    [record] = read(log(*hand(*STEAL, **dialect)))

    assert nets(record) == STOLEN
    assert (record.source.hand_id, record.source.id_is_global) == (hand_id, bool(hand_id))
    assert record.source.started_at == datetime(2026, 3, 6, 19, 0, 1, 123000, tzinfo=UTC)


def test_hands_come_oldest_first():
    records = read(log(*hand(*STEAL), *hand(*STEAL, number=2)))

    assert [record.source.hand_id for record in records] == ["hand00000001", "hand00000002"]


@pytest.mark.parametrize(
    "name",
    [
        "calls_or_folds",
        'x" folds',
        "a @ b",
        'a @ b" calls 5',
        "#2 (5) | #3",
        "Žofie 🃏",
        "a, b; c",
        "Flop: [x]",
        '"',
    ],
)
def test_a_name_is_never_taken_for_anything_else(name):
    bounty = ["Ann paid 2 for the 7-2 bounty to Bob", "Bob collected 2 from the 7-2 bounty"]
    [record] = read(log(*hand(*STEAL), names={"Ann": name}))
    [paid] = read(log(*hand(*STEAL), *bounty, names={"Bob": name}))

    assert nets(record) == {name: 15, "Bob": -5, "Cy": -10}
    assert [action[:3] for action in audit(record).actions][:2] == [
        ("raise", 1, 3000),
        ("fold", 4, 0),
    ]
    assert nets(paid) == {"Ann": 13, name: -3, "Cy": -10}


def test_antes_that_start_in_the_second_hand_are_in_its_pot():
    antes = [f"{name} posts an ante of 5" for name in ("Ann", "Bob", "Cy")]
    play = [*BLINDS, *LIMPS, *CHECK_DOWN, *ANN_WINS]
    records = read(
        log(
            *hand(*play, "Ann collected 30 from pot with Pair, A's (combination: A♠, A♥)"),
            "The game's ante was changed from 0 to 5.",
            *hand(*antes, *play, "Ann collected 45 from pot", number=2),
        )
    )

    verdicts = [audit(record) for record in records]
    assert [(each.status, each.payout.pot) for each in verdicts] == [("ok", 3000), ("ok", 4500)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_and_suits_survive_the_encoding(encoding):
    lines = hand(*BLINDS, *LIMPS, *CHECK_DOWN, *ANN_WINS, "Ann collected 30 from pot")
    [record] = read(log(*lines, names={"Ann": "Žofie"}), encoding)

    assert record.seats[0].name == "Žofie"
    assert record.actions[3].cards == parse_cards("Th4sKd")


@pytest.mark.parametrize("stack", ["2,500", "2'500", "2 500"])
def test_grouped_digits_are_one_number(stack):
    stacks = f"Player stacks: #1 Ann ({stack}) | #4 Bob (500) | #7 Cy (500)"
    [record] = read(log(*hand(*STEAL, stacks=stacks)))

    assert record.seats[0].stack == 250_000


def test_an_ambiguous_number_is_refused_with_its_line():
    stacks = "Player stacks: #1 Ann (2,50) | #4 Bob (500) | #7 Cy (500)"
    [item] = read(log(*hand(*STEAL, stacks=stacks)))

    assert (item.line, item.hand_id) == (10, "hand00000001")
    assert "'2,50'" in item.message


def test_a_raise_over_a_straddle_may_add_one_big_blind():  # R14
    lines = ["Ann posts a straddle of 20", "Bob raises to 30", "Cy folds", "Ann folds"]
    [record] = read(log(*hand(*BLINDS, *lines, "Bob collected 50 from pot")))

    assert nets(record) == {"Ann": -20, "Bob": 30, "Cy": -10}


def test_a_missed_big_blind_is_live_and_a_missing_small_blind_dead():  # R25
    posts = ["Ann posts a missing small blind of 5", "Ann posts a missed big blind of 10"]
    lines = ["Ann checks", "Bob folds", "Cy raises to 30", "Ann folds", "Cy collected 30 from pot"]
    [record] = read(log(*hand(*BLINDS, *posts, *lines)))

    assert nets(record) == {"Ann": -15, "Bob": -5, "Cy": 20}


def test_the_small_blind_counts_towards_its_missed_big_blind():
    posts = ["Bob posts a missing small blind of 5", "Bob posts a missed big blind of 10"]
    lines = ["Ann raises to 20", "Bob folds", "Cy folds", "Ann collected 35 from pot"]
    [record] = read(log(*hand(*BLINDS, *posts, *lines)))

    assert nets(record) == {"Ann": 25, "Bob": -15, "Cy": -10}


@pytest.mark.parametrize(("ann", "button"), [(1, 3), (3, 3)])
def test_a_dead_button_lies_before_the_small_blind_even_under_a_newcomer(ann, button):  # R24
    stacks = f"Player stacks: #{ann} Ann (500) | #4 Bob (500) | #7 Cy (500)"
    [record] = read(log(*hand(*STEAL, dealer="(dead button)", stacks=stacks)))

    assert (record.button, nets(record)) == (button, STOLEN)


def test_a_newcomer_in_a_dead_small_blind_opens_the_flop_under_a_dead_button():  # R26
    posts = ["Dead Small Blind", "Cy posts a big blind of 10"]
    lines = [*posts, *LIMPS, *CHECK_DOWN, *ANN_WINS, "Ann collected 30 from pot"]
    [record] = read(log(*hand(*lines, dealer="(dead button)")))

    assert (record.button, record.rules.small_blind) == (3, 500)
    assert nets(record) == {"Ann": 20, "Bob": -10, "Cy": -10}


def test_a_short_big_blind_leaves_the_announced_one_to_call():  # R11
    stacks = "Player stacks: #1 Ann (5.00) | #4 Bob (5.00) | #7 Cy (0.04)"
    posts = ["Bob posts a small blind of 0.10", "Cy posts a big blind of 0.04 and go all in "]
    announced = "The game's big blind was changed from 20 to 25."
    [record] = read(log(announced, *hand(*posts, stacks=stacks)))

    assert (record.rules.small_blind, record.rules.big_blind, record.rules.chip) == (10, 25, 1)


@pytest.mark.parametrize("spelt", [str, str.title])
def test_a_bomb_pot_on_a_double_board_is_split_between_the_boards(spelt):  # R30
    antes = ["Bob posts a bet of 20 (bomb pot bet)"]
    antes += [f"{name} calls 20 (bomb pot bet)" for name in ("Cy", "Ann")]
    streets = [
        *(FLOP, "Flop (second board):  [Q♦, 3♠, 5♦]", *CHECKS),
        *(TURN, "Turn (second board): Q♦, 3♠, 5♦ [7♣]", *CHECKS),
        *(RIVER, "River (second board): Q♦, 3♠, 5♦, 7♣ [J♠]", *CHECKS),
    ]
    ending = [*ANN_WINS, "Ann collected 30 from pot", "Cy shows a Q♠, Q♥."]
    ending += ["Cy collected 30 from pot with Three of a Kind, Q's on the second board"]
    streets = [line.replace("second board", spelt("second board")) for line in streets]
    [record] = read(log(*hand(*antes, *streets, *ending)))

    assert (record.rules.bomb_pot, record.rules.boards) == (True, 2)
    assert nets(record) == {"Ann": 10, "Bob": -20, "Cy": 10}


def test_an_all_in_may_be_run_three_times():  # R29
    votes = ["Ann chooses to  run it twice.", "All players in hand choose to run it twice."]
    runs = [FLOP, TURN, RIVER]
    runs += ["Flop (second run):  [Q♦, 3♠, 5♦]", "Turn (second run): Q♦, 3♠, 5♦ [7♣]"]
    runs += ["River (second run): Q♦, 3♠, 5♦, 7♣ [J♠]", "Flop (third run):  [2♦, 3♦, 8♥]"]
    runs += ["Turn (third run): 2♦, 3♦, 8♥ [8♣]", "River (third run): 2♦, 3♦, 8♥, 8♣ [K♠]"]
    paid = [f"{name} collected 335 from pot" for name in ("Ann", "Cy", "Ann")]
    [record] = read(log(*hand(*ALL_IN, *votes, *runs, *paid)))

    assert nets(record) == {"Ann": 170, "Bob": -5, "Cy": -165}


def test_a_bounty_paid_after_the_hand_ends_is_in_its_nets():
    after = ["Ann shows a 7♣, 2♦.", "Undealt cards:  [A♦, 3♠, 5♦, 6♠, J♥]"]
    after += [f"{name} paid 4 for the 7-2 bounty to Ann" for name in ("Bob", "Cy")]
    first, second = read(
        log(*hand(*STEAL), *after, "Ann collected 8 from the 7-2 bounty", *hand(*STEAL, number=2))
    )

    assert nets(first) == {"Ann": 23, "Bob": -9, "Cy": -14}
    assert first.shown_cards() == {1: parse_cards("7c2d")}
    assert nets(second) == STOLEN


def test_a_player_keeps_their_seat_and_last_id_when_it_changes_in_mid_hand():
    change = 'The player "Ann @ new" changed the ID from id-Ann to new because authenticated login.'
    lines = ['"Ann @ new" raises to 30', "Bob folds", "Cy folds"]
    first, second = read(
        log(
            *hand(*STEAL),
            *hand(*BLINDS, change, *lines, '"Ann @ new" collected 25 from pot', number=2),
        )
    )

    assert nets(second) == STOLEN
    assert first.seats[0].site_id == second.seats[0].site_id == "new"


def test_another_game_is_unsupported_and_keeps_its_nets():
    [record] = read(log(*hand(*STEAL, game="(Pot Limit Omaha 6 Hi/Lo 8 or Better)")))

    assert nets(record, "unsupported") == STOLEN


def test_a_log_that_enters_players_into_a_tournament_holds_tournament_hands():
    entry = "The player Ann is in the tournament with a stack of 500."

    assert read(log(entry, *hand(*STEAL)))[0].rules.tournament
    assert not read(log(*hand(*STEAL)))[0].rules.tournament


def test_a_wrong_payout_is_a_mismatch_at_its_line():
    [record] = read(log(*hand(*STEAL[:-1], "Ann collected 24 from pot")))

    verdict = audit(record)
    assert (verdict.status, verdict.finding.line) == ("mismatch", 3)


def test_an_illegal_raise_is_found_at_its_line():
    [record] = read(log(*hand(*BLINDS, "Ann raises to 19", *STEAL[3:])))

    finding = audit(record).finding
    assert (finding.rule, finding.line) == ("R3", 7)


def test_a_log_cut_at_both_ends_keeps_the_indexes_of_its_whole_hands():
    lines = [*hand(*STEAL)[4:], *hand(*STEAL, number=2), *hand(*STEAL, number=3)[:-3]]
    whole, unfinished, fragment = read(log(*lines))

    assert nets(whole) == STOLEN
    assert audit(unfinished).status == "incomplete"
    assert fragment.message == "The log begins in the middle of a hand."


@pytest.mark.parametrize(
    ("place", "line", "message"),
    [
        (0, "Dead Small Blind", "no `starting hand` line"),
        (0, "-- starting hand #2 --", "does not name a game"),
        (1, "Player stacks: #1 Ann (500) | #1 Bob (500)", "Seat 1 is listed twice"),
        (4, "Dee raises to 30", "a player who is in this hand"),
        (4, "Ann dances", "not something that a player does"),
        (4, "Ann raises by 20", "not something that a player does"),
        (4, "Flop:  [10?, 4?, K?]", "suit signs were lost"),
    ],
)
def test_a_bad_line_spoils_only_its_own_hand(place, line, message):
    spoilt = hand(*STEAL, number=2)
    spoilt[place] = line
    before, bad, after = read(log(*hand(*STEAL), *spoilt, *hand(*STEAL, number=3)))

    assert isinstance(bad, Unreadable)
    assert message in bad.message
    assert nets(before) == nets(after) == STOLEN


def test_own_cards_belong_to_nobody_until_they_are_shown():
    records = read(
        log(
            *hand("Your hand is J♦, 3♣", *STEAL),
            "Ann shows a A♠, A♥.",
            *hand("Your hand is 10♦, 2♣", *STEAL, number=2),
            "Bob shows a 10♦.",
        )
    )

    assert records[0].hole_cards() == {}
    assert exporter_ids(records[:1]) == set()
    assert place_own_cards(records[0], set()) is records[0]
    assert exporter_ids(records) == {"id-Bob"}
    placed = place_own_cards(records[0], {"id-Bob"})
    assert (placed.hole_cards(), placed.source.hero) == ({4: parse_cards("Jd3c")}, 4)
    assert nets(placed) == STOLEN


@pytest.mark.parametrize(
    "notice",
    [
        "The game's big blind was changed from 10 to \u0662\u0660.",
        "The player Ann joined the game with a stack of \u0662\u0660.",
    ],
)
def test_a_notice_with_figures_of_another_script_is_passed_over(notice):
    [record] = read(log(notice, *hand(*STEAL)))

    assert audit(record).status == "ok"
