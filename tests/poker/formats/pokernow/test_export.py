import pytest

from poker.audit.settling import audit, public_record
from poker.cards.deck import parse_cards
from poker.history.packing import pack
from tests.poker.formats.pokernow import logs
from tests.poker.formats.pokernow.exports import BLINDS, STEAL, export, hand
from tests.poker.formats.support import nets, read


def test_the_export_and_the_log_give_the_same_hand():
    [exported] = read(export(hand([*STEAL, {"type": 12, "seat": 1, "cards": [None, "7c"]}])))
    [logged] = read(logs.log(*logs.hand(*logs.STEAL), "Ann shows a 7♣."))

    def essence(record):
        source = record.source
        public = pack(public_record(record, audit(record)))
        return public, record.seats, source.site, source.hand_id, source.started_at

    assert essence(exported) == essence(logged)


def test_the_exporter_is_the_hero():
    [record] = read(export(hand(STEAL)))

    assert (record.source.hero, record.hole_cards()) == (4, {4: parse_cards("Jd3c")})


def test_a_room_with_cents_counts_in_cents():
    bounty = {"type": 18, "receivedBounties": [[1, 8]], "paidBounties": [[4, 4], [7, 4]]}
    [record] = read(export(hand([*STEAL, bounty], cents=True)))

    assert nets(record) == {"Ann": 0.23, "Bob": -0.09, "Cy": -0.14}


def test_antes_and_a_straddle_are_posts():
    antes = [{"type": 1, "seat": seat, "value": 1} for seat in (1, 4, 7)]
    events = [*antes, *BLINDS, {"type": 6, "seat": 1, "value": 20}, *STEAL[3:5]]
    [record] = read(export(hand([*events, {"type": 10, "seat": 1, "value": 28}])))

    assert nets(record) == {"Ann": 17, "Bob": -6, "Cy": -11}


def test_a_bomb_pot_starts_on_both_flops():
    events = [
        {"type": kind, "seat": seat, "value": 20, "bombPot": True}
        for kind, seat in [(1, 4), (7, 7), (7, 1)]
    ]
    events += [{"type": 9, "run": 1, "cards": ["Th", "4s", "Kd"]}]
    events += [{"type": 9, "run": 2, "cards": ["Qd", "3s", "5d"]}]
    events += [{"type": 7, "seat": 4, "value": 10}, {"type": 11, "seat": 7}]
    events += [{"type": 11, "seat": 1}, {"type": 10, "seat": 4, "value": 60}]
    [record] = read(export(hand(events, bombPot=True, doubleBoard=True)))

    assert nets(record) == {"Ann": -20, "Bob": 40, "Cy": -20}


def test_a_download_that_was_cut_off_gives_the_hands_before_the_cut():
    first, fault = read(export(hand(STEAL), hand(STEAL))[:-200])

    assert audit(first).status == "ok"
    assert "cut off" in fault.message


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"bigBlind": "ten"}, "`bigBlind` must be a number."),
        ({"bigBlind": 10**400}, "`bigBlind` is too large."),
        ({"smallBlind": -5}, "`smallBlind` must not be negative."),
        ({"players": {}}, "`players` must be a list."),
        ({"players": [{"seat": 1, "stack": 5}]}, "`name` is missing."),
        ({"events": [{"payload": {"type": 9, "run": 99}}]}, "`run` must be from 1 to 4."),
    ],
)
def test_a_bad_field_is_named_and_spoils_only_its_hand(fields, message):
    bad, good = read(export(hand(STEAL) | fields, hand(STEAL)))

    assert (bad.message, bad.line, bad.hand_id) == (message, 5, "hand00000001")
    assert audit(good).status == "ok"


def test_a_name_that_no_database_could_hold_is_made_storable():
    [record] = read(export(hand(STEAL)).replace('"Ann"', r'"A\u0000\ud800"'))

    assert record.seats[0].name == "A\ufffd\ufffd"


def test_endless_nesting_is_refused():
    [item] = read('{"gameId": "x", "hands": [' + "[" * 100_000)

    assert "nested too deeply" in item.message


def test_a_show_in_which_every_card_stays_face_down_makes_none_public():
    [record] = read(export(hand([*STEAL, {"type": 12, "seat": 4, "cards": [None, None]}])))

    assert record.hole_cards() == {4: parse_cards("Jd3c")}
    assert public_record(record, audit(record)).known_cards() == {}
