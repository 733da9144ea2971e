from datetime import UTC, datetime

import pytest

from poker.audit.settling import audit
from poker.formats.pokernow.ledger import Balance, compare_ledger
from tests.poker.formats.pokernow.logs import STEAL, hand, log
from tests.poker.formats.support import read

LEDGER = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"Ann",id-Ann,2026-03-06T19:30:00.000Z,,500,,520,20
"Annie",id-Ann,2026-03-06T19:00:00.000Z,2026-03-06T19:10:00.000Z,500,495,0,-5
"Bob",id-Bob,,,500,,495,-5
"Cy",id-Cy,2026-03-06T19:01:00.000Z,,500,,490,-10
"""


def compare(ledger, text):
    [ledger] = read(ledger)
    return compare_ledger(ledger, [(record, audit(record).payout.nets) for record in read(text)])


@pytest.mark.parametrize("ledger", [LEDGER, LEDGER.replace(",", ";") + ";;;;;;;0\n"])
def test_a_players_stays_add_up_to_their_hands(ledger):
    assert compare(ledger, log(*hand(*STEAL))) == [
        Balance("Ann", 1500, 1500),
        Balance("Bob", -500, -500),
        Balance("Cy", -1000, -1000),
    ]


def test_a_ledger_is_in_cents_when_its_game_is():
    stacks = "Player stacks: #1 Ann (5.00) | #4 Bob (5.00) | #7 Cy (5.00)"
    lines = ["Bob posts a small blind of 0.05", "Cy posts a big blind of 0.10"]
    lines += ["Ann raises to 0.30", "Bob folds", "Cy folds", "Ann collected 0.25 from pot"]

    assert compare(LEDGER, log(*hand(*lines, stacks=stacks)))[0] == Balance("Ann", 15, 15)


def test_a_player_on_one_side_only_is_a_difference():
    balances = compare(LEDGER.replace('"Cy",id-Cy', '"Dee",id-Dee'), log(*hand(*STEAL)))

    assert {each for each in balances if each.stated != each.played} == {
        Balance("Cy", 0, -1000),
        Balance("Dee", -1000, 0),
    }


def test_a_ledger_starts_when_the_first_player_sat_down():
    assert read(LEDGER)[0].started_at == datetime(2026, 3, 6, 19, tzinfo=UTC)


@pytest.mark.parametrize("net", ["lots", "", "2.5"])
def test_a_net_that_is_no_count_of_chips_is_refused_with_its_line(net):
    [item] = read(LEDGER.replace("520,20", f"520,{net}"))

    assert (item.code, item.line) == ("unreadable", 2)
