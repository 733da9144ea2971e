from collections import Counter, namedtuple
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import product
from random import Random

import pytest

from poker.league.scoring.places import places_by
from poker.league.scoring.scheme import PRESETS, FinishedEvent, PlayerResult, Scheme
from poker.league.scoring.standings import standings
from poker.league.scoring.tie_breaks import TIE_BREAKS
from poker.league.scoring.totals import PointsAdjustment, add_up
from poker.league.tournament import overtaking, qualifying
from poker.league.tournament.endings import endings
from poker.league.tournament.qualifying import QUALIFIED, Need, needs

START = date(2026, 1, 1)
REVERSE = PRESETS["reverse"].formula
STEADY = [
    {"formula": REVERSE},
    {"formula": REVERSE},
    {"formula": PRESETS["square_root"].formula},
    {"place_points": (600, 200, 100)},
    {"place_points": (400, 100, 100)},
    {"place_points": (100,)},
]
ODD = [
    {"formula": "players - place + knockouts * knockouts"},
    {"formula": "place % 3"},
    {"formula": "2 - place - knockouts"},
    {"place_points": (200, 0, 300)},
    {"ranking": "net"},
]

Miss = namedtuple("Miss", "player last_place has_tie has_knockout")


def event_of(name, week, measures, knockouts=None, multiplier=100):
    results = [
        PlayerResult(player, place, (knockouts or {}).get(player, 0), buy_in=2000)
        for player, place in places_by(measures).items()
    ]
    day = START + timedelta(weeks=week)
    return FinishedEvent(name, day, "", len(results), len(results), results, multiplier)


def random_season(random, left, *, knockouts, scorings, rules=tuple(TIE_BREAKS)):
    """Return a scheme, past events, adjustments, the running event and those still in."""
    players = list("ABCDEFGH"[: left + random.randint(1, 2)])
    scoring = random.choice([s for s in scorings if knockouts or "knockouts" not in str(s)])
    rules = [rule for rule in rules if knockouts or rule != "knockouts"]
    scheme = Scheme(
        **scoring,
        attendance_points=random.choice([0, 100]),
        knockout_points=random.choice([0, 50, 100, 100]) if knockouts else 0,
        best_of=random.choice([None, None, 1, 2]),
        min_nights=random.choice([0, 0, 0, 0, 2]),
        qualifiers=random.randint(1, len(players) - 1),
        tie_breaks=random.sample(rules, random.randint(0, 3)),
    )

    def night(name, week, came, still_in=()):
        measures = {p: 99 if p in still_in else random.randrange(12) for p in came}
        counts = {p: random.choice([0, 0, 1]) for p in came}
        return event_of(name, week, measures, counts, random.choice([100, 100, 100, 150, 200]))

    past = [
        night(str(week), week, random.sample(players, random.randint(left, len(players))))
        for week in range(random.randint(0, 3))
    ]
    adjustments = [
        PointsAdjustment(player, START, random.choice([-100, 100, 200]), "")
        for player in random.sample(players, random.randint(0, 2))
    ]
    came = random.sample(players, random.randint(left, len(players)))
    # Tonight may share a night with another event, or come before one that was entered already.
    tonight = night("tonight", random.choice([0, 1, 5, 5]), came, came[:left])
    return scheme, past, adjustments, tonight, came[:left]


@cache
def every_way(left, knockouts):
    """List the places and knockouts that can follow, by trying every order and every credit."""
    orders = product(range(left), repeat=left)
    ways = {tuple(places_by(dict(enumerate(order))).values()) for order in orders}
    found = set()
    for places in ways:
        above = [[by for by in range(left) if knockouts and places[by] < own] for own in places]
        for credited in product(*([None, *players] for players in above)):
            found.add((places, tuple(credited.count(player) for player in range(left))))
    return sorted(found)


