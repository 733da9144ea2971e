"""Replays of Omaha on a phone."""

import pytest
from playwright.sync_api import expect

from poker.engine.variants import OMAHA, OMAHA_5, OMAHA_6
from poker.formats import write
from tests.browser.drawn import LONG_NAMES, on_screen, overlaps
from tests.poker.frames.hands import double_board, full_table, named, quartered
from tests.support.browser import DESKTOP, page_faults, picture

NARROW = {"width": 360, "height": 740}
FULL = [OMAHA, OMAHA_5, OMAHA_6]


@pytest.fixture(scope="module")
def urls(card_room, tmp_path_factory):
    club, _ = card_room
    hands = {"quartered": quartered(), "double": double_board()}
    hands |= {variant.name: full_table(variant) for variant in FULL}
    for name, hand in hands.items():
        hand.source.hand_id = hand.source.table = name
    file = tmp_path_factory.mktemp("variants") / "hands.ohh"
    told = [named(hand, *LONG_NAMES[: len(hand.seats)]) for hand in hands.values()]
    file.write_text("".join(write(told, "ohh", print)))
    upload = club.finished(club.upload(file))["id"]
    stored = club.api.get(f"/clubs/{club.slug}/hands?import={upload}").json()["results"]
    return {hand["number"]: f"{club.site.url}/hands/{hand['id']}" for hand in stored}


def lit(page, half):
    return set(page.locator(f".for-{half}").evaluate_all("all => all.map(e => e.dataset.card)"))


def test_a_quartered_pot_is_pushed_half_by_half(urls, manager_page):
    page = manager_page(NARROW)
    page.goto(f"{urls['quartered']}?step=16")
    lows = {"As", "2s", "Ad", "2d", "3c", "4h", "8s"}

    for name, high, low, why in [
        ("Side pot, high", {"As", "Qc", "Qd", "Ks", "8s"}, set(), "A low halves the pot"),
        ("Side pot, low", set(), lows, "a quarter of the pot each"),
        ("Main pot, high", {"Kd", "Kc", "Ks", "Qd", "8s"}, set(), "Three of a kind, kings"),
        ("Main pot, low", set(), lows, "The odd chip goes to"),
    ]:
        expect(page.locator("#sentence")).to_contain_text(name)
        expect(page.locator("#aside")).to_contain_text(why)
        assert (lit(page, "high"), lit(page, "low"), overlaps(page)) == (high, low, [])
        assert page_faults(page) == []
        picture(page, name)
        page.get_by_label("Next step").click()

    assert on_screen(page)["stacks"] == {1: 525, 2: 424, 3: 152}


def test_each_of_two_boards_lights_its_own_five_cards(urls, manager_page):
    page = manager_page(NARROW)
    page.goto(f"{urls['double']}?step=16")

    for cards in ({"9c", "9d", "9h", "8h", "5h"}, {"Kd", "7c", "Kc", "Ks", "7d"}):
        assert (lit(page, "high"), overlaps(page)) == (cards, [])
        picture(page, f"double board {min(cards)}")
        page.get_by_label("Next step").click()

    assert on_screen(page)["stacks"] == {1: 505, 2: 505, 3: 490}


@pytest.mark.parametrize("viewport", [NARROW, DESKTOP], ids=["phone", "desktop"])
def test_a_full_table_fits_and_its_equities_follow_the_page(urls, manager_page, viewport):
    page, found = manager_page(viewport), []
    for variant in FULL:
        page.goto(f"{urls[variant.name]}?cards=all&step=7")
        expect(page.locator(".equity").first).to_contain_text("%")
        assert '"equity": null' in page.locator("#replay-data").text_content()
        found += [f"{variant.name}: {each}" for each in overlaps(page)]
        picture(page, f"{variant.name} {viewport['width']} bets")
        page.click("[data-street=river]")
        picture(page, f"{variant.name} {viewport['width']} river")
        found += [f"{variant.name}: {each}" for each in overlaps(page)]

    assert found == []
