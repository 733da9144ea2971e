import json
from datetime import UTC, datetime

import pytest

from poker.audit.settling import audit
from tests.poker.formats.support import nets, read

STEAL = ["p3 cbr 30", "p1 f", "p2 f"]
STOLEN = {"p1": -5, "p2": -10, "p3": 15}
BOARD = ["d db Th4sKd", "d db 2c", "d db 9s"]


def hand(actions=STEAL, **fields):
    values = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [5, 10, 0],
        "min_bet": 10,
        "starting_stacks": [500, 500, 500],
        "actions": actions,
    }
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in (values | fields).items())


LAS_VEGAS = {"city": "Las Vegas", "region": "Nevada", "country": "United States of America"}
LOCAL_TIME = hand(year=2026, month=3, day=6, **LAS_VEGAS) + "time = 20:00:00\n"


def one(*actions, **fields):
    [record] = read(hand(*actions, **fields))
    return record


def test_a_file_holds_one_hand_or_tables_of_them():
    several = read(f"# Friday\n[1]\n{hand(hand=7)}\n['second hand']  # late\n{hand()}[_notes]\na=1")

    assert [(each.source.hand_id, each.source.line) for each in several] == [("7", 2), (None, 11)]
    assert [nets(each) for each in (one(), *several)] == [STOLEN] * 3


def test_heads_up_the_arrays_are_reversed():  # R2
    record = one(["p2 f"], antes=[0, 3], blinds_or_straddles=[5, 10], starting_stacks=[500, 500])

    assert sorted(record.posts) == [
        ("big_blind", 1, 1000),
        ("small_blind", 2, 500),
        ("table_ante", 1, 300),
    ]
    assert nets(record) == {"p1": 5, "p2": -5}


@pytest.mark.parametrize(("trimming", "won"), [(True, 4), (False, 10)])
def test_a_short_ante_wins_all_the_antes_unless_they_are_trimmed(trimming, won):  # R12
    actions = ["p1 f", *BOARD, "p3 sm AsAh", "p2 sm QsQh"]
    record = one(
        actions, antes=[5] * 3, starting_stacks=[500, 500, 2], ante_trimming_status=trimming
    )

    assert nets(record)["p3"] == won


def test_stated_seats_are_kept_if_they_run_clockwise():
    assert [seat.number for seat in one(seats=[7, 2, 4]).seats] == [7, 2, 4]
    assert [seat.number for seat in one(seats=[7, 4, 2]).seats] == [1, 2, 3]


def test_a_comment_or_an_empty_action_keeps_its_index():
    finding = audit(one(["# a slow start", "", "p3  cbr 19 # oops"])).finding

    assert (finding.code, finding.action_index) == ("raise_too_small", 2)


def test_a_fault_is_found_at_its_line_in_an_array_of_many_lines():
    [record] = read(hand(["p3 cc", "p1 cc", "p2 cbr 15"]).replace('", "', '",\n  "'))

    assert audit(record).finding.line == 8


def test_unknown_cards_at_showdown_leave_the_winner_to_the_source():
    actions = ["p3 cbr 500", "p1 f", "p2 cc", *BOARD, "p3 sm ????", "p2 sm ????"]

    assert nets(one(actions, winnings=[0, 1002, 0])) == {"p1": -5, "p2": 502, "p3": -500}
    assert audit(one(actions)).finding.code == "winner_unknown"


def test_a_dash_shows_the_cards_that_were_dealt():
    actions = ["d dh p2 QsQh", "d dh p3 AsAh", "p3 cbr 500", "p1 f", "p2 cc", "p3 sm -", "p2 sm -"]

    assert nets(one([*actions, *BOARD]))["p3"] == 505


def test_unknown_stacks_are_deep():
    [record] = read(hand().replace("500", "inf"))

    assert nets(record) == STOLEN


def test_a_floats_noise_is_dropped():
    record = one(["p3 f", "p1 f"], blinds_or_straddles=[0.1, 0.1 + 0.2, 0], min_bet=0.3)

    assert nets(record) == {"p1": -0.1, "p2": 0.1}


def test_a_time_becomes_utc_by_its_zone():
    text = hand(year=2026, month=3, day=6, time_zone="Europe/Prague") + "time = 20:00:00\n"

    assert read(text)[0].source.started_at == datetime(2026, 3, 6, 19, tzinfo=UTC)