def misses(scheme, past, adjustments, tonight, still_in, *, knockouts):
    """Yield, from the real standings of every ending, each player who does not qualify."""
    for places, counts in every_way(len(still_in), knockouts):
        ends = dict(zip(still_in, zip(places, counts, strict=True), strict=True))
        results = [
            r._replace(place=ends[r.player][0], knockouts=r.knockouts + ends[r.player][1])
            if r.player in ends
            else r
            for r in tonight.results
        ]
        totals = add_up(scheme, [*past, tonight._replace(results=results)], adjustments)
        for row in standings(scheme, totals):
            if not row.qualifies:
                place = ends[row.player][0] if row.player in ends else 1
                last = place + places.count(place) - 1 if row.player in ends else 1
                yield Miss(row.player, last, len(set(places)) < len(places), any(counts))


def certain(missed, season):
    """Turn the misses into what may be said to each player."""
    scheme, past, adjustments, tonight, _ = season
    said = {}
    for total in add_up(scheme, [*past, tonight], adjustments):
        best = min((m.last_place for m in missed if m.player == total.player), default=None)
        if best != 1:
            said[total.player] = QUALIFIED if best is None else Need(best - 1)
    return said


def answers(scheme, past, adjustments, tonight, still_in):
    return needs(scheme, add_up(scheme, past, adjustments), tonight, still_in, "ABCDEFGH")


def promises_no_more(said, truth):
    return all(
        player in truth and (need.place or 99) <= (truth[player].place or 99)
        for player, need in said.items()
    )


def check_against_enumeration(season, *, knockouts):
    """Check the answers, and that a large field's method promises no more. Return the misses."""
    missed = set(misses(*season, knockouts=knockouts))
    truth = certain(missed, season)
    assert answers(*season) == truth, season
    with pytest.MonkeyPatch.context() as as_if_large:
        as_if_large.setattr(qualifying, "SMALL_FIELD", 0)
        assert promises_no_more(answers(*season), truth), season
    return missed, truth


def test_qualifies_is_said_exactly_when_it_is_certain():  # R27
    random, seen = Random(13), Counter()
    fields = [(1, True)] * 5 + [(2, True)] * 20 + [(3, True)] * 60 + [(4, True)] * 3
    for left, knockouts in fields + [(3, False)] * 70 + [(4, False)] * 30:
        season = random_season(random, left, knockouts=knockouts, scorings=STEADY + ODD)

        missed, truth = check_against_enumeration(season, knockouts=knockouts)

        scheme, *rest = season
        seen["a place"] += any(need.place for need in truth.values())
        seen["qualified while not in"] += bool(set(truth) - set(season[-1]))
        seen["ties"] += truth != certain([miss for miss in missed if not miss.has_tie], season)
        seen["knockouts"] += truth != certain([m for m in missed if not m.has_knockout], season)
        seen["best_of"] += truth != answers(replace(scheme, best_of=None), *rest)
        seen["min_nights"] += truth != answers(replace(scheme, min_nights=0), *rest)
    assert min(seen.values()) >= 5, seen


@pytest.mark.parametrize("rule", TIE_BREAKS)
def test_qualifies_is_said_exactly_when_a_tie_break_decides(rule):
    random, decided = Random(rule), 0
    few_points = [{"place_points": (100,)}, {"place_points": (100, 100)}]
    for left in [2] * 30 + [3] * 10:
        knockouts = rule == "knockouts"
        scheme, *rest = random_season(random, left, knockouts=knockouts, scorings=few_points)
        others = [other for other in scheme.tie_breaks if other != rule]
        season = replace(scheme, tie_breaks=[rule, *others], best_of=1), *rest

        _, truth = check_against_enumeration(season, knockouts=knockouts)

        decided += truth != answers(replace(scheme, tie_breaks=others, best_of=1), *rest)
    assert decided >= 3


def test_the_proof_for_large_fields_is_exact_when_knockouts_do_not_matter(monkeypatch):  # R27
    monkeypatch.setattr(qualifying, "SMALL_FIELD", 0)
    random, decided_by_ties = Random(27), 0
    rules = ["wins", "best_finishes", "nights", "all_points"]
    for left in [3] * 40 + [4] * 40 + [5] * 3:
        season = random_season(random, left, knockouts=False, scorings=STEADY, rules=rules)
        missed = set(misses(*season, knockouts=False))
        truth = certain(missed, season)

        assert answers(*season) == truth, season
        decided_by_ties += truth != certain([miss for miss in missed if not miss.has_tie], season)
    assert decided_by_ties >= 3


