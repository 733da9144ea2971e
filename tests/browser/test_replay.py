import pytest
from playwright.sync_api import expect

from poker.formats import write
from tests.browser.drawn import LONG_NAMES, on_screen, overhear, overlaps
from tests.poker.frames.hands import all_in, as_stored, heads_up, named, run_twice, ten_seats
from tests.support.browser import DESKTOP, PHONE, page_faults

WIDTHS = pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
NO_CHANGE = {}
# What changes on the screen at each step. A number stands for that seat's stack.
TEN_SEATS = [
    dict(enumerate((620, 615, 50, 625, 120, 625, 300, 900, 625, 1250), 1)) | {"pot": 15},
    *({3: 0, "pot": 65}, NO_CHANGE, {5: 0, "pot": 185}, NO_CHANGE, {7: 0, "pot": 485}),
    *({8: 600, "pot": 785}, NO_CHANGE, {10: 950, "pot": 1085}, NO_CHANGE, NO_CHANGE),
    {"boards": ["Kh9h4c"], "pots": [265, 280, 540]},
    *({8: 500, "pot": 1185}, {10: 850, "pot": 1285}),
    *({"boards": ["Kh9h4c2s"], "pots": [265, 280, 540, 200]}, NO_CHANGE, NO_CHANGE),
    {"boards": ["Kh9h4c2s7d"]},
    *[NO_CHANGE] * 7,
    *({"pots": [265, 280, 540]}, {"pots": [265, 280]}, {"pots": [265]}, {"pots": []}),
    {3: 265, 5: 280, 7: 540, 10: 1050},
]
HEADS_UP = [
    *({1: 490, 2: 495, "pot": 15}, {2: 470, "pot": 40}, {1: 470, "pot": 60}),
    *({"boards": ["Ah9h4c"]}, NO_CHANGE, {2: 430, "pot": 100}, {1: 430, "pot": 140}),
    *({"boards": ["Ah9h4c2s"]}, NO_CHANGE, NO_CHANGE),
    *({"boards": ["Ah9h4c2s7d"]}, {1: 330, "pot": 240}, {2: 330, "pot": 340}),
    *(NO_CHANGE, NO_CHANGE, {2: 670}),
]
RUN_TWICE = [
    *({1: 495, 2: 190, 3: 500, "pot": 15}, {3: 470, "pot": 45}, NO_CHANGE, {2: 170, "pot": 65}),
    *({"boards": ["Ks9h4h"]}, {2: 0, "pot": 235}, {3: 300, "pot": 405}, NO_CHANGE, NO_CHANGE),
    *({"boards": ["Ks9h4h2c"]}, {"boards": ["Ks9h4h2c7h"]}),
    *({"boards": ["Ks9h4h2c7h", "Ks9h4h3s"]}, {"boards": ["Ks9h4h2c7h", "Ks9h4h3sJd"]}),
    *({"pots": [202]}, {"pots": []}, {2: 203, 3: 502}),
]


@pytest.fixture(scope="module")
def urls(card_room, tmp_path_factory):
    club, _ = card_room
    hands = {
        "ten seats": named(ten_seats(), *LONG_NAMES),
        "heads-up": named(as_stored(heads_up(), 1), "Eva", "Jan"),
        "run twice": run_twice(),
        **{count: named(all_in(count), *LONG_NAMES[:count]) for count in range(3, 11)},
    }
    for number, (name, hand) in enumerate(hands.items()):
        hand.source.hand_id, hand.source.table = str(number), str(name)
    file = tmp_path_factory.mktemp("replay") / "hands.ohh"
    file.write_text("".join(write(hands.values(), "ohh", print)))
    upload = club.finished(club.upload(file))["id"]
    stored = club.api.get(f"/clubs/{club.slug}/hands?import={upload}").json()["results"]
    ids = {hand["number"]: hand["id"] for hand in stored}
    return {name: f"{club.site.url}/hands/{ids[str(at)]}" for at, name in enumerate(hands)}


def step_of(page):
    return int(page.get_attribute(".table", "data-step"))


@WIDTHS
def test_stacks_pots_and_board_are_right_at_every_step(urls, manager_page, viewport):
    page = manager_page(viewport)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for name, steps in {
        "ten seats": TEN_SEATS,
        "heads-up": HEADS_UP,
        "run twice": RUN_TWICE,
    }.items():
        page.goto(urls[name])
        requests.clear()
        expected = {"pots": [], "boards": [""]}
        for step, change in enumerate(steps):
            expected |= change
            seen = on_screen(page)
            shown = seen["stacks"] | {key: seen[key] for key in ("pot", "pots", "boards")}
            assert (name, step, shown, overlaps(page)) == (name, step_of(page), expected, [])
            page.keyboard.press("ArrowRight")
        assert step_of(page) == len(steps) - 1
        assert [url for url in requests if not url.endswith(".svg")] == []


@WIDTHS
def test_nothing_overlaps_at_a_table_of_any_size(urls, manager_page, viewport):
    page = manager_page(viewport)
    found = []
    for count in range(3, 11):
        page.goto(f"{urls[count]}?cards=all&step={count}")
        with_bets = overlaps(page)
        page.click("[data-street=river]")
        found += [f"{count} seats: {each}" for each in with_bets + overlaps(page)]

    assert not found, "; ".join(found)


