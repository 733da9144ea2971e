from importlib import import_module
from statistics import mean, stdev

import pytest
from django.apps import apps

from club.stats.models import SUMS, Total, pack, unpack
from club.stats.services.all_ins import adjust_some
from poker.stats.adjusted_sums import split
from poker.stats.sums import holdem_digits
from tests.api.tables.tables import answer
from tests.club.hands.store import store
from tests.club.stats.games import BAD_BEAT, SHORT, STEAL, hand, stored_totals


@pytest.fixture
def hands(club, manager):
    """p3 wins 1.5 big blinds, and twice loses 5 where the odds gave 8.571. Then a tournament."""
    all_ins = [hand(BAD_BEAT, stacks=SHORT, on=day) for day in ("2025-02-28", "2025-03-14")]
    store(manager, hand(STEAL), *all_ins, hand(BAD_BEAT, stacks=SHORT, tournament=True))
    while adjust_some(club_id=club.pk):
        pass


def test_both_win_rates_come_with_their_intervals(hands, manager_api):
    rows = answer(manager_api.get("/api/v1/clubs/riverside/stats"))["results"]
    cash, tournament = (row for row in rows if row["player"] == "p3")
    profile = answer(manager_api.get(f"/api/v1/players/{cash['player_id']}/stats"))

    for field, results in [
        ("bb_per_100", [150, -500, -500]),
        ("all_in_adjusted_bb_per_100", [150, 857.1, 857.1]),
    ]:
        rate, margin = mean(results), 1.96 * stdev(results) / 3**0.5
        for each in (cash, profile, *profile["positions"]):
            assert each[field] == pytest.approx(rate)
            assert each[f"{field}_interval"] == pytest.approx(
                [rate - margin, rate + margin], abs=0.02
            )
        assert tournament[f"{field}_interval"] is None


def test_the_plain_sums_end_below_their_adjustment():
    every_count = holdem_digits(2**63 - 1, -1, 1, False, False) * (2**32 - 1)

    assert split(every_count) == (every_count, 0)


def test_the_migration_gives_older_totals_their_adjustment(hands):
    right = stored_totals()
    for total in Total.objects.all():
        plain = {column: pack(split(unpack(getattr(total, column)))[0]) for column in SUMS}
        Total.objects.filter(pk=total.pk).update(**plain)
    assert stored_totals() != right

    import_module("club.stats.migrations.0002_adjusted_win_rates").add_adjustments(apps, None)

    assert stored_totals() == right
