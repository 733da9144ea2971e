"""Pages of a tournament that follow what is done on another phone."""

from playwright.sync_api import expect

from tests.browser.test_league import Manager

LEVELS = [{"small_blind": 5, "big_blind": 10, "seconds": 600}]


def post(club, path, **body):
    return club.api.post(path, json=body).raise_for_status().json()


def start(club, **settings):
    event = post(club, f"/clubs/{club.slug}/events", levels=LEVELS, stack=500, **settings)
    return f"/events/{event['id']}", event


def test_a_scorekeeper_hears_of_a_move_that_another_table_caused(live_club, page):
    event, _ = start(live_club, seats_per_table=4)
    post(live_club, f"{event}/steps", type="check_in", players=list("ABCDEFGH"))
    post(live_club, f"{event}/seating")
    ours, other = post(live_club, f"{event}/tables", number=1)["tables"]
    live_club.log_in(page)
    page.goto(f"{live_club.site.url}/tables/{ours['table']}/keeper")
    page.get_by_role("button", name="Draw for it, and deal").click()
    expect(page.get_by_role("button", name="Rest fold")).to_be_visible()

    for seat in other["seats"][:2]:
        post(live_club, f"{event}/steps", type="out", players=[seat["player"]])

    expect(page.locator(".table-notices")).to_contain_text("moves to table")
    nearest, pad = (page.locator(each).bounding_box() for each in (".near .plate", ".dock"))
    assert nearest["y"] + nearest["height"] / 2 < pad["y"]


def test_an_entrant_who_waits_on_the_nights_page_is_taken_to_the_table(live_club, page):
    event, made = start(live_club, play="dealt")
    post(live_club, f"{event}/entries", player="Bot")
    member = Manager(page, live_club)
    page.goto(f"{live_club.site.url}/nights/{made['night']}")
    member.tap("Enter")

    post(live_club, f"{event}/clock", action="start")

    expect(page.locator("#tournament")).to_contain_text("2 of 2 left")
    post(live_club, f"{event}/abandon", with_result=False)