def test_every_way_of_stepping(urls, manager_page):
    page = manager_page()
    page.clock.install()
    page.goto(urls["heads-up"])

    def swipe(start, end):
        page.dispatch_event(".table", "pointerdown", {"clientX": start})
        page.dispatch_event(".table", "pointerup", {"clientX": end})

    for move, step in [
        (lambda: page.get_by_label("Next step").click(), 1),
        (lambda: swipe(250, 100), 2),
        (lambda: swipe(100, 250), 1),
        (lambda: page.keyboard.press("ArrowDown"), 3),
        (lambda: page.click("[data-street=river]"), 10),
        (lambda: page.fill("#slider", "6"), 6),
        (lambda: page.click("#log >> text=raises to"), 1),
        (lambda: page.keyboard.press("End"), 15),
        (lambda: page.keyboard.press("Home"), 0),
    ]:
        move()
        assert step_of(page) == step
    page.select_option("#speed", "4")
    page.click("[data-do=play]")
    page.clock.run_for(6000)
    assert step_of(page) == 15
    assert page.url.endswith("?step=15")


def test_nothing_is_spoiled_and_the_result_is_explained(urls, manager_page):
    page = manager_page(DESKTOP)
    page.goto(f"{urls['heads-up']}?step=5")

    assert on_screen(page)["cards"] == {1: "AdQs"}
    assert page.locator("#log [data-card=As], #log [data-card='7d']").count() == 0
    assert "wins" not in page.inner_text("#log")
    expect(page.locator("#speech")).to_have_text(
        "Jan bets 40. Eva: 40 to call, pot odds 2.5 to 1, needs 28.6%"
    )
    page.keyboard.press("b")
    expect(page.locator("#sentence")).to_have_text("Jan bets 4 BB.")

    page.keyboard.press("End")
    lit = {card.get_attribute("data-card") for card in page.locator(".table .plays").all()}
    assert lit == {"As", "Ah", "Kh", "9h", "7d"}
    expect(page.locator("#aside")).to_contain_text("the king kicker beats the queen")


def test_an_all_in_has_equities_and_a_graph_once_the_cards_are_shown(urls, manager_page):
    page = manager_page(DESKTOP)
    page.goto(f"{urls['run twice']}?step=7")
    expect(page.locator("#graph")).to_be_hidden()

    page.keyboard.press("ArrowRight")
    expect(page.locator("#graph svg")).to_have_accessible_name("Equity: p2 25.6%, p3 74.4%")


def test_a_shared_page_holds_no_card_that_was_not_shown(urls, manager_page, new_page):
    sharer, guest = manager_page(), new_page()
    sharer.goto(f"{urls['run twice']}?step=4")
    sharer.get_by_label("Share", exact=True).click()
    sharer.get_by_label("Hide the players' names").check()
    sharer.click("text=Create link")
    link = sharer.input_value("#links input")
    assert page_faults(sharer) == []

    cards = overhear(guest)
    guest.goto(link)
    assert (step_of(guest), on_screen(guest)["cards"]) == (4, {})
    guest.click("[data-seat='2'] .plate")
    expect(guest.locator(".near .seat-name")).to_have_text("Player 2")
    guest.keyboard.press("a")
    expect(guest.locator(".face-up")).to_have_count(2)
    assert cards() == {"Ah", "Qh", "Kd", "Kc", "Ks", "9h", "4h", "2c", "7h", "3s", "Jd"}

    sharer.click("#links >> text=Revoke")
    expect(sharer.locator("#links li")).to_have_count(0)
    assert guest.reload().status == 404


def test_a_shared_hand_shows_nothing_beyond_the_furthest_step_reached(urls, card_room, page):
    club, _ = card_room
    hand = urls["heads-up"].rpartition("/")[2]
    page.goto(club.api.post(f"/hands/{hand}/links", json={"step": 5}).json()["url"])

    def reach():
        return page.locator("#log li").count() - 1, int(page.get_attribute("#slider", "max"))

    assert reach() == (5, 5)
    for key in ("ArrowRight", "Home"):
        page.keyboard.press(key)
        assert reach() == (6, 6)


def test_a_phone_has_readable_positions_and_buttons_for_a_finger(urls, manager_page):
    page = manager_page(PHONE)
    page.goto(urls["ten seats"])

    size = page.locator(".position").first.evaluate("(node) => getComputedStyle(node).fontSize")
    button = page.get_by_label("Share", exact=True).bounding_box()

    assert float(size.removesuffix("px")) >= 11
    assert min(button["width"], button["height"]) >= 44


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_axe_finds_no_fault(urls, manager_page, viewport, scheme):
    page = manager_page(viewport, color_scheme=scheme)
    page.goto(f"{urls['ten seats']}?step=13&cards=all")
    assert page_faults(page) == []
    page.keyboard.press("End")
    page.keyboard.press("?")
    assert page_faults(page) == []
