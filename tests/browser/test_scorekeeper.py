import re

import pytest
from playwright.sync_api import expect

from tests.browser.drawn import latest_hand, on_screen, open_table
from tests.support.browser import PHONE, page_faults

COUNT_CLICKS = """let clicks = 0;
addEventListener("click", () => (document.body.dataset.clicks = ++clicks));"""
# The page's clock stands still until then, so that it is a double tap however slow the server is.
TAP_CALL_AS_IT_APPEARS = """const call = document.querySelector("[data-do=call]");
const stopped = performance.now();
performance.now = () => stopped;
const watcher = new MutationObserver(() => {
  if (!call.checkVisibility()) return;
  watcher.disconnect();
  queueMicrotask(() => {
    call.click();
    delete performance.now;
  });
});
watcher.observe(call.closest("[data-mode]"), {attributeFilter: ["hidden"]});"""
CACHED_URLS = """async () =>
  (await (await caches.open("scorekeeper")).keys()).map((request) => request.url)"""


class Keeper:
    """The scorekeeper's page at a table whose last hand had the button in seat 1."""

    def __init__(self, room, page, stacks, **settings):
        self.room, self.page, self.taps, self.waits = room, page, 0, True
        self.table, _ = open_table(room, "recorded", stacks, **settings)
        first = {"button": 1, "actions": [{"type": "close_round"}]}
        room.api.post(f"/tables/{self.table}/hands", json=first).raise_for_status()
        page.add_init_script(COUNT_CLICKS)
        page.goto(f"{room.site.url}/tables/{self.table}/keeper")

    def touch(self, selector):
        """The browser makes a click of a touch a moment later, so that is waited for."""
        body = self.page.locator("body")
        clicks = int(body.get_attribute("data-clicks") or 0)
        self.page.tap(selector)
        expect(body).to_have_attribute("data-clicks", str(clicks + 1))
        self.taps += 1
        if self.waits:
            self.settle()

    def tap(self, *keys):
        """A key is a seat's number, or a name such as `fold` or `size=pot`."""
        for key in keys:
            name, _, value = (f"pick={key}" if isinstance(key, int) else key).rpartition("=")
            self.touch(f"#keeper-pad [data-{name or 'do'}='{value}']")

    def cards(self, names):
        for rank, suit in zip(names[::2], names[1::2], strict=True):
            self.tap(f"rank={rank}", f"suit={suit}")

    def settle(self):
        self.page.wait_for_selector(":is([aria-busy=true], .behind)", state="detached")

    def go_offline(self):
        self.page.context.set_offline(True)
        expect(self.page.locator("#connection")).to_have_text("Reconnecting")
        self.waits = False

    def go_online(self):
        self.page.context.set_offline(False)
        self.waits = True
        self.settle()

    @property
    def hand(self):
        return latest_hand(self.room, self.table)

    @property
    def actions(self):
        def told(each):
            what = each.get("to") if each["type"] != "call" else None
            parts = (each["seat"], each["type"], what, "".join(each.get("cards", ())))
            return " ".join(str(part) for part in parts if part)

        return ", ".join(map(told, self.hand["actions"]))


@pytest.fixture
def keeper(room, manager_page):
    def sit(stacks=(625,) * 4, scheme="light", **settings):
        return Keeper(room, manager_page(has_touch=True, color_scheme=scheme), stacks, **settings)

    return sit


def test_a_raise_that_everyone_folds_to_takes_at_most_six_taps(keeper):
    keep = keeper([625] * 10)
    keep.tap("deal", 8, "chip=25", "chip=10")
    assert page_faults(keep.page) == []
    keep.tap("raise", "close")

    assert keep.taps <= 6
    assert keep.actions == (
        "5 fold, 6 fold, 7 fold, 8 raise 35, 9 fold, 10 fold, 1 fold, 2 fold, 3 fold, 4 fold"
    )
    expect(keep.page.locator("#sentence")).to_have_text("Tomás wins 25.")


