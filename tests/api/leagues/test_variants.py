"""A tournament of another game than no-limit Hold'em."""

import pytest

from tests.api.leagues.league import League
from tests.api.tables.tables import answer
from tests.support.cast import pages_as
from tests.support.forms import forms_in

pytestmark = pytest.mark.once

SETUP = {"levels": [{"small_blind": 5, "big_blind": 10, "seconds": 600}], "stack": 500}
SIX_CARDS = SETUP | {"variant": "omaha6", "betting": "pot-limit"}


def game_of(event):
    return [event["setup"][field] for field in ("variant", "betting", "seats_per_table")]


def test_its_page_names_it_and_the_size_follows_the_variant(manager, manager_api):
    league = League(manager_api)
    omaha = league.start(**SIX_CARDS)
    holdem = league.start(date="2026-03-18", setup_of=omaha.id, variant="holdem")

    assert game_of(omaha.read()) == ["omaha6", "pot-limit", 7]
    assert game_of(holdem.read()) == ["holdem", "pot-limit", 9]
    assert (
        "Pot-limit 6 Card Omaha" in pages_as(manager).get(f"/nights/{omaha.read()['night']}").text
    )


def test_the_set_up_page_fits_the_size_to_a_new_variant(manager, manager_api):
    event, pages = League(manager_api).start(**SETUP), pages_as(manager)
    url = f"/c/riverside/league/events/{event.id}/setup"
    form = next(each for each in forms_in(pages.get(url), url) if "variant" in each.data)

    pages.post(url, form.data | {"variant": "omaha5", "seats_per_table": 9})

    assert game_of(event.read()) == ["omaha5", "no-limit", 8]


def test_a_final_plays_last_times_game(manager_api):
    league = League(manager_api, place_points=[10, 6, 3], qualifiers=2)
    league.night("2026-03-04", "Ann Bob Cy", **SIX_CARDS)

    final = answer(manager_api.post(f"{league.url}/final", {}), 201)

    assert game_of(final) == ["omaha6", "pot-limit", 7]