@pytest.mark.parametrize(
    ("fields", "is_unknown"),
    [
        (LAS_VEGAS, True),
        (LAS_VEGAS | {"time_zone": "UTC"}, False),
        ({"time_zone": "Mars/Olympus"}, True),
        ({"city": "Brno"}, False),
    ],
)
def test_a_local_time_without_a_zone_is_marked(fields, is_unknown):
    [record] = read(hand(year=2026, month=3, day=6, **fields) + "time = 20:00:00\n")

    assert (record.source.started_at.hour, record.source.zone_is_unknown) == (20, is_unknown)


@pytest.mark.parametrize(
    ("fields", "order", "winner"),
    [
        ({"blinds_or_straddles": [1, 2, 4, 0, 0, 0]}, "45612", {"p3": 3}),
        ({"blinds_or_straddles": [1, 2, 4, 8, 0, 0]}, "56123", {"p4": 7}),
        ({"blinds_or_straddles": [1, 2, 0, 0, 0, 4]}, "12345", {"p6": 3}),
        ({"blinds_or_straddles": [1, 2, 8, 0, 0, 4]}, "45612", {"p3": 7}),
        ({"blinds_or_straddles": [0] * 6, "antes": [0, 0, 0, 0, 0, 10]}, "23456", {"p1": 10}),
    ],
)
def test_the_specifications_straddles_and_button_ante_are_legal(fields, order, winner):
    opening = ["p1 cbr 2"] if "antes" in fields else []
    table = {"antes": [0] * 6, "min_bet": 2, "starting_stacks": [200] * 6}
    record = one([*opening, *(f"p{player} f" for player in order)], **table | fields)

    assert winner.items() <= nets(record).items()


def test_another_game_is_unsupported_and_keeps_its_nets():
    record = one(variant="N2L1D", finishing_stacks=[495, 490, 515])

    assert (record.game, nets(record, "unsupported")) == ("Single Draw 2-7 Lowball", STOLEN)


def test_a_hand_pasted_in_a_code_fence_is_read():
    assert nets(read(f"```toml\n{hand()}```\n")[0]) == STOLEN


@pytest.mark.parametrize(
    ("fields", "line", "cause"),
    [
        ({"variant": "XX"}, 2, "'variant' should be one of"),
        ({"antes": [0, 0]}, 3, "'antes' has 2 items for 3 players"),
        ({"min_bet": "ten"}, 5, "'min_bet' should hold a number"),
        ({"starting_stacks": [500, 500, 0.001]}, 6, "finer than a hundredth"),
        ({"starting_stacks": [500, 500, -1]}, 6, "cannot be negative"),
        ({"actions": ["p3 dances"]}, 7, "is not an action"),
        ({"actions": ["p4 f"]}, 7, "not among the 3"),
        ({"_betting": "spread"}, 8, "'betting' cannot be spread"),
        ({"day": 31, "month": 2, "year": 2026}, 8, "The date is impossible"),
        ({"event": None}, 8, "not valid TOML"),
    ],
)
def test_a_bad_field_is_named_and_spoils_only_its_own_hand(fields, line, cause):
    bad, good = read(f"[1]\n{hand(**fields)}[2]\n{hand()}")

    assert bad.line == line
    assert cause in bad.message
    assert nets(good) == STOLEN


@pytest.mark.parametrize("text", ["min_bet = 10", "seats = [01, 2]", "hand = 01", "a = [1,,2]"])
def test_what_toml_forbids_is_refused_with_its_line(text):
    [refusal] = read(f"{hand()}{text}\n")

    assert "not valid TOML" in refusal.message
    assert refusal.line == hand().count("\n") + 1


def test_lines_that_look_like_fields_are_none_inside_a_text_or_a_table():
    [record] = read(hand() + 'event = """\nhand = 7\n"""\n[_notes]\ntable = "Den"\n')
    [again] = read(hand() + '[_notes]\ntable = "Den"\n')

    assert (record.source.hand_id, record.source.table, again.source.table) == (None, "", "")


def test_a_hand_whose_number_is_too_long_to_write_is_unreadable():
    [item] = read(f"{hand()}hand = 0x{'f' * 5000}\n")

    assert item.message.startswith("A number is too long")
