from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poker.league.scoring.places import places_by
from poker.league.scoring.scheme import (
    BIG_BLINDS,
    NET,
    PRESETS,
    FinishedEvent,
    PlayerResult,
    Scheme,
    arithmetic,
    points_table,
    score,
)
from poker.league.scoring.standings import TieBreakDecision, race, standings
from poker.league.scoring.tie_breaks import TIE_BREAKS
from poker.league.scoring.totals import PointsAdjustment, add_up, as_of

REVERSE = PRESETS["reverse"].formula
ROOT = PRESETS["square_root"].formula


def week(number):
    return date(2026, 1, 1) + timedelta(weeks=number)


def night(number, order, multiplier=100, **knockouts):
    """`order` is best first; "BC" is a tie."""
    measures = {player: -at for at, tied in enumerate(order.split()) for player in tied}
    results = [
        PlayerResult(p, place, knockouts.get(p, 0)) for p, place in places_by(measures).items()
    ]
    return FinishedEvent(
        str(number), week(number), "", len(results), len(results), results, multiplier
    )


def table(scheme, *events, adjustments=()):
    return standings(scheme, add_up(scheme, events, adjustments))


def ranks(rows):
    return " ".join(f"{row.rank}{row.player}" for row in rows)


@pytest.mark.parametrize(
    ("players", "place", "buy_in", "points"),
    [(150, 3, 20, 16309), (900, 25, 0, 2388), (250, 10, 10, 10054)],
)
def test_the_square_root_leaderboard(players, place, buy_in, points):
    event = FinishedEvent(
        "e", week(0), "", players, players, [PlayerResult("A", place, buy_in=buy_in * 100)]
    )

    assert score(Scheme(formula=ROOT), event)[0].points == points


def test_a_fixed_table_pays_nothing_below_its_end():
    assert points_table(Scheme(place_points=(1000, 500)), [4]) == {4: [1000, 500, 0, 0]}


def test_tied_places_share_those_places_points():  # R27
    scheme = Scheme(place_points=(1000, 600, 300, 100))

    scores = score(scheme, night(0, "A BC D"))

    assert [scored.points for scored in scores] == [1000, 450, 450, 100]
    assert arithmetic(scheme, scores[1]) == ["2nd to 3rd, shared: (6 + 3) / 2 = 4.50"]


def test_the_multiplier_covers_attendance_and_knockouts():
    scheme = Scheme(formula=REVERSE, attendance_points=200, knockout_points=50)

    winner = score(scheme, night(0, "A B C", multiplier=150, A=2))[0]

    assert arithmetic(scheme, winner) == [
        "1st: 3-1+1 = 3",
        "Attendance = 2",
        "Knockouts: 2 \u00d7 0.50 = 1",
        "Multiplier: 6 \u00d7 1.50 = 9",
    ]


def test_only_the_best_results_count_and_adjustments_are_never_dropped():
    scheme = Scheme(formula=REVERSE, best_of=2)
    events = night(0, "A B C"), night(1, "B C A"), night(2, "C A B")

    total = add_up(scheme, events, [PointsAdjustment("A", week(1), -50, "Late")])[0]

    assert [scored.event.id for scored in total.counted] == ["0", "2"]
    assert (total.points, total.nights) == (450, 3)


def test_the_tie_break_decides_the_qualifying_cut_and_is_shown():
    # A has 50; B has 40 with no win; C has 40 with one.
    scheme = Scheme(place_points=(3000, 2000, 1000), qualifiers=2, tie_breaks=["wins"])
    events = night(0, "A B C"), night(1, "C B")

    rows = table(scheme, *events, adjustments=[PointsAdjustment("A", week(1), 2000, "Hosting")])

    assert [(row.player, row.points, row.qualifies) for row in rows] == [
        ("A", 5000, True),
        ("C", 4000, True),
        ("B", 4000, False),
    ]
    assert [row.decided_by for row in rows] == [
        None,
        TieBreakDecision("wins", "1", "B", "0", ahead=True),
        TieBreakDecision("wins", "0", "C", "1", ahead=False),
    ]


def test_players_still_level_share_a_rank_and_the_last_qualifying_place():
    scheme = Scheme(formula=REVERSE, qualifiers=1, tie_breaks=["wins", "head_to_head"])

    rows = table(scheme, night(0, "A B C"), night(1, "B A C"))

    assert ranks(rows) == "1A 1B 3C"
    assert [(row.qualifies, row.decided_by) for row in rows[:2]] == [(True, None)] * 2


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        ("wins", "1A 2B 3C"),
        ("best_finishes", "1A 2B 3C"),
        ("knockouts", "1C 2A 2B"),
        ("head_to_head", "1A 1B 3C"),
        ("nights", "1A 1C 3B"),
        ("last_night", "1A 2C 3B"),
    ],
)
def test_each_tie_break(rule, order):
    events = night(0, "B C A", C=1), night(1, "A B C"), night(2, "A C")

    assert ranks(table(Scheme(formula="0", tie_breaks=[rule]), *events)) == order


def test_best_finishes_are_shown_as_far_as_the_one_that_decides():
    alike = [night(number, "AB") for number in range(7)]
    events = *alike, night(7, "C A B"), night(8, "C D E A B")

    first, *_ = table(Scheme(formula="0", tie_breaks=["best_finishes"]), *events)

    assert first.decided_by.value == "1st, " * 7 + "2nd, …"
    assert first.decided_by.rival_value == "1st, " * 7 + "3rd, …"


