"""Follows the links of the demo club, and tries one page of each kind with axe and no network."""

from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import Resolver404, resolve
from playwright.sync_api import expect

from harness.processes import PASSWORD
from tests.support.browser import DESKTOP, PHONE, come_to_rest, page_faults
from tests.support.servers import site_on_sqlite

LINKS = "[...document.querySelectorAll('a[href]:not([download])')].map((link) => link.href)"
FORMS = "form[method=post], form[hx-post]"
TYPED = ":is(textarea, input[type=text], input[type=password])"
# Twice, as a double tap would. A field that is still empty must not stop it.
SEND = """(form) => {
    window.confirm = () => true;
    form.noValidate = true;
    for (const field of form.elements) field.required = false;
    for (const _ of "12") form.requestSubmit(form.querySelector("button:not([type], :disabled)"));
}"""
pytestmark = pytest.mark.long  # all of them, so that they stay together and share one demo
EXPECTED = {
    *("members:front", "members:club", "members:people", "members:account", "hands:list"),
    *("nights:night", "tables:list", "leagues:season", "stats:player", "replay:hand"),
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory, migrated_sqlite):
    with site_on_sqlite(tmp_path_factory.mktemp("demo"), migrated_sqlite) as site:
        site.serve("--demo")
        yield site


def kinds_of_page(page, site):
    """Open one page of each kind in turn, and yield the name of its view."""
    waiting = [f"{site.url}/?all"]
    seen = {"members:front"}
    for url in waiting:
        if "text/html" not in page.request.head(url).headers["content-type"]:
            continue
        assert page.goto(url).status == 200, url
        yield resolve(urlsplit(url).path).view_name
        for link in page.evaluate(LINKS):
            assert link.startswith(site.url), link
            try:
                kind = resolve(urlsplit(link).path).view_name
            except Resolver404:
                pytest.fail(f"{url} links to {link}")
            if kind not in seen and not kind.startswith("api:"):
                seen.add(kind)
                waiting.append(link)


def send_forms_with_no_network(page):
    """Send one form of each kind. It must say so, and keep its text. Return how many."""
    url, tried = page.url, set()
    page.context.set_offline(True)
    for form in page.locator(FORMS).all():
        address = form.get_attribute("action") or form.get_attribute("hx-post") or ""
        kind = resolve(urlsplit(urljoin(url, address)).path).view_name, form.locator(TYPED).count()
        if kind in tried:
            continue
        tried.add(kind)
        fields = form.locator(TYPED)
        fields.evaluate_all("(fields) => fields.forEach((field) => (field.value = '7'))")
        form.evaluate(SEND)
        expect(page.locator(".failure")).to_contain_text("The server did not answer")
        come_to_rest(page)
        assert fields.evaluate_all("(fields) => fields.every((field) => field.value === '7')")
        assert page.url == url
        page.evaluate("document.querySelector('.failure').remove()")
    page.context.set_offline(False)
    return len(tried)


def test_every_kind_of_page_is_accessible_and_keeps_its_forms_with_no_network(demo, new_page):
    page = new_page()
    with demo.api(demo.run("init", "--club", "demo", "--manager", "Mara").stdout.strip()) as api:
        for mode in ("dealt", "recorded"):
            api.post("/clubs/demo/tables", json={"name": mode, "mode": mode}).raise_for_status()
    page.goto(demo.run("reset-link", "Mara").stdout.strip())
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_role("button").click()
    page.wait_for_url("**/c/demo")
    faults, forms = {}, 0

    for kind in kinds_of_page(page, demo):
        faults[kind] = []
        # The rest are made of the same parts, so one look at each is enough.
        looks = [(DESKTOP, "dark")] * (kind in EXPECTED) + [(PHONE, "light")]
        for viewport, scheme in looks:
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme=scheme)
            faults[kind] += page_faults(page)
        forms += send_forms_with_no_network(page)

    assert faults.keys() >= EXPECTED
    assert forms > 30
    assert {kind: found for kind, found in faults.items() if found} == {}


@pytest.mark.parametrize("path", ["/", "/login", "/c/demo", "/nowhere"])
def test_a_visitors_first_pages_are_accessible(demo, page, path):
    page.goto(demo.url + path)

    assert page_faults(page) == []


def test_the_api_reference_works_under_the_content_security_policy(demo, new_page):
    page = new_page(DESKTOP)
    page.goto(f"{demo.url}/api/docs#/members/get_clubs")

    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text("Riverside Demo Club")
