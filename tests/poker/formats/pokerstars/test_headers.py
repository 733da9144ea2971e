from datetime import UTC, datetime

import pytest

from poker.engine.amounts import chips
from tests.poker.formats.pokerstars.texts import STOLEN, hand
from tests.poker.formats.support import nets, read

TIME = "2026/03/06 14:00:00 ET"


def headed(brand="PokerStars Hand", game="Hold'em No Limit (5/10)", time=TIME, **parts):
    [record] = read(hand(header=f"{brand} #77: {game} - {time}", **parts))
    return record


@pytest.mark.parametrize(
    ("brand", "site"),
    [
        ("PokerStars Hand", "PokerStars"),
        ("PokerStars Game", "PokerStars"),
        ("POKERSTARS GAME", "PokerStars"),
        ("PokerStars Zoom Hand", "PokerStars"),
        ("PokerStars Home Game Hand", "PokerStars"),
        ("Poker Hand", "GGPoker"),
        ("GG Poker Hand", "GGPoker"),
        ("PokerBros Hand", "PokerBros"),
        ("Full Tilt Rush Hand", "Full Tilt"),
    ],
)
def test_the_brand_names_the_site(brand, site):
    record = headed(brand)

    assert (record.source.site, record.source.hand_id) == (site, "77")
    assert record.source.anonymous == (site == "GGPoker")
    assert nets(record) == STOLEN


@pytest.mark.parametrize(
    ("game", "betting", "currency", "tournament"),
    [
        ("Hold'em No Limit (5/10)", "no-limit", "play money", ""),
        ("Hold'em Pot Limit ($5/$10 USD)", "pot-limit", "USD", ""),
        ("Hold'em No Limit (€5 / €10)", "no-limit", "EUR", ""),
        ("Hold'em No Limit (Rs. 5/Rs. 10)", "no-limit", "INR", ""),
        ("Hold'em No Limit ($5/$10/$20)", "no-limit", "USD", ""),
        ("Hold'em No Limit (€5/€10 EUR) [ADM ID: M4F0]", "no-limit", "EUR", ""),
        ("No Limit Texas Hold'em ($5/$10 USD)", "no-limit", "USD", ""),
        ("Hold'em Pot Limit Pre-Flop, No Limit Post-Flop (5/10)", "pot-limit", "play money", ""),
        ("Mixed NLH/PLO (Hold'em No Limit, $5/$10 USD)", "no-limit", "USD", ""),
        ("{Omaha Limit (1/2) fans} Hold'em No Limit (5/10)", "no-limit", "play money", ""),
        ("Tournament #31, $1+$0.10 USD Hold'em No Limit - Level I (5/10)", "no-limit", "", "31"),
        ("Tournament #31, Omaha Day Hold'em No Limit - Level1(5/10(2))", "no-limit", "", "31"),
        ("Tournament #31, Hold\u2019em No Limit \u2013 Level I (5/10)", "no-limit", "", "31"),
    ],
)
def test_the_header_gives_the_game(game, betting, currency, tournament):
    record = headed(game=game)

    assert (record.rules.betting, record.rules.big_blind) == (betting, chips(10))
    assert (record.source.currency, record.source.tournament_id) == (currency, tournament)
    assert record.rules.tournament == bool(tournament)
    assert nets(record) == STOLEN


def test_a_fixed_limit_header_gives_the_bets_and_not_the_blinds():
    rules = headed(game="Hold'em Limit (10/20)").rules

    assert (rules.small_blind, rules.big_blind, rules.big_bet) == (chips(5), chips(10), chips(20))


def test_a_cap_is_a_table_setting():
    assert headed(game="Hold'em No Limit ($5/$10 - $200 Cap -  USD)").rules.cap == chips(200)


def test_ggpokers_posts_outrank_a_header_that_is_a_level_ahead():
    record = headed("Poker Hand", "Tournament #31, Daily Hold'em No Limit - Level2 (10/20)")

    assert record.rules.big_blind == chips(10)
    assert nets(record) == STOLEN


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("6 Card Omaha Hi/Lo Pot Limit (5/10)", "6 Card Omaha Hi/Lo"),
        ("Courchevel Hi/Lo Pot Limit (5/10)", "Courchevel Hi/Lo"),
        ("Fusion Pot Limit (5/10)", "Fusion"),
        ("Split Omaha Pot Limit (5/10)", "Split Omaha"),
        ("Showtime Omaha Pot Limit (5/10)", "Showtime Omaha"),
        ("6+ Omaha Pot Limit (5/10)", "6+ Omaha"),
        ("Split Hold'em No Limit (5/10)", "Split Hold'em"),
        ("Mixed Omaha (Courchevel Pot Limit, 5/10)", "Courchevel"),
    ],
)
def test_another_game_is_named_and_keeps_its_nets(game, name):
    record = headed(game=game)

    assert record.game == name
    assert nets(record, "unsupported") == STOLEN


@pytest.mark.parametrize(
    ("time", "utc"),
    [
        ("2026/03/06 14:00:00 ET", "2026-03-06 19:00"),
        ("2026/07/06 14:00:00 ET", "2026-07-06 18:00"),
        ("2026/03/07 4:00:00 CUST [2026/03/06 14:00:00 ET]", "2026-03-06 19:00"),
        ("2026/03/06 20:00:00 CET", "2026-03-06 19:00"),
        ("2008/03/06 - 14:00:00 (ET)", "2008-03-06 19:00"),
        ("2026/03/06 19:00 UTC [2026/03/06 21:00 CET]", "2026-03-06 19:00"),
        ("2026-03-06 19:00:00", "2026-03-06 19:00"),
    ],
)
def test_a_time_becomes_utc_by_the_zone_that_it_states(time, utc):
    assert headed(time=time).source.started_at == datetime.fromisoformat(utc).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("time", "is_unknown"),
    [
        ("2026/03/06 14:00:00 ET", False),
        ("2008/03/06 - 14:00:00 (ET)", False),
        ("2026/03/07 4:00:00 CUST [2026/03/06 20:00:00 CET]", False),
        ("2026/03/07 4:00:00 CUST", True),
        ("2026/03/06 19:00:00", True),
    ],
)
def test_a_time_without_a_known_zone_is_marked(time, is_unknown):
    assert headed(time=time).source.zone_is_unknown is is_unknown


@pytest.mark.parametrize(
    ("table", "name", "size"),
    [
        ("Table 'Ann's (Seat #4) den' 9-max Seat #1 is the button", "Ann's (Seat #4) den", 9),
        ("Table 'Vega' Seat #1 is the button", "Vega", 0),
        ("Table ID '305' 9-Max Seat #1 is the button", "305", 9),
        ("Table \u2018Vega\u2019 9-max Seat #1 is the button", "Vega", 9),
    ],
)
def test_the_table_line_gives_name_size_and_button(table, name, size):
    record = headed(table=table)

    assert (record.source.table, record.source.table_size, record.button) == (name, size, 1)


@pytest.mark.parametrize(
    ("parts", "line", "cause"),
    [
        ({"time": "2026/02/31 14:00:00 ET"}, 1, "The time is impossible"),
        ({"game": "Snap (5/10)"}, 1, "names no game"),
        ({"game": "Hold'em No Limit (high)"}, 1, "should state the stakes"),
        ({"table": "Somewhere"}, 2, "names the table and the button"),
    ],
)
def test_a_bad_heading_is_refused_with_its_line_and_cause(parts, line, cause):
    item = headed(**parts)

    assert (item.line, item.hand_id) == (line, "77")
    assert cause in item.message