def test_dropped_results_can_break_a_tie():
    scheme = Scheme(formula=REVERSE, best_of=1, tie_breaks=["all_points"])

    assert ranks(table(scheme, night(0, "A B"), night(1, "B C"))) == "1B 2A 3C"


def test_a_later_tie_break_parts_only_those_whom_the_first_left_level():
    scheme = Scheme(formula="0", tie_breaks=["wins", "knockouts"])

    rows = table(scheme, night(0, "A B C", C=2))

    assert ranks(rows) == "1A 2C 3B"
    assert [row.decided_by.rule for row in rows] == ["wins", "knockouts", "knockouts"]


def test_a_player_short_of_nights_gives_up_the_qualifying_place():
    scheme = Scheme(place_points=(9000, 100, 100), min_nights=2, qualifiers=1)

    rows = table(scheme, night(0, "A B"), night(1, "C B", multiplier=1))

    assert [(row.player, row.eligible, row.qualifies) for row in rows] == [
        ("A", False, False),
        ("B", True, True),
        ("C", False, False),
    ]


def test_movement_and_form_look_back_over_the_seasons_nights():
    rows = table(Scheme(formula=REVERSE), night(0, "A B"), night(1, "B C D A"), night(2, "E"))
    earlier = table(Scheme(formula=REVERSE), night(0, "A B"), night(1, "B C D A"))

    assert {row.player: row.movement for row in earlier} == {"B": 1, "A": -1, "C": None, "D": None}
    assert rows[0].form == [2, 1, None]


@pytest.mark.parametrize(("ranking", "order"), [(NET, "1A 2B"), (BIG_BLINDS, "1B 2A")])
def test_a_cash_season_ranks_by_net_or_by_big_blinds(ranking, order):
    results = [
        PlayerResult("A", 1, net=50000, big_blinds=500),
        PlayerResult("B", 2, net=900, big_blinds=900),
    ]

    assert ranks(table(Scheme(ranking), FinishedEvent("e", week(0), "", 2, 2, results))) == order


def test_a_long_race_is_thinned_but_ends_on_the_total():
    totals = add_up(Scheme(formula="1"), [night(number, "A") for number in range(130)])

    dates, points = race(totals, ["A"])

    assert len(dates) <= 60
    assert (dates[-1], points["A"][-1]) == (week(129), 13000)


PLAYERS = st.sampled_from("ABCDEF")
SCHEMES = st.builds(
    Scheme,
    formula=st.sampled_from([REVERSE, ROOT, "10/3", "knockouts/7-place"]),
    attendance_points=st.integers(0, 300),
    knockout_points=st.integers(0, 150),
    best_of=st.none() | st.integers(1, 4),
    min_nights=st.integers(0, 3),
    qualifiers=st.none() | st.integers(1, 4),
    tie_breaks=st.lists(st.sampled_from(list(TIE_BREAKS)), unique=True),
)
ADJUSTMENTS = st.lists(
    st.builds(
        PointsAdjustment, PLAYERS, st.integers(0, 5).map(week), st.integers(-500, 500), st.just("")
    ),
    max_size=3,
)


def random_events(random):
    events = []
    for number in range(random.randint(0, 7)):
        players = random.sample("ABCDEF", random.randint(1, 6))
        places = places_by({player: random.randint(0, 5) for player in players})
        results = [
            PlayerResult(p, place, random.randint(0, 2), 2000) for p, place in places.items()
        ]
        day, times = week(random.randint(0, 4)), random.choice([100, 100, 150, 33])
        events.append(
            FinishedEvent(str(number), day, "", len(players), len(players), results, times)
        )
    return events


@settings(derandomize=True, max_examples=60, deadline=None)
@given(SCHEMES, st.integers().map(Random), ADJUSTMENTS)
def test_a_total_equals_its_listed_parts(scheme, random, adjustments):
    events = random_events(random)
    rows = {row.player: row for row in table(scheme, *events, adjustments=adjustments)}

    for player, row in rows.items():
        scores = [s for event in events for s in score(scheme, event) if s.result.player == player]
        listed = [round(float(arithmetic(scheme, s)[-1].split(" = ")[-1]) * 100) for s in scores]
        for scored, last in zip(scores, listed, strict=True):
            parts = scored.for_place + scored.for_attendance + scored.for_knockouts
            assert abs(scored.points * 100 - parts * scored.event.multiplier) <= 50
            assert scored.event.multiplier == 100 or last == scored.points
        best = sorted((scored.points for scored in scores), reverse=True)[: scheme.best_of]
        assert row.points == sum(best) + sum(a.points for a in adjustments if a.player == player)
        assert row.rank > sum(other.points > row.points for other in rows.values())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(SCHEMES, st.integers().map(Random), ADJUSTMENTS)
def test_standings_do_not_depend_on_the_order_of_entry(scheme, random, adjustments):
    events = random_events(random)

    def shuffled(items):
        return random.sample(items, len(items))

    reordered = [event._replace(results=shuffled(event.results)) for event in shuffled(events)]

    assert table(scheme, *reordered, adjustments=shuffled(adjustments)) == table(
        scheme, *events, adjustments=adjustments
    )


@settings(derandomize=True, max_examples=30, deadline=None)
@given(SCHEMES, st.integers().map(Random), st.integers(0, 4).map(week))
def test_standings_as_of_a_date_are_those_that_stood_then(scheme, random, day):
    events = random_events(random)

    then = table(scheme, *(event for event in events if event.date <= day))

    assert standings(scheme, as_of(add_up(scheme, events), day)) == then
