"""What is stored and served stays true, whatever is done and in whatever order."""

from contextlib import contextmanager, suppress
from decimal import Decimal

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from club.common.caller import Caller
from club.common.errors import Problem
from club.members.services.merges import merge_players, undo_merge
from tests.api.leagues.league import League, body

NAMES = ["Eva", "Jan", "Ida", "Ota"]
DATES = ["2026-03-04", "2026-03-11", "2026-03-18"]
RULES = {
    "formula": "10 / place + buy_in / 3",
    "knockout_points": Decimal("0.5"),
    "best_of": 2,
    "qualifiers": 2,
    "tie_breaks": ["wins", "head_to_head"],
}
quick = settings(
    max_examples=8, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
orders = st.lists(st.sampled_from(NAMES), min_size=1, unique=True)
acts = st.one_of(
    st.tuples(st.just("sheet"), st.sampled_from(DATES), orders),
    st.tuples(st.just("adjust"), st.sampled_from(NAMES), st.integers(-9, 9)),
    st.tuples(st.just("best_of"), st.integers(1, 3)),
    st.tuples(st.just("merge"), st.permutations(NAMES)),
    st.tuples(st.sampled_from(["swap", "undo", "unmerge"])),
)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def sheet(rows):
    return "date,player,place,knockouts,buy_in\n" + "\n".join(rows)


def rows_of(date, order):
    return [f"{date},{name},{at},{len(order) - at},20" for at, name in enumerate(order, 1)]


def do(league, manager, act):
    """Some of these are refused, which must change nothing either."""
    club = manager.club
    match act:
        case "sheet", date, order:
            league.send(sheet(rows_of(date, order)))
        case "adjust", name, points:
            league.adjust(name, points, date=DATES[1])
        case "best_of", count:
            league.api.patch(league.url, {"best_of": count})
        case ("swap",):
            url = f"/api/v1/events/{club.events.latest('created_at').pk}/corrections"
            league.api.post(url, {"swap": [1, 2], "reason": "Misheard"})
        case ("undo",):
            if last := club.league_corrections.filter(undone_at=None).order_by("made_at").last():
                league.undo({"correction": last.pk})
        case "merge", names:
            first, second = (club.players.get(name=name) for name in names[:2])
            with suppress(Problem):
                merge_players(Caller(user=manager.user), player=first, into=second)
        case ("unmerge",):
            if merge := club.merges.filter(undone_at=None).order_by("made_at").last():
                undo_merge(Caller(user=manager.user), merge=merge)


@quick
@given(st.lists(acts, min_size=4, max_size=7))
def test_a_served_total_always_equals_its_listed_parts(manager_api, manager, done):
    with rolled_back():
        league = League(manager_api, **RULES)
        league.send(sheet(rows_of(DATES[0], NAMES[:2]) + rows_of(DATES[1], NAMES[2:])))
        for act in done:
            do(league, manager, act)
            # With a date they are worked out afresh; without, they are the stored ones.
            assert league.standings() == league.standings(as_of="2099-01-01")

        for row in league.standings():
            total = body(manager_api.get(f"{league.url}/standings/{row['player_id']}"))
            parts = [each for each in total["results"] if each["counts"]] + total["adjustments"]
            assert row["points"] == sum(part["points"] for part in parts)


@quick
@given(st.lists(orders, min_size=3, max_size=3), st.randoms(use_true_random=False))
def test_standings_do_not_depend_on_the_order_of_entry(manager_api, nights, random):
    by_night = [rows_of(date, order) for date, order in zip(DATES, nights, strict=True)]
    with rolled_back():
        at_once, piecemeal = League(manager_api, **RULES), League(manager_api, **RULES)
        body(at_once.send(sheet(row for rows in by_night for row in rows)), 201)
        for rows in random.sample(by_night, 3):
            body(piecemeal.send(sheet(random.sample(rows, len(rows)))), 201)

        assert piecemeal.standings() == at_once.standings()
