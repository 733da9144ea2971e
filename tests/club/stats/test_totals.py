from datetime import date

import pytest

from club.common.caller import Caller
from club.hands.search import Scope
from club.hands.services.rebuilding import rebuild_club
from club.members.services.merges import merge_players, undo_merge
from club.stats.models import Period, Total, pack
from club.stats.selectors.summed import lines
from poker.engine.amounts import chips
from poker.stats.rates import RATES
from tests.club.hands.store import store
from tests.club.stats.games import CBET, STEAL, WALK, hand, stored_totals, sums_of

DAYS = ["2024-12-31", "2025-01-01", "2025-01-31", "2025-02-01", "2025-02-15", "2025-03-01"]


def test_a_new_hand_is_added_to_those_before(club, manager):
    store(manager, hand(STEAL))
    store(manager, hand(CBET), hand(WALK))

    button = sums_of(club)["p3"]
    assert (button.of["hands"], button.of["net"]) == (3, chips(50))
    assert [button.ratio(RATES[key]) for key in ("vpip", "cbet")] == [(2, 3), (1, 1)]


def test_any_span_of_dates_counts_each_of_its_nights_once(club, manager):
    # Each night has twice the hands of the one before, so a sum says which nights are in it.
    store(manager, *[hand(WALK, on=day) for at, day in enumerate(DAYS) for _ in range(2**at)])
    days = [date.fromisoformat(day) for day in DAYS]

    for since in [None, date.min, *days, date.max]:
        for until in [None, date.min, *days, date.max]:
            inside = [at for at, day in enumerate(days) if (since or day) <= day <= (until or day)]
            sums = sums_of(club, since=since, until=until).get("p1")
            assert (sums.of["hands"] if sums else 0) == sum(2**at for at in inside)


@pytest.mark.parametrize(
    ("scope", "hands"),
    [
        ({}, [1 + 2 + 4, 8]),
        ({"kind": "tournament"}, [8]),
        ({"kind": "cash", "table_size": "short"}, [1 + 2]),
        ({"table_size": "heads_up"}, [4]),
        ({"table_size": "full"}, []),
        ({"stakes": chips(10)}, [1 + 4]),
        ({"stakes": 0}, []),
        ({"position": "small_blind"}, [1 + 2, 8]),
        ({"position": "big_blind"}, [4]),
        ({"currency": "EUR"}, []),
    ],
)
def test_each_filter_keeps_its_hands(club, manager, scope, hands):
    store(
        manager,
        hand(WALK),
        *[hand(WALK, blinds=(10, 20)) for _ in range(2)],
        *[hand("p2 f", stacks=(500, 500)) for _ in range(4)],
        *[hand(WALK, tournament=True) for _ in range(8)],
    )

    found = lines(club, Scope(**scope))
    assert [line.sums.of["hands"] for line in found if line.player.name == "p1"] == hands


def test_currencies_and_kinds_are_never_added_together(club, manager):
    store(manager, hand(WALK), hand(WALK, source={"currency": "EUR"}), hand(WALK, tournament=True))

    assert [line[1:3] for line in lines(club, Scope()) if line.player.name == "p2"] == [
        ("EUR", "cash"),
        ("poker dollars", "cash"),
        ("poker dollars", "tournament"),
    ]


def test_merged_players_add_up_until_the_merge_is_undone(club, manager):
    store(manager, hand(STEAL), hand(STEAL, names=["p1", "p2", "Eva"]))
    one, other = (club.players.get(name=name) for name in ("p3", "Eva"))

    merge = merge_players(Caller(user=manager.user), player=one, into=other)
    assert {name: each.of["net"] for name, each in sums_of(club).items()} == {
        "Eva": chips(30),
        "p1": chips(-10),
        "p2": chips(-20),
    }

    undo_merge(Caller(user=manager.user), merge=merge)
    assert sums_of(club)["Eva"].of["net"] == sums_of(club)["p3"].of["net"] == chips(15)


def test_a_rebuild_mends_totals_that_were_lost_or_damaged(club, manager):
    store(manager, *[hand(CBET, on=day) for day in DAYS])
    right = stored_totals()
    Total.objects.filter(period=Period.MONTH, date__year=2024).delete()
    Total.objects.filter(period=Period.MONTH, date__month=2).update(date=date(1990, 5, 1))
    Total.objects.filter(date=DAYS[2]).update(date=date(1991, 6, 7))
    Total.objects.filter(period=Period.ALL_TIME).update(overall=pack(7))

    rebuild_club(club=club)

    assert stored_totals() == right
