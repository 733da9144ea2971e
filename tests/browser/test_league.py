"""A manager's week, on a phone."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import click_through, come_to_rest, page_faults

FIRST_NAMES = "Ada Bruno Cleo Dario Edita Filip Greta Hynek Iris Jonas Klára Luděk Mona"
NAMES = [f"{first} {last}" for last in ("Novak", "Berg", "Sousa") for first in FIRST_NAMES.split()]
NAMES[25:27] = "=1+1", "<b>"
NAMES.append("Maximiliane von Hohenzollern-Sigmaringen-Wolkenstein")
PAST_SEASON = (
    "Autumn league;;\r\n\r\nDATE;Player;Place\r\n"
    + "".join(
        f"{day};{name};{place}.\r\n"
        for day, order in [("03/04/2025", NAMES[:12]), ("05/06/2025", NAMES[11::-1][:9])]
        for place, name in enumerate(order, 1)
    )
).encode("cp1250")


class Manager:
    def __init__(self, page, club):
        self.page, self.club = page, club
        club.log_in(page)

    def tap(self, name, role="button"):
        click_through(self.page.get_by_role(role, name=name, exact=True).first)

    def follow(self, name):
        self.tap(name, "link")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        come_to_rest(self.page)

    def finds_no_fault(self, text):
        self.sees(text)
        assert page_faults(self.page) == []

    def start_season(self, name, scoring):
        self.page.goto(f"{self.club.url}/league/seasons/new")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label(scoring).check()

    def tick(self, names):
        for name in names:
            self.page.get_by_label(name, exact=True).check()

    def tap_out(self, name, by):
        self.follow(name)
        self.tap(by)


def rows(page):
    """Each row's player and last figure."""
    table = page.locator(".standings tbody")
    names, totals = (
        table.locator("th a").all_inner_texts(),
        table.locator(".total").all_inner_texts(),
    )
    return list(zip(names, totals, strict=True))


def paste_the_names(mara):
    mara.page.goto(f"{mara.club.url}/people")
    mara.page.get_by_label("Names").fill("\n".join(NAMES))
    mara.tap("Add players")
    mara.sees(NAMES[-1])


def import_the_past_season(mara):
    mara.start_season("Autumn", "A fixed table by place")
    mara.tap("Start the season")
    mara.follow("Import a sheet")
    sheet = {"name": "autumn.csv", "mimeType": "text/csv", "buffer": PAST_SEASON}
    mara.page.get_by_label("Results sheet").set_input_files(sheet)
    mara.tap("3 April 2025")
    mara.finds_no_fault("Thu 5 Jun 2025")
    expect(mara.page.locator("main")).not_to_contain_text("new player")
    mara.tap("Import 2 events")
    mara.sees("2 nights")
    assert rows(mara.page)[:3] == [(NAMES[11], "25"), (NAMES[0], "25"), (NAMES[10], "18")]
    mara.sees(f"Ahead of {NAMES[1]} on best finishes: 2nd, 11th against 2nd")
    mara.follow("Rules")
    mara.page.once("dialog", lambda dialog: dialog.accept())
    mara.tap("Close the season")
    mara.sees("These standings are final")


def start_this_season(mara):
    mara.start_season("Spring", "Your own formula")
    formula = mara.page.get_by_label("Formula", exact=True)
    formula.fill("9**9**9")
    mara.sees("power that is too large")
    formula.fill("10 * (players - place + 1)")
    mara.page.get_by_label("For each knockout").fill("1")
    mara.page.get_by_label("Players who qualify").fill("7")
    mara.finds_no_fault("400")
    mara.tap("Start the season")


def run_the_tournament(mara):
    """They finish in the order of NAMES. The winner knocks everyone out."""
    winner = NAMES[0]
    mara.follow("New tournament")
    mara.tap("Check players in")
    mara.tick(NAMES[:26])
    mara.finds_no_fault("Check in 26")
    mara.tap("Check in 26")
    mara.tap_out(NAMES[1], by=winner)
    mara.tap(f"Re-enter {NAMES[1]}")
    mara.follow("Late entry")
    mara.tick([NAMES[26]])
    mara.tap("Check in 1")

    mara.follow(NAMES[26])
    mara.page.get_by_text("Someone else went out").click()
    mara.follow(NAMES[25])
    mara.page.get_by_label(NAMES[25], exact=True).fill("900")
    mara.page.get_by_label(NAMES[26], exact=True).fill("400")
    mara.finds_no_fault("2 out in one hand")
    mara.tap(winner)
    mara.finds_no_fault(f"knocked out by {winner}")
    steps = f"/events/{mara.page.url.rpartition('=')[2]}/steps"
    for name in NAMES[24:1:-1]:  # from a second phone
        mara.club.api.post(steps, json={"type": "out", "players": [name], "by": winner})
    mara.sees(f"{NAMES[2]} out")
    mara.tap_out(NAMES[1], by=winner)
    mara.tap("Finish the tournament")
    mara.sees("27 players, 28 entries")
    assert [name for name, _ in rows(mara.page)] == NAMES[:27]


