"""Fills the sample, and brings it to rest."""

from django.apps import apps

from burncard.db.migrating import DJANGOS_OWN
from harness.processes import wait_for
from tests.burncard.sample import (
    FAR_AHEAD,
    LONG_AGO,
    Sample,
    imports,
    league,
    people,
    sharing,
    tables,
    tournaments,
)
from tests.support.receivers import LOOPBACK

_PENDING = """
    SELECT 'index' FROM hands_night WHERE NOT is_indexed
    UNION SELECT 'details' FROM stats_nightcount WHERE due_at IS NOT NULL
    UNION SELECT 'conductor' FROM leagues_event WHERE needs_conducting
    UNION SELECT 'imports' FROM leagues_season WHERE counts_imports_from IS NOT NULL
        AND coalesce(imports_seen, 0)
            < (SELECT max(id) FROM members_loggedchange WHERE type = 'players.changed')
"""


def fill(site):
    """Make the club on a SQLite site that has no server yet, and leave one running."""
    site.env["BURNCARD_WEBHOOK_NETWORKS"] = f"{LOOPBACK}/32"
    site.serve()
    sample = Sample(site)
    people.add_accounts(sample)
    people.add_limited_tokens(sample)
    imports.add_imports(sample)
    season = league.add_seasons(sample)
    tables.add_tables(sample, season)
    league.add_plans(sample, season)
    tournaments.add_tournaments(sample, season)
    people.tidy_players(sample)
    site.wait_until_idle()
    sharing.add_talk(sample)
    sharing.add_webhooks(sample)
    _bring_to_rest(site)
    empty = _empty_tables(site)
    assert not empty, f"Add to the sample, which has no row in {', '.join(empty)}."
    return sample


def _bring_to_rest(site):
    """Put off what would expire, and have a new server do at once what waits for a sweep."""
    site.web.stop()
    del site.env["BURNCARD_WEBHOOK_NETWORKS"]
    for table, column, time in (
        ("members_link", "expires_at", FAR_AHEAD),
        ("members_joinrequest", "declined_at", FAR_AHEAD),
        ("guests_seatrequest", "asked_at", FAR_AHEAD),
        ("stats_nightcount", "due_at", LONG_AGO),
    ):
        site.sql(f"UPDATE {table} SET {column} = '{time}' WHERE {column} IS NOT NULL")
    site.serve()
    wait_for(lambda: not site.sql(_PENDING), what="the sweeps")


def _empty_tables(site):
    models = apps.get_models(include_auto_created=True)
    names = [each._meta.db_table for each in models if each._meta.app_label not in DJANGOS_OWN]
    return [name for name in names if not site.sql(f"SELECT 1 FROM {name} LIMIT 1")]
