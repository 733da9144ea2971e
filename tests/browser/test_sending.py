"""Forms, buttons and downloads, when an answer is lost, the server fails or the login is gone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import click_through, come_to_rest, page_faults


@pytest.fixture
def page(live_club, page):
    live_club.log_in(page)
    return page


def invitations(club):
    return club.api.get(f"/clubs/{club.slug}/invites").json()["results"]


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_an_invitation_is_made_once_through_a_lost_answer_a_double_tap_and_a_reload(
    live_club, page
):
    page.goto(f"{live_club.url}/people/members")
    invite = page.locator("form:has([name=role]) button")
    page.route("**/people/members", lose_the_answer, times=1)

    invite.click()
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    assert page_faults(page) == []
    invite.dblclick()
    link = page.get_by_label("The link", exact=True).input_value()
    page.reload()

    expect(page.get_by_label("The link", exact=True)).to_have_value(link)
    assert len(invitations(live_club)) == 1


def test_a_form_keeps_its_text_through_a_failure_and_a_lost_login(live_club, page):
    page.goto(f"{live_club.url}/people")
    add = page.get_by_role("button", name="Add players")
    page.get_by_label("Names").fill("Eva\nJan")
    page.route("**/people", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)

    add.click()
    expect(page.get_by_role("alert")).to_contain_text("cannot answer just now")
    page.context.clear_cookies()
    add.click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Log in in a new tab").click()
    live_club.log_in(opened.value)
    click_through(add)

    expect(page.get_by_role("status")).to_have_text("Added 2 players.")


def test_a_form_that_was_refused_and_mended_returns_to_its_part_of_the_page(live_club, page):
    table = live_club.api.post(
        f"/clubs/{live_club.slug}/tables", json={"name": "Den", "mode": "recorded"}
    ).json()
    page.goto(f"{live_club.site.url}/tables/{table['id']}")
    add = page.get_by_role("button", name="Add to the table")
    page.get_by_label("Player").fill("Eva")

    page.get_by_label("Buy-in").fill("many")
    click_through(add)
    expect(page.get_by_label("Buy-in")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Buy-in").fill("500")
    click_through(add)

    expect(page.get_by_role("status")).to_have_text("Eva is in seat 1 with 500.")


def test_a_download_arrives_or_says_why_not(live_club, page):
    page.goto(f"{live_club.site.url}/account")
    link = page.get_by_role("link", name="Download your data")

    with page.expect_download() as download:
        link.click()
    assert download.value.path().read_bytes().startswith(b"PK")
    page.context.clear_cookies()
    link.click()

    expect(page.get_by_role("alert")).to_contain_text("You are logged out")


def test_the_mastheads_buttons_fit_a_finger(page):
    for link in page.locator(".masthead-row > a").all():
        box = link.bounding_box()
        assert min(box["width"], box["height"]) >= 44


def test_a_link_is_copied_although_the_browser_refuses_its_clipboard(live_club, page):
    page.goto(f"{live_club.url}/people/members")
    page.locator("form:has([name=role]) button").click()
    expect(page.get_by_label("The link", exact=True)).to_be_visible()
    come_to_rest(page)
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()); }")
    page.evaluate("() => { window.setTimeout = () => {}; }")  # or the word may be gone too soon

    page.get_by_role("button", name="Copy").click()

    expect(page.get_by_role("button", name="Copied")).to_be_visible()


@pytest.mark.parametrize("half", [{"detail": 2}, {"detail": 1, "pointerType": "touch"}])
def test_the_second_half_of_a_double_tap_follows_no_link_on_the_next_page(live_club, page, half):
    page.goto(f"{live_club.url}/people")
    members = page.get_by_role("link", name="Members", exact=True)
    tap = """(link, half) => {
      performance.now = () => 100;
      const click = new PointerEvent("click", { ...half, bubbles: true, cancelable: true });
      return link.dispatchEvent(click);
    }"""

    assert not members.evaluate(tap, half)
    members.click()
    page.wait_for_url("**/people/members")
