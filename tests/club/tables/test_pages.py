import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from club.tables.models import Sitting, setting_names
from club.tables.models import Table as Stored
from poker.engine.amounts import chips
from tests.api.tables.tables import Table, answer, by_seat
from tests.support.cast import pages_as

pytestmark = pytest.mark.once

TO_THE_RIVER = "1 raise 500\n2 call\n3 fold\nboard 2c 7d 9h\nboard Jc\nboard 3d\n"


@pytest.fixture
def table(scorekeeper_api):
    return Table(scorekeeper_api, [500] * 3, mode="recorded")


@pytest.fixture
def pages(scorekeeper):
    return pages_as(scorekeeper)


def submit(pages, url, **changes):
    """Send a page's form as it is shown, but for the changes."""
    shown = {field.name: field.value() for field in pages.get(url).context["form"]}
    given = shown | changes
    return pages.post(url, {k: v for k, v in given.items() if v is not None and v is not False})


def press(pages, table, seat, do, **fields):
    sitting = Sitting.objects.seated().get(table=table.id, seat=seat)
    body = {"do": do, "sitting": sitting.pk, **fields}
    return pages.post(f"/tables/{table.id}/seats/{seat}", body, follow=True)


def test_a_new_table_has_the_defaults_of_the_api(pages, table):
    opened = submit(pages, "/c/riverside/tables/new", name="Kitchen")

    made, usual = (answer(table.api.get(url)) for url in (f"/api/v1{opened.url}", table.url))
    assert [name for name in made if made[name] != usual[name]] == ["id", "created_at", "seats"]


def test_a_new_dealt_table_runs_by_itself_and_has_an_open_link(pages):
    opened = submit(pages, "/c/riverside/tables/new", name="Online", mode="dealt")

    made = Stored.objects.get()
    assert (made.auto_deal, made.clock, made.time_bank, made.deal_delay) == (True, 30, 60, 5)
    assert (made.min_buy_in, made.max_buy_in) == (chips(200), chips(1250))
    assert "/play/" in pages.get(opened.url).text


def test_a_member_chooses_a_buy_in_where_the_table_has_limits(member, manager_api):
    table = Table(manager_api, [], min_buy_in=200, max_buy_in=1000)
    pages, url = pages_as(member), f"/tables/{table.id}/join"

    assert "From 200 to 1,000." in pages.get(url).text
    assert "A buy-in here is at least 200." in submit(pages, url, seat=1, stack="195").text
    submit(pages, url, seat=1, stack="300")
    assert table.stacks == {1: 300}


def test_the_page_shows_every_setting_once(pages, manager_api):
    manager_api.post("/api/v1/clubs/riverside/seasons", {"name": "Spring"})
    page = pages.get("/c/riverside/tables/new").content.decode()
    shown = re.findall(r'<(?:input|select)[^>]* name="(\w+)"[^>]* id="id_\1(?:_0)?"', page)

    elsewhere = {"night", "rotation", "is_paused", "is_closed"}
    assert sorted(shown) == sorted(set(setting_names()) - elsewhere)


def test_the_smallest_chip_follows_the_stakes_and_hidden_settings_are_off(pages):
    stakes = {"small_blind": "0.10", "big_blind": "0.25", "stack": "20"}
    submit(pages, "/c/riverside/tables/new", name="Pennies", clock=30, **stakes)

    assert Stored.objects.values_list("chip", "clock").get() == (5, 0)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"small_blind": "20"}, "small_blind"),
        ({"big_blind": "0"}, "big_blind"),
        ({"stack": "lots"}, "stack"),
        ({"ante": "3"}, "ante"),
        ({"size": 2}, "size"),
    ],
)
def test_a_bad_setting_is_refused_beside_its_field(pages, table, changes, field):
    page = submit(pages, f"/tables/{table.id}/settings", **changes)

    assert list(page.context["form"].errors) == [field]