def test_a_showdown_with_all_nine_cards_takes_at_most_35_taps(keeper):
    keep = keeper([625] * 6, "dark")
    keep.tap("deal", 1, "size=pot", 4, "call")
    keep.cards("Ah9h4c")
    keep.tap(1, "size=half_pot", "call")
    keep.cards("2s")
    keep.tap("close")
    keep.cards("7d")
    keep.tap("chip=100", "raise", "call")
    keep.tap("rank=A")
    expect(keep.page.locator("[data-suit=h]")).to_be_disabled()
    assert page_faults(keep.page) == []
    keep.tap("suit=d")
    keep.cards("QsAsKh")

    assert keep.taps <= 35
    assert keep.actions == (
        "5 fold, 6 fold, 1 raise 35, 2 fold, 3 fold, 4 call, board Ah9h4c, 4 check, 1 bet 35, "
        "4 call, board 2s, 4 check, 1 check, board 7d, 4 bet 100, 1 call, 4 show AdQs, 1 show AsKh"
    )
    counted = keep.page.locator("#division .counted").all()
    assert [each.get_attribute("aria-label") for each in counted] == [
        "3 black",
        "1 green",
        "2 blue",
    ]
    assert page_faults(keep.page) == []


@pytest.mark.parametrize("height", [620, PHONE["height"]])
def test_the_keys_cover_neither_the_table_nor_its_caption(keeper, height):
    keep = keeper([625] * 10)
    keep.page.set_viewport_size(PHONE | {"height": height})

    for taps in (("deal", "call"), ("close",)):  # the keys for bets, then those for cards
        keep.tap(*taps)
        keep.page.evaluate("scrollTo(0, 0)")
        edges = [0]
        for part in (".table", "#sentence", "#keeper-pad"):
            box = keep.page.locator(part).bounding_box()
            edges += [round(box["y"]), round(box["y"] + box["height"])]
        assert [*edges, height] == sorted([*edges, height])
    expect(keep.page.locator("#ranks")).to_be_visible()


def test_taps_made_while_the_network_is_down_are_sent_once(keeper):
    keep = keeper()
    keep.tap("deal", "size=minimum")
    keep.go_offline()
    keep.tap(4, "call", "fold", "undo", "open=cards")
    keep.cards("Ah9h4c")
    keep.tap("done", "chip=25", "raise", "fold", "open=deal", "deal", "call")
    expect(keep.page.locator("#connection")).to_have_text("6 taps kept")
    offline_hand = keep.hand["id"]
    assert keep.actions == "1 raise 20"

    keep.go_online()
    assert keep.actions == "2 call"
    finished = keep.room.api.get(f"/hands/{offline_hand}").json()
    assert [action["type"] for action in finished["actions"]] == [
        *("raise", "fold", "fold", "call", "board", "bet", "fold")
    ]


def test_a_tap_whose_answer_is_lost_is_not_doubled_even_by_a_reload(keeper):
    keep = keeper()
    keep.tap("deal")

    def lose_answer(route):
        route.fetch()
        route.abort()

    keep.page.route("**/taps", lose_answer)
    keep.waits = False
    with keep.page.expect_event("requestfailed"):
        keep.tap("call")
    keep.tap("fold")
    assert keep.actions == "1 call"

    keep.page.goto("about:blank")
    keep.page.unroute_all(behavior="ignoreErrors")
    keep.page.go_back()
    expect(keep.page.locator("#sentence")).to_have_text("Žofie folds.")
    assert keep.actions == "1 call, 2 fold"


def test_a_refused_tap_holds_up_the_queue_and_may_stand_as_a_ruling(keeper):
    keep = keeper()
    keep.tap("deal")
    keep.go_offline()
    keep.tap("call", "call", "chip=10", "chip=5", "raise", "fold")
    keep.go_online()
    assert keep.actions == "1 call, 2 call"

    keep.touch("text=Let it stand")
    expect(keep.page.locator("#sentence")).to_contain_text("folds")
    assert keep.actions == "1 call, 2 call, 3 raise 15, 4 fold"


def test_taps_wait_for_a_decision_if_another_device_has_changed_the_hand(keeper):
    keep = keeper()
    keep.tap("deal")
    keep.go_offline()
    keep.tap("call")
    action = {"number": 1, "seat": 1, "type": "fold"}
    keep.room.api.post(f"/hands/{keep.hand['id']}/actions", json=action).raise_for_status()
    keep.go_online()

    expect(keep.page.locator("#refusal")).to_contain_text("another device")
    keep.touch("text=Drop it")
    expect(keep.page.locator("#refusal")).to_be_hidden()
    assert keep.actions == "1 fold"


def test_undo_takes_back_a_tap_with_all_that_it_implied(keeper):
    keep = keeper()
    keep.tap("deal", 3, "call")
    assert keep.actions == "1 fold, 2 fold, 3 call"

    keep.tap("undo")
    assert (keep.actions, on_screen(keep.page)["pot"]) == ("", 15)


