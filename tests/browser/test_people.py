"""A manager sets up a club's people, and a guest joins by link."""

import pytest
from playwright.sync_api import expect

from harness.processes import PASSWORD, wait_for
from tests.support.browser import DESKTOP, PHONE, click_through, page_faults

LONG = "Maximiliána Wolfeschlegelsteinhausenbergerdorffová the Third"
NAMES = ["Eva Novák", "Jan Dvořák", LONG, "<b>=1+1", *(f"Guest {n}" for n in range(6))]
HAND = """
variant = "NT"
venue = "PokerStars"
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [500, 500]
players = ["eva_novak99", "riverrat"]
actions = ["d dh p1 ????", "d dh p2 ????", "p2 f"]
"""


def press(page, name):
    click_through(page.get_by_role("button", name=name, exact=True))


def follow(page, name):
    click_through(page.get_by_role("link", name=name).first)


def check(page):
    assert page_faults(page) == [], page.url


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
def test_a_manager_sorts_out_the_people(live_club, new_page, viewport, scheme):
    page, api = new_page(viewport, color_scheme=scheme), live_club.api
    live_club.log_in(page)
    check(page)

    follow(page, "Add your players")
    page.get_by_label("Names").fill("\n".join(NAMES))
    press(page, "Add players")
    expect(page.get_by_role("status")).to_have_text("Added 10 players.")
    check(page)
    page.get_by_label("Find a player").fill("dvorak")
    expect(page.locator("#players > li:visible")).to_have_count(1)

    sent = api.post(f"/clubs/{live_club.slug}/imports", files={"file": ("a.phh", HAND)}).json()
    wait_for(lambda: api.get(f"/imports/{sent['id']}").json()["status"] == "done")
    follow(page, "Home")
    follow(page, "Say who is who")
    check(page)
    press(page, "Is Eva Novák")
    expect(page.get_by_role("status")).to_have_text("eva_novak99 is Eva Novák.")

    follow(page, "Someone else")
    page.get_by_label("Merge into").select_option(label="Eva Novák")
    press(page, "Merge")
    expect(page.get_by_text("sat in one hand")).to_be_visible()
    page.get_by_label("Merge into").select_option(label=LONG)
    press(page, "Merge")
    expect(page.get_by_role("heading", level=1)).to_have_text(LONG)
    check(page)
    press(page, "Undo")
    expect(page.get_by_role("heading", level=1)).to_have_text("riverrat")

    press(page, "Make an invitation")
    check(page)
    guest = new_page(viewport, color_scheme=scheme)
    guest.goto(page.get_by_label("The link", exact=True).input_value())
    guest.get_by_label("Your name").fill(f"Rat {live_club.slug}")
    guest.get_by_label("Password").fill(PASSWORD)
    press(guest, "Join")
    guest.wait_for_url(live_club.url)

    follow(page, "Done")
    expect(page.get_by_text("Plays as riverrat")).to_be_visible()
    check(page)