def test_settings_change_but_not_those_fixed_by_the_first_player(pages, table):
    submit(pages, f"/tables/{table.id}/settings", big_blind="20", straddle=True, mode="dealt")

    now = answer(table.api.get(table.url))
    assert (now["big_blind"], now["straddle"], now["mode"]) == (20, True, "recorded")


def test_a_table_is_listed_until_it_is_closed_and_may_be_opened_again(pages, table):
    def listed():
        urls = ("/c/riverside", "/c/riverside/tables", "/c/riverside/tables?closed")
        return [f"/tables/{table.id}" in pages.get(url).text for url in urls]

    table.deal(button=1)
    assert "void the hand in play" in pages.post(f"/tables/{table.id}/close", follow=True).text
    assert listed() == [True, True, False]
    table.fold_round()
    pages.post(f"/tables/{table.id}/close")
    assert (listed(), table.seats) == ([False, False, True], {})
    pages.post(f"/tables/{table.id}/reopen")
    assert listed() == [True, True, False]


def test_a_scorekeeper_runs_the_seats(pages, table):
    submit(pages, f"/tables/{table.id}", player="<b>Noor</b>", seat=5, stack="1,000")
    press(pages, table, 1, "rebuy", amount="100")
    press(pages, table, 2, "recount", amount="450")
    press(pages, table, 3, "leave")
    page = press(pages, table, 5, "sit_out")

    assert "Sitting out" in page.text
    assert "<b>Noor" not in page.text
    assert table.stacks == {1: 600, 2: 450, 5: 1000}
    assert not press(pages, table, 5, "return").context["seats"][2][0].is_away
    assert "\u2212500" in pages.get(f"/tables/{table.id}/ledger").text


@pytest.mark.parametrize(
    ("do", "fields", "said"),
    [
        ("rebuy", {"amount": "7"}, "cannot be made of chips of 5"),
        ("rebuy", {"amount": "x"}, "is not an amount"),
        ("recount", {}, "Say how many chips"),
        ("dance", {}, "Say what to do"),
        ("leave", {"sitting": "someone else"}, "no longer in seat 1"),
    ],
)
def test_a_refused_button_says_why_and_changes_nothing(pages, table, do, fields, said):
    assert said in press(pages, table, 1, do, **fields).text
    assert table.stacks == {1: 500, 2: 500, 3: 500}


def test_a_member_runs_only_their_own_seat(table, member, member_api):
    member_api.post(f"{table.url}/seats", {"seat": 4})
    pages = pages_as(member)

    assert press(pages, table, 4, "sit_out").text.count('name="sitting"') == 1
    assert press(pages, table, 1, "sit_out").status_code == 403
    assert [seat for seat, each in table.seats.items() if each["is_away"]] == [4]


def test_who_may_open_which_page(table, club, member, outsider):
    hand = table.deal(button=1)["id"]
    table.fold_round()
    to_read = [
        "/c/riverside/tables",
        *(f"/tables/{table.id}{tab}" for tab in ("", "/hands", "/ledger")),
    ]
    to_write = [
        *("/c/riverside/tables/new", f"/tables/{table.id}/settings"),
        *(f"/hands/{hand}/correct", f"/hands/{hand}/void"),
    ]
    to_post = [*to_write, *(f"/tables/{table.id}{do}" for do in ("", "/close", "/reopen"))]

    def answers(pages):
        return (
            {pages.get(url).status_code for url in to_read},
            {pages.get(url).status_code for url in to_write},
            {pages.post(url).status_code for url in to_post},
        )

    assert answers(pages_as(member)) == ({200}, {403}, {403})
    assert answers(pages_as(outsider)) == ({404}, {404}, {404})
    assert answers(Client()) == ({302}, {302}, {302})  # to log in
    club.is_public = True
    club.save()
    assert answers(Client()) == ({200}, {302}, {302})  # to log in
    assert "Sam" not in Client().get(f"/tables/{table.id}/ledger").text