def test_a_highlight_run_twice_with_winners_declared_pot_by_pot(keeper):
    keep = keeper([50, 205, 195], run_twice=True)
    keep.tap("toggle=highlight", "deal", "size=all_in", "call", "call", "twice")
    keep.tap(*["done"] * 6, "open=winner", 1, "win")
    for question, seats in (
        ("the pot, second board", [1]),
        ("the next pot, first board", [2, 3]),
        ("the next pot, second board", [2, 3]),
    ):
        expect(keep.page.locator("#asking")).to_contain_text(f"Who wins {question}?")
        keep.tap(*seats, "win")

    assert keep.hand["highlight"]
    assert len(keep.hand["boards"]) == 2
    assert on_screen(keep.page)["stacks"] == {1: 150, 2: 150, 3: 150}


def test_a_double_tap_on_next_hand_only_deals_and_misdeal_takes_the_hand_back(keeper):
    keep = keeper()
    keep.page.on("dialog", lambda dialog: dialog.accept())
    keep.page.evaluate(TAP_CALL_AS_IT_APPEARS)
    keep.tap("deal")
    expect(keep.page.locator("[data-do=call]")).to_be_enabled()
    assert keep.actions == ""

    keep.tap("misdeal")
    assert keep.hand["status"] == "void"
    expect(keep.page.locator("[data-do=deal]")).to_be_visible()


def test_no_key_cuts_a_name_or_a_chips_value(keeper):
    keep = keeper([6000] * 2, small_blind=100, big_blind=200)
    for seat, name in ((3, "Alexandra"), (4, "Alexander"), (5, "Bartholomew")):
        keep.room.api.post(f"/tables/{keep.table}/seats", json={"seat": seat, "player": name})
    keep.room.api.post(f"/tables/{keep.table}/hands", json={"button": 1}).raise_for_status()
    expect(keep.page.locator("#chips")).to_contain_text("1,000")

    is_cut = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert keep.page.locator("#players span, #chips").evaluate_all(is_cut) == 0


def test_taps_outlast_an_offline_reload_and_a_lost_login_and_no_card_is_stored(keeper):
    keep = keeper()
    page, context = keep.page, keep.page.context
    keep.tap("deal", "call", "close")
    keep.cards("Ah9h4c")
    page.wait_for_selector("[data-reloads-offline]")
    assert not re.search(r'"(Ah|9h|4c)"', page.evaluate("Object.values(localStorage).join()"))
    assert not [url for url in page.evaluate(CACHED_URLS) if "/api/" in url]

    keep.go_offline()
    page.reload()
    page.wait_for_selector(".keys-only")
    keep.tap("size=minimum")
    expect(page.locator("#connection")).to_have_text("1 tap kept")

    login = context.cookies()
    context.clear_cookies()
    context.set_offline(False)
    expect(page.locator("#log-in")).to_be_visible()
    expect(page.locator("#connection")).to_have_text("1 tap kept")
    context.add_cookies(login)
    page.reload()
    expect(page.locator("#sentence")).to_contain_text("bets 10")
    assert keep.actions.endswith("board Ah9h4c, 4 bet 10")


def test_a_hi_lo_pot_is_quartered_between_a_shown_hand_and_a_declared_low(keeper):
    keep = keeper([100] * 3, variant="omaha5-hi-lo")
    keep.tap("deal", "call", "call", "call")
    for street in ("2c7d8h", "Jc", "Kd"):
        keep.cards(street)
        keep.tap("close")
    keep.cards("KsKhAs3s")
    expect(keep.page.locator("#asking .blank")).to_have_count(1)
    assert page_faults(keep.page) == []
    keep.cards("9d")

    keep.tap("open=winner")
    expect(keep.page.locator("#asking")).to_contain_text("Who wins the low?")
    keep.tap("noLow", "undo", "open=winner", 3, 1)
    assert page_faults(keep.page) == []
    keep.tap("win")
    expect(keep.page.locator("#asking")).to_contain_text("Who wins the high?")
    keep.tap(3, "win")

    assert keep.actions.endswith("3 show KsKhAs3s9d, 3 win_low, 1 win_low, 3 win")
    expect(keep.page.locator("#division .share > b")).to_have_text(["10", "5", "15"])
    assert page_faults(keep.page) == []
