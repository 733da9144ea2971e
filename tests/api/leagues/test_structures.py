"""Building and keeping structures, over the API and in the editor."""

import pytest

from tests.api.leagues.league import League, body, refusal
from tests.club.leagues.pages import page_of
from tests.support.cast import pages_as
from tests.support.forms import forms_in

CLUB = "/api/v1/clubs/riverside"
FEW_CHIPS = [{"colour": "red", "value": 5, "quantity": 40}]
SETUP = {
    "levels": [
        {"small_blind": 5, "big_blind": 10, "seconds": 450},
        {"break": True, "seconds": 300},
        {"small_blind": 25, "big_blind": 50, "ante": 25, "seconds": 600},
    ],
    "stack": 625,
    "entries_close_after": 2,
    "max_rebuys": 0,
    "add_on": {"chips": 500, "price": 10},
    "prizes": {"percentages": [62.5, 37.5], "unit": 5, "bounty": 5},
}


def editor(pages, url):
    return next(each for each in forms_in(pages.get(url), url) if "big_blind" in each.data)


def test_a_built_structure_is_kept_and_used_as_it_is(manager_api):
    built = body(manager_api.post(f"{CLUB}/structure-builder", {"players": 9, "preset": "home"}))
    for name in ("Usual", "usual"):
        body(
            manager_api.post(f"{CLUB}/structures", {"name": name, "structure": built["structure"]}),
            201,
        )

    (saved,) = body(manager_api.get(f"{CLUB}/structures"))["results"]
    event = League(manager_api).start(**saved["structure"])

    assert [(chip["colour"], chip["quantity"]) for chip in built["starting_chips"]] == [
        ("red", 20),
        ("blue", 15),
        ("green", 15),
    ]  # B7
    assert event.read()["setup"]["levels"] == built["structure"]["levels"]


def test_a_set_that_is_too_small_says_so(manager_api, manager):
    body(manager_api.patch(CLUB, {"chip_set": FEW_CHIPS}))
    wishes = {"players": 30, "minutes": 180}

    assert refusal(manager_api.post(f"{CLUB}/structure-builder", wishes)) == (422, "too_few_chips")
    assert "red 5 x 40" in pages_as(manager).get("/c/riverside/settings").text


def test_the_editor_saves_a_set_up_unchanged(manager_api, manager):
    event, pages = League(manager_api).start(buy_in=20, **SETUP), pages_as(manager)
    before, form = event.read()["setup"], editor(pages, page_of(event, "setup"))

    assert pages.post(form.url, form.data | {"save_as": "Ours"}).status_code == 302

    assert event.read()["setup"] == before
    assert manager.club.structures.get().name == "Ours"


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"minutes": ["0", "5", "10"]}, "Level 1 must last from 1 second"),
        ({"minutes": ["10", "soon", "10"]}, "The break after level 1: Give its length"),
        ({"big_blind": ["12", "break", "50"]}, "Level 1 needs 12, which chips of"),
        ({"entries_close_after": "3"}, "There is no level 3"),
        ({"percentages": "60%, 30%"}, "add up to 90"),
        ({"percentages": "50,25,15"}, "add up to 90"),
    ],
)
def test_the_editor_names_a_fault_and_stores_nothing(manager_api, manager, typed, fault):
    event, pages = League(manager_api).start(buy_in=20, **SETUP), pages_as(manager)
    before, form = event.read(), editor(pages, page_of(event, "setup"))

    assert fault in pages.post(form.url, form.data | typed | {"save_as": "Ours"}).text

    assert event.read() == before
    assert not manager.club.structures.exists()


def test_the_first_answers_do_not_shrink_the_field_that_is_built_for(manager_api, manager):
    event = League(manager_api).start(planned=True, starts_at="2090-03-14T19:30")
    for name in ("Eva", "Jan"):
        body(manager_api.post(f"{event.url}/answers", {"player": name, "coming": True}))

    assert pages_as(manager).get(page_of(event, "setup")).context["players"] == 9