def test_only_a_manager_voids_a_stuck_dealt_hand(manager, manager_api, pages):
    table = Table(manager_api)
    url = f"/hands/{table.deal(button=1)['id']}/void"
    table.act("raise", 100)

    assert url not in pages.get(f"/tables/{table.id}").text
    assert pages.post(url, {"reason": "Stuck"}).status_code == 403
    assert url in pages_as(manager).get(f"/tables/{table.id}").text
    pages_as(manager).post(url, {"reason": "Bob's phone died"})
    assert (table.read()["status"], table.stacks) == ("void", {1: 625, 2: 625, 3: 625})
    assert "phone died" in pages_as(manager).get(url).text


def test_a_hand_is_corrected_by_editing_its_lines(pages, table, run_tasks):
    url = f"/hands/{table.deal(button=1)['id']}/correct"
    table.play("raise 30, fold, fold")
    assert url in pages.get(f"/hands/{table.hand['id']}").text
    lines = pages.get(url).context["form"]["actions"].value()
    assert lines == "1 raise 30   # Ann\n2 fold       # Bob\n3 fold       # Cyd"

    told = "1 raise to 30\n\n3 call\nboard Ah 9h 4c\n3 bet 20\n1 fold"
    submit(pages, url, actions=told, stack_1="400", reason="Cyd called")
    run_tasks()

    assert by_seat(table.read(), "net") == {1: -30, 2: -5, 3: 35}
    assert by_seat(table.hand, "starting_stack")[1] == 400
    assert "Corrected by Sam" in pages.get(url).text


@pytest.mark.parametrize(
    ("told", "said"),
    [
        ("1 call\n\n2 raise 15", "Line 3: "),
        ("1 dance", "Line 1: '1 dance' is not an action"),
        ("1 raise", "Line 1: A raise needs its total."),
        ("1 raise lots", "Line 1: 'lots' is not an amount"),
        ("1 fold 5", "Line 1: Nothing follows 'fold'."),
        ("1 call\nboard Zz", "Line 2: "),
        ("1 call\nboard Ah 9h 4c on board 4", "Line 2: "),
        ("9 call", "Line 1: "),
        (f"{TO_THE_RIVER}1 show As Ad\n2 show Ks Kd\n2 win", "Line 9: The cards decide"),
        (f"{TO_THE_RIVER}2 win\n1 show As Ad\n2 show Ks Kd", "Line 7: The cards decide"),
        (f"{TO_THE_RIVER}1 show As Kd\n2 show Ad Ks\n2 win", "Line 9: The cards decide"),
        (f"{TO_THE_RIVER}1 show As Ad\n1 muck\n2 show Ks Kd", "Line 8: Ann has shown"),
        (f"{TO_THE_RIVER}2 win\n2 win place 2", "Line 8: Bob has a place"),
        ("1 fold place 2\n2 fold", "Line 1: Only a win has a place."),
        ("1 fold on board 2\n2 fold", "Line 1: Only cards or a win"),
        ("1 call\n2 board Ah 9h 4c", "Line 2: A board has no seat."),
        ("1 call 50\n2 fold", "Line 1: "),
        ("1 call", "The corrected hand stops before its end."),
        ("", "The corrected hand stops before its end."),
    ],
)
def test_a_bad_correction_names_its_line_and_changes_nothing(pages, table, told, said):
    url = f"/hands/{table.deal(button=1)['id']}/correct"
    before = table.fold_round()["actions"]

    page = submit(pages, url, actions=told, reason="Typo")

    assert page.context["form"].errors["actions"][0].startswith(said)
    assert table.read()["actions"] == before


