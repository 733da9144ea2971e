from datetime import date

from poker.league.scoring.scheme import FinishedEvent, PlayerResult, Scheme
from poker.league.scoring.totals import add_up, with_event
from poker.league.tournament.outlook import remaining_place_points, standings_if_ended_now

TABLE = Scheme(place_points=(1000, 600, 200), attendance_points=100, knockout_points=50)


def event(name, day, multiplier=100, **places):
    results = [PlayerResult(player, place, buy_in=2000) for player, place in places.items()]
    size = len(results)
    return FinishedEvent(name, date(2026, 1, day), "", size, size, results, multiplier)


def test_the_places_left_are_worth_their_points_and_attendance_times_the_multiplier():
    tonight = event("tonight", 8, multiplier=150, A=1, B=1, C=1, D=1, E=5)

    worth = remaining_place_points(TABLE, tonight, "ABCD")

    assert list(worth.items()) == [(4, 150), (3, 450), (2, 1050), (1, 1650)]


def test_a_formula_sees_the_whole_field_and_the_buy_in():
    scheme = Scheme(formula="players - place + buy_in")

    worth = remaining_place_points(scheme, event("tonight", 8, A=1, B=1, C=3), "AB")

    assert worth == {2: 2100, 1: 2200}


def test_no_place_is_left_before_anybody_checks_in():
    assert remaining_place_points(TABLE, event("tonight", 8), []) == {}


def test_if_it_ended_now_those_still_in_would_share_their_places():  # R27
    totals = add_up(TABLE, [event("first", 1, A=1, B=2, C=3)])

    table = standings_if_ended_now(TABLE, totals, event("tonight", 8, B=1, D=1, A=3))

    assert [(row.player, row.points, row.movement) for row in table] == [
        ("B", 1600, 1),
        ("A", 1400, -1),
        ("D", 900, None),
        ("C", 300, -1),
    ]


def test_movement_is_against_an_earlier_event_of_the_same_night():
    totals = add_up(TABLE, [event("early", 8, A=1, B=2)])

    table = standings_if_ended_now(TABLE, totals, event("late", 8, B=1, C=1))

    assert {row.player: row.movement for row in table} == {"B": 1, "A": -1, "C": None}


def test_an_event_takes_its_place_by_date_and_leaves_the_given_totals_alone():
    later, earlier = event("later", 15, A=1, B=2), event("earlier", 8, B=1, C=2)
    totals = add_up(TABLE, [later])

    assert with_event(TABLE, totals, earlier) == add_up(TABLE, [earlier, later])
    assert totals == add_up(TABLE, [later])
