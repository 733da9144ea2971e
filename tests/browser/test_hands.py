import pytest
from playwright.sync_api import expect

from tests.browser.drawn import LONG_NAMES, on_screen
from tests.club.hands.histories import SUMMARY, ledger, showdown, steal
from tests.poker.formats.pokernow import logs
from tests.support.browser import DESKTOP, PHONE, page_faults

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def upload_page(live_club, page):
    live_club.log_in(page)
    page.goto(f"{live_club.url}/imports")
    return page


@pytest.mark.twice
def test_a_file_is_uploaded_settled_by_the_worker_and_stepped_through(upload_page, tmp_path):
    page, file = upload_page, tmp_path / "Friday.txt"
    file.write_text(showdown(1))

    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("The engine settled 1 hand")).to_be_visible()
    page.get_by_role("link", name="See the hands").click()
    page.click(".hand-row")
    page.wait_for_selector(".table[data-step='0']")

    seen = []
    for key in ("ArrowRight",) * 4 + ("ArrowLeft",):
        page.keyboard.press(key)
        screen = on_screen(page)
        seen.append((screen["pot"], screen["boards"]))
    assert seen == [(25, [""]), (25, [""]), (25, [""]), (25, ["2c7d9h"]), (25, [""])]


def test_files_are_dropped_or_pasted_and_every_page_is_sound(upload_page, live_club):
    page = upload_page
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Send a file")
    page.get_by_text("Or paste text").click()
    page.get_by_label("The text of one or more hands").fill(steal(9))
    faulty = steal(1, to=15) + showdown(2, paid="Cy") + steal(3).replace("(500", "(5o0")
    files = {
        "A very long name of a file " * 4: faulty.replace("Cy", LONG_NAMES[0]),
        "log.csv": logs.log(*logs.hand("Your hand is A♠, K♦", *logs.STEAL)),
        "ledger.csv": ledger(Ann=16, Bob=-6, Cy=-10),
        "summary.txt": SUMMARY,
    }

    page.evaluate(DROP, files)

    page.get_by_role("button", name="Count the engine's").click()
    expect(page.get_by_text("The engine's payout stands")).to_be_visible()
    expect(page.get_by_role("link", name="Pasted text")).to_be_visible()
    night = page.get_by_role("link", name="Friday 6 March 2026").get_attribute("href")
    others = [f"{live_club.url}/{each}" for each in ("imports", "hands", "hands/export", "nights")]
    for url in (page.url, live_club.site.url + night, *others):
        page.goto(url)
        for viewport, scheme in ((PHONE, "light"), (DESKTOP, "dark")):
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme=scheme)
            assert page_faults(page) == [], url