@pytest.mark.parametrize(
    "actions",
    [
        [{"type": "raise", "to": 15, "ruling": True}, {"type": "close_round"}],
        [{"type": "fold", "seat": 2, "ruling": True}, {"type": "fold", "seat": 1}],
        [
            *[{"type": "raise", "size": "all_in"}] * 2,
            {"type": "call"},
            *[{"type": "run_twice"}] * 3,
            {"type": "show", "seat": 1, "cards": ["As", "??"]},
            {"type": "board", "cards": ["2c", "7d", "9h"]},
            *[{"type": "board"}] * 5,
            {"type": "win", "places": [[1], [2, 3]], "board": 0},
            {"type": "win", "places": [[2, 3]], "board": 1},
        ],
    ],
)
def test_lines_left_as_they_are_tell_the_same_hand(pages, scorekeeper_api, actions):
    table = Table(scorekeeper_api, [50, 200, 200], mode="recorded", run_twice=True)
    before, stacks = table.deal(button=1, actions=actions)["actions"], table.stacks

    page = submit(pages, f"/hands/{table.hand['id']}/correct", reason="Checked", highlight=True)

    assert page.status_code == 302, page.context["form"].errors
    assert (table.read()["actions"], table.stacks, table.hand["highlight"]) == (
        before,
        stacks,
        True,
    )


def test_no_odd_line_or_stack_breaks_a_correction(pages, table):
    url = f"/hands/{table.deal(button=1)['id']}/correct"
    table.fold_round()
    given = {"reason": "Odd", "stack_1": "500", "stack_2": "500", "stack_3": "500"}
    many_cards = " ".join(rank + suit for rank in "23456789" for suit in "cdhs")
    lines = [
        *(f"board {many_cards}", f"1 show {many_cards}", "1 board 2c", "board on board 4"),
        *("win", "10 win place 10 on board 4", "1 call 7", "1 raise 0", "10 fold", "muck"),
        *("1 raise 1000000000000", "1 raise 0.01", "run_twice", "1 show"),
    ]
    changes = [
        *({"actions": f"{line}{end}\nfold\nfold"} for line in lines for end in ("", " ruling")),
        *({"actions": "fold\nfold", "stack_3": stack} for stack in ("0", "0.01", "1000000000000")),
    ]

    for change in changes:
        assert pages.post(url, given | change).status_code in (200, 302), change
        assert pages.get(url).status_code == 200, change
    assert sum(table.stacks.values()) == sum(amount for *_, amount in table.ledger)


def test_an_adjustment_reads_as_the_change_in_the_result_and_gives_its_reason(pages, table):
    url = f"/hands/{table.deal(button=1)['id']}/correct"
    table.fold_round()
    table.deal()
    submit(pages, url, actions="1 raise 30\n2 fold\n3 fold", reason="Ann raised")
    pages.post(url.replace("correct", "void"), {"reason": "Wrong deck"})

    text = " ".join(strip_tags(pages.get(f"/tables/{table.id}/ledger").text).split())
    assert re.search("Ann Hand 1 was corrected: “Ann raised”[^“]*? Result [+]15 ", text)
    assert re.search("Ann Hand 1 was voided: “Wrong deck”[^“]*? Result \N{MINUS SIGN}15 ", text)


def test_seating_closing_and_reopening_each_say_so(pages, table):
    url = f"/tables/{table.id}"
    seated = pages.post(url, {"player": "Zed", "seat": 5, "stack": "300"}, follow=True)

    assert "Zed is in seat 5 with 300." in seated.text
    assert "The table is closed" in pages.post(f"{url}/close", follow=True).text
    assert "The table is open again." in pages.post(f"{url}/reopen", follow=True).text


def test_either_of_two_namesakes_can_be_seated(manager, manager_api, pages):
    table = Table(manager_api, stacks={}, mode="recorded")
    _, younger = (manager.club.players.create(name="Tom") for _ in range(2))
    assert '<option value="Tom (2)">' in pages.get(f"/tables/{table.id}").text

    pages.post(f"/tables/{table.id}", {"player": "Tom (2)", "seat": 1, "stack": "100"})

    assert Sitting.objects.get().player == younger
