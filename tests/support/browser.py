"""Chromium, driven by Playwright."""

import os
import shutil

import pytest

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# The whole browser spends a second on the address bar's pop-ups for each new window. This list
# replaces Playwright's own, so it repeats those of its entries that keep tests steady and offline.
_FEATURES_OFF = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    "RenderDocument",  # makes a new frame for every navigation
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"),
    *("HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "OptimizationHints", "PreconnectToSearch"),
)
_FLAGS = [
    "--disable-gpu",
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--js-flags=--max-opt=1",  # a page is gone before V8's optimising compilers pay for themselves
]
# Only the violations cross from the browser: the checks that passed are most of a report.
_FIND_VIOLATIONS = """axe.run({ reporter: "no-passes", selectors: false })
    .then((report) => report.violations)"""
# A colour caught while it fades, as after a change of scheme, has any contrast at all.
_FINISH_MOVING = """document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .forEach((each) => each.finish())"""


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if path is None:
        pytest.skip("needs Chromium on the PATH")
    # Playwright leaves an event loop running in this thread, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@pytest.fixture
def new_page(browser):
    """Return a function that opens a fresh page. A script error or CSP violation fails the test."""
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(viewport=PHONE, **options):
        options.setdefault("reduced_motion", "reduce")  # Animations cost much to draw.
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_violation)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


def come_to_rest(page):
    """Wait until the page has its styles and scripts, and has no request under way."""
    under_way = ".is-sending, .htmx-request, .htmx-swapping, .htmx-settling"
    page.wait_for_selector(under_way, state="detached")
    page.wait_for_load_state()
    page.wait_for_selector(under_way, state="detached")


def click_through(target):
    """Click, and wait for what follows: a page's text is there before its scripts have run."""
    target.click()
    come_to_rest(target.page)


def page_faults(page):
    """List what axe-core finds serious on the page at rest, and any sideways scrolling."""
    from axe_playwright_python.sync_playwright import Axe

    come_to_rest(page)
    if page.evaluate("!window.axe"):
        page.evaluate(Axe().axe_script)
    page.evaluate(_FINISH_MOVING)
    faults = [
        f"{violation['id']}: {node['html']}"
        for violation in page.evaluate(_FIND_VIOLATIONS)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("the page is wider than the screen")
    return faults


def picture(page, name):
    """Save a screenshot, if a folder for them is named."""
    if folder := os.environ.get("BURNCARD_SCREENSHOTS"):
        # Playwright hides the caret with an inline style, which the pages forbid.
        page.screenshot(path=f"{folder}/{name}.png", caret="initial")