@pytest.mark.parametrize(("left", "knockouts"), [(1, True), (4, True), (5, False)])
def test_the_endings_are_every_order_and_every_credit_once(left, knockouts):  # R27
    listed = [
        (tuple(finish.place for finish in ending), tuple(finish.knockouts for finish in ending))
        for ending in endings(left, with_knockouts=knockouts)
    ]

    assert sorted(listed) == every_way(left, knockouts)


def needs_of(player, scheme, points, field):
    """Ask for one player, with these season's points and a field that is all still in."""
    still_in = [*points, *(f"guest {number}" for number in range(field - len(points)))]
    earned = [PointsAdjustment(p, START, 100 * amount, "") for p, amount in points.items()]
    tonight = event_of("tonight", 1, dict.fromkeys(still_in, 0))
    return needs(scheme, add_up(scheme, [], earned), tonight, still_in, [player]).get(player)


@pytest.mark.parametrize("field", [4, 200])
def test_two_rivals_who_share_their_places_can_both_overtake(field):  # R27
    scheme = Scheme(place_points=(1000, 200, 100), qualifiers=2)

    assert needs_of("A", scheme, {"A": 24, "B": 20, "C": 20}, field) == Need(2)
    assert needs_of("A", scheme, {"A": 25, "B": 20, "C": 20}, field) == Need(3)
    assert needs_of("A", scheme, {"A": 26, "B": 20, "C": 20}, field) == QUALIFIED


def test_a_field_of_200_is_told_its_place():
    scheme = Scheme(formula=REVERSE, qualifiers=1)

    # B may win 200 points, and 51st is worth 150.
    assert needs_of("A", scheme, {"A": 50, "B": 0}, 200) == Need(51)


def test_two_rivals_cannot_both_have_all_the_knockouts():
    scheme = Scheme(place_points=(100,), knockout_points=100, qualifiers=2)

    assert needs_of("A", scheme, {"A": 30, "B": 20, "C": 20}, 18) == QUALIFIED
    assert needs_of("A", scheme, {"A": 27, "B": 20, "C": 20}, 18) == Need(1)
    assert needs_of("A", scheme, {"A": 25, "B": 20, "C": 20}, 18) is None


def test_nothing_is_said_in_a_large_field_where_a_worse_place_can_pay_more():
    scheme = Scheme(place_points=(100, 0, 200), qualifiers=1)

    assert needs_of("A", scheme, {"A": 50}, 6) == QUALIFIED
    assert needs_of("A", scheme, {"A": 50}, 7) is None


def test_nothing_is_said_once_the_work_runs_out(monkeypatch):
    scheme = Scheme(place_points=(100,), qualifiers=1, tie_breaks=["head_to_head"])
    assert needs_of("A", scheme, {"A": 1, "B": 2}, 3) == Need(1)
    assert needs_of("A", scheme, {"A": 50}, 20) == QUALIFIED

    monkeypatch.setattr(qualifying, "MAX_SCORES_COMPARED", 0)
    monkeypatch.setattr(overtaking, "MAX_COMPARISONS", -1)

    assert needs_of("A", scheme, {"A": 1, "B": 2}, 3) is None
    assert needs_of("A", scheme, {"A": 50}, 20) is None


def test_nothing_is_said_if_some_ending_has_no_points():
    scheme = Scheme(formula="1 / (2 - knockouts)", qualifiers=1)

    assert needs_of("A", scheme, {"A": 50}, 3) is None


def test_nothing_is_said_in_a_season_without_qualifiers():
    assert needs_of("A", Scheme(formula=REVERSE), {"A": 50}, 3) is None


def test_two_who_are_absent_tonight_are_parted_by_the_last_night_that_they_played():
    scheme = Scheme(place_points=(100,), qualifiers=1, tie_breaks=["last_night", "wins"])
    past = [event_of("0", 0, {"A": 2, "B": 1}), event_of("1", 1, {"C": 3, "B": 2, "A": 1})]
    level = [PointsAdjustment("A", START, 900, ""), PointsAdjustment("B", START, 1000, "")]
    tonight = event_of("tonight", 2, {"C": 0, "D": 0})

    assert answers(scheme, past, level, tonight, "CD") == {"B": QUALIFIED}