def swap_seventh_and_eighth(mara):
    mara.follow("Correct")
    mara.page.get_by_label("Swap", exact=True).select_option(label=f"7th: {NAMES[6]}")
    mara.page.get_by_label("With", exact=True).select_option(label=f"8th: {NAMES[7]}")
    mara.page.get_by_label("Why").fill("Noted the wrong way round")
    mara.tap("Preview")
    mara.finds_no_fault("200 → 210")
    mara.tap("Confirm")
    mara.finds_no_fault("Noted the wrong way round")


def close_a_short_cash_night(mara):
    mara.follow("League")
    mara.follow("New cash game")
    mara.page.get_by_label("Buy-in").fill("625")
    mara.tap("Sit players down")
    mara.tick(NAMES[:2])
    mara.tap("Sit down 2")
    click_through(mara.page.get_by_role("link", name=f"{NAMES[0]} In for"))
    for colour, count in {"Red": 3, "Blue": 5, "Green": 2, "Black": 8}.items():
        mara.page.get_by_label(colour).fill(str(count))
    mara.finds_no_fault("915")
    mara.tap("Cash out")
    click_through(mara.page.get_by_role("link", name=f"{NAMES[1]} In for"))
    mara.page.get_by_label("Or type the amount").fill("300")
    mara.tap("Cash out")
    mara.finds_no_fault("The count is 35 short.")
    mara.tap("Close the game")
    mara.sees("The count is 35 short. 1,250 bought in, 1,215 cashed out.")


@pytest.mark.long
def test_a_managers_week(live_club, new_page):
    mara = Manager(new_page(), live_club)
    paste_the_names(mara)
    import_the_past_season(mara)
    start_this_season(mara)
    run_the_tournament(mara)
    swap_seventh_and_eighth(mara)
    close_a_short_cash_night(mara)
    mara.follow("League")
    mara.finds_no_fault("Spring")
    click_through(mara.page.get_by_role("link", name="Spring"))
    mara.tap("Make a public link")

    visitor = new_page(color_scheme="dark")
    visitor.goto(mara.page.get_by_label("Public link").input_value())

    standings = rows(visitor)
    assert standings[0] == (NAMES[0], "297")
    assert standings[6:8] == [(NAMES[7], "210"), (NAMES[6], "200")]
    assert standings[25:] == [("=1+1", "20"), ("<b>", "10")]
    expect(visitor.locator("tbody tr").nth(7)).to_have_text("Qualifying line")
    assert page_faults(visitor) == []
    visitor.get_by_role("link", name=NAMES[0]).click()
    expect(visitor.locator("main")).to_contain_text("Knockouts: 27 \u00d7 1 = 27")
    assert page_faults(visitor) == []


def test_a_sheet_that_is_saved_again_after_its_preview_is_asked_for_again(
    live_club, new_page, tmp_path
):
    mara = Manager(new_page(), live_club)
    season = live_club.api.post(f"/clubs/{live_club.slug}/seasons", json={"name": "Spring"}).json()
    mara.page.goto(f"{live_club.url}/league/seasons/{season['id']}/import")
    sheet = tmp_path / "spring.csv"
    sheet.write_text("date,player,place\n2026-03-04,Eva,1")
    os.utime(sheet, (0, 1_700_000_000))
    mara.page.get_by_label("Results sheet").set_input_files(sheet)
    mara.sees("1 new player: Eva")

    sheet.write_text("date,player,place\n2026-03-04,Evie,1")
    mara.page.get_by_role("button", name="Import 1 event").click()
    mara.sees("the sheet was saved again")

    mara.page.get_by_label("Results sheet").set_input_files(sheet)
    mara.sees("1 new player: Evie")
    mara.tap("Import 1 event")
    mara.sees("Imported 1 event")
