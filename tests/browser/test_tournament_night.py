"""A whole evening of 27 players, run from one phone and shown on a TV."""

import re
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_league import NAMES, Manager
from tests.support.browser import DESKTOP, page_faults, picture

TV = {"width": 1920, "height": 1080}
LATE, NOT_COMING, WAITING = NAMES[-1], NAMES[26], NAMES[25]
ON_TIME = [*NAMES[:25], "Zdenka Holub"]
# Counts the notes that a display plays.
LISTEN = """const start = OscillatorNode.prototype.start;
    window.notes = 0;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };"""


class Director(Manager):
    def find_event(self):
        self.event = f"/events/{re.search('game=([-0-9a-f]+)', self.page.url)[1]}"
        self.night = self.page.url

    def get(self, path=""):
        return self.club.api.get(self.event + path).raise_for_status().json()

    def send(self, **step):
        return self.club.api.post(f"{self.event}/steps", json=step).raise_for_status().json()

    def tables(self):
        seating = self.get("/seating")["tables"]
        return {each["number"]: [seat["player"] for seat in each["seats"]] for each in seating}

    def sizes(self):
        return [len(players) for players in self.tables().values()]

    def open_player(self, name):
        self.page.locator("#still-in a", has_text=name).click()
        expect(self.page.locator("h1")).to_have_text(name)

    def knock_out(self, table):
        """Put out one of a table's players in two taps, and return their name."""
        winner, loser, *_ = self.tables()[table]
        self.open_player(loser)
        self.tap(winner)
        self.sees(f"{loser} out, knocked out by {winner}")
        return loser

    def play_down_to(self, left):
        """Let a second phone knock players out evenly, while this page follows it."""
        while sum(self.sizes()) > left:
            winner, loser, *_ = max(self.tables().values(), key=len)
            self.send(type="out", players=[loser], by=winner)
        expect(self.page.locator("#still-in a")).to_have_count(left)


def plan(director):
    page = director.page
    page.goto(director.club.url)
    director.follow("Plan a night")
    page.get_by_label("Day").fill(str(datetime.now(UTC).date() + timedelta(days=1)))
    page.get_by_label("Place").fill("The back room of the Ferry Inn")
    page.get_by_label("Limit on players").fill("26")
    page.get_by_label("Buy-in").fill("20")
    director.finds_no_fault("Weeks in a row")
    picture(page, "plan")
    director.tap("Plan it")
    director.find_event()
    director.follow("Clock and prizes")
    page.get_by_label("Hours").fill("4")
    director.tap("Build it")
    director.finds_no_fault("With 26 players it should end in level")
    picture(page, "set-up")
    page.get_by_label("Entries close after level").fill("6")
    page.get_by_label("Pay prizes").check()
    page.get_by_label("Percentages").fill("50 30 20")
    page.get_by_label("Bounty").fill("5")
    page.get_by_role("button", name="Add a break").click()
    director.tap("Save the set-up")
    director.sees("The last level never ends, so it cannot be a break")
    page.get_by_label("Remove this row").last.click()
    director.tap("Save the set-up")
    director.tap("Make the link")
    director.tap("Display")
    return [
        page.get_by_label(name).input_value() for name in ("link for answers", "display's link")
    ]


def take_answers(director, guest, url):
    def answer(name, button):
        guest.get_by_label(name, exact=True).check()
        guest.get_by_role("button", name=button).click()
        return expect(guest.get_by_role("status"))

    guest.goto(url)
    answer(ON_TIME[0], "I'm in").to_contain_text("You are in")
    for name in (*ON_TIME[1:-1], NOT_COMING):
        director.club.api.post(f"{director.event}/answers", json={"player": name, "coming": True})
    answer(ON_TIME[-1], "I'm in").to_contain_text("waiting list")
    assert page_faults(guest) == []
    picture(guest, "answers")
    answer(NOT_COMING, "I can't").to_contain_text("You have said no")
    answer(WAITING, "I'm in").to_contain_text("waiting list")
    director.finds_no_fault(f"1. {WAITING}")  # with no reload
    director.sees("26 coming")
    picture(director.page, "planned")


@pytest.mark.long
def test_a_night_from_who_is_coming_to_the_standings(embedded_site, new_page):
    server = embedded_site.serve()
    club = embedded_site.new_club()
    with closing(club.api):
        run_the_night(server, club, new_page)


def run_the_night(server, club, new_page):
    base = f"/clubs/{club.slug}"
    club.api.post(f"{base}/players", json={"names": [*NAMES, ON_TIME[-1]]}).raise_for_status()
    rules = {"name": "Winter league", "formula": "players - place + 1", "qualifiers": 8}
    season = club.api.post(f"{base}/seasons", json=rules).json()["id"]
    last_week = {
        "season": season,
        "date": "2025-01-07",
        "results": [{"player": n} for n in NAMES[:3]],
    }
    club.api.post(f"{base}/events", json=last_week).raise_for_status()
    page, guest, tv = new_page(), new_page(), new_page(TV)
    page.on("dialog", lambda dialog: dialog.accept())
    director, screen = Director(page, club), tv.locator("main")
    answers_url, display_url = plan(director)
    take_answers(director, guest, answers_url)
    tv.add_init_script(LISTEN)
    tv.goto(display_url)
    tv.get_by_role("button", name="Sound").click()

    director.follow("Check players in")
    page.get_by_label(f"{WAITING} waiting").check()
    director.tap("Check in 27")
    director.follow("Draw seats")
    director.tap("Draw seats")
    assert director.sizes() == [9, 9, 9]
    expect(screen).to_contain_text("Find your seat")
    picture(tv, "display-draw")
    guest.goto(display_url)
    guest.get_by_label("Find yourself").select_option(label=director.tables()[2][0])
    expect(guest.locator(".your-seat:visible")).to_have_text("Table 2, seat 1")

    director.tap("Start")
    level = tv.locator(".level-name:visible")
    expect(level).to_have_text("Level 1")
    director.tap("Next level")
    expect(level).to_have_text("Level 2")
    tv.wait_for_function("notes === 7")  # one for the button, and six for the level

    re_entered = director.knock_out(1)
    director.tap(f"Re-enter {re_entered}")
    director.open_player(re_entered)
    director.tap("Rebuy")
    director.knock_out(1)
    director.follow("Late entry")
    director.tick([LATE])
    director.tap("Check in 1")
    director.sees(f"{LATE} Table 1, seat")

    # The second level ends, and a break begins, while the server is down.
    levels = director.get()["setup"]["levels"]
    levels[1:2] = [levels[1] | {"seconds": 3}, {"break": True, "seconds": 600}]
    for action in ("pause", "previous", "next"):
        club.api.post(f"{director.event}/clock", json={"action": action}).raise_for_status()
    club.api.patch(f"{director.event}/setup", json={"levels": levels}).raise_for_status()
    expect(tv.locator(".clock:not(.running) .time:visible")).to_have_text("0:03")
    club.api.post(f"{director.event}/clock", json={"action": "resume"}).raise_for_status()
    expect(tv.locator(".clock.running")).to_be_visible()
    server.kill()
    expect(tv.locator(".offline")).to_be_visible()
    expect(level).to_have_text("Break")
    server.start()
    expect(tv.locator(".offline")).to_be_hidden()
    before = director.get("/clock")
    minutes, seconds = map(int, tv.locator(".time:visible").inner_text().split(":"))
    after = director.get("/clock")
    assert (before["is_break"], before["state"]) == (True, "running")
    assert after["seconds_left"] - 2 <= 60 * minutes + seconds <= before["seconds_left"] + 2
    expect(page.locator(".level-name:visible")).to_have_text("Break")
    director.tap("Next level")
    expect(level).to_have_text("Level 3")

    director.knock_out(3)
    director.knock_out(3)
    due = "Table 2's next big blind moves to table 3"
    director.finds_no_fault(due)
    expect(screen).to_contain_text(due)
    picture(page, "running")
    picture(tv, "display")
    picture(guest, "display-phone")
    assert page_faults(tv) == page_faults(guest) == []
    page.locator(".due .name-grid button").first.click()
    director.sees("moved to table 3")
    assert director.sizes() == [9, 8, 8]

    director.play_down_to(19)
    before = director.tables()
    director.knock_out(max(before, key=lambda number: len(before[number])))
    director.sees("Table 3 breaks")
    expect(screen).to_contain_text("Table 3 breaks")
    picture(tv, "display-break")
    picture(page, "table-breaks")
    assert director.sizes() == [9, 9]
    director.tap("Undo")
    assert director.tables() == before
    expect(screen).to_contain_text("19 of 29")

    director.play_down_to(10)
    director.knock_out(1)
    director.sees("The final table is drawn")
    assert director.sizes() == [9]
    director.play_down_to(2)
    runner_up, (winner,) = director.knock_out(1), director.tables()[1]
    director.tap("Finish the tournament")

    expect(tv.locator(".champion .name")).to_have_text(winner)
    picture(tv, "display-winner")
    director.finds_no_fault("600 in prizes")  # 29 entries and a rebuy, of 20 each
    picture(page, "finished")
    prizes = director.get()["prizes"]
    won = {each["player"]: each for each in prizes["winnings"]}
    assert prizes["places"] == [228, 136, 91]  # of 455, as 29 bounties of 5 come off first
    assert (won[winner]["prize"], won[runner_up]["prize"]) == (228, 136)
    assert sum(each["prize"] + each["bounties"] for each in won.values()) == 600
    earlier = dict(zip(NAMES, (3, 2, 1), strict=False))
    places = {each["player"]: each["place"] for each in director.get()["results"]}
    standings = club.api.get(f"/seasons/{season}/standings").json()["results"]
    assert sorted(places.values()) == list(range(1, 29))
    assert {row["player"]: row["points"] for row in standings} == {
        name: 29 - place + earlier.get(name, 0) for name, place in places.items()
    }
    page.set_viewport_size(DESKTOP)
    assert page_faults(page) == []
