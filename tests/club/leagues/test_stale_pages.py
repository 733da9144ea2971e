"""A page that is out of date decides nothing."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from club.leagues.models import SavedStructure
from tests.api.leagues.league import body, refusal
from tests.club.leagues.pages import LEAGUE, correcting, drawn, page_of

STALE = "Something else was entered meanwhile"


@pytest.fixture
def tournament(league):
    event = league.start()
    event.step("check_in", "Eva Jan Ida")
    return event


def test_every_form_that_changes_an_event_carries_its_number(league, tournament, pages):
    ids = tournament.column("player_id")
    tournament.step("out", "Ida")
    cash, won = league.start(kind="cash", buy_in=100), league.start(name="Won")
    cash.step("buy_in", "Eva")
    won.step("check_in", "Eva Jan")
    won.step("out", "Jan")
    done = league.start(name="Done")
    done.step("check_in", "Eva Jan")
    done.finish(tie=True)
    parts = ("", "check-in", "order", f"out?player={ids['Eva']}", "correct")
    addresses = [
        *(page_of(tournament, part) for part in parts),
        *(page_of(cash), page_of(cash, f"chips/{ids['Eva']}"), page_of(won)),
        *(correcting(done, part) for part in ("swap", "order", "figures", "reopen", "remove")),
    ]

    for address in addresses:
        main = pages.get(address).text.partition("<main")[2]
        forms = re.findall(r'<form method="post".*?</form>', main, re.DOTALL)
        # Making a link changes no event.
        forms = [form for form in forms if not re.search(r'/(display-link|share|unshare)"', form)]
        assert forms, address
        assert all(form.count('name="number"') == 1 for form in forms), address


def test_a_cash_game_is_not_closed_over_a_player_just_seated(league, pages):
    event = league.start(kind="cash", buy_in=100)
    event.step("buy_in", "Eva")
    event.step("cash_out", "Eva", amount=100)
    seen = drawn(pages.get(page_of(event)), "number")
    event.step("buy_in", "Jan")

    assert STALE in pages.post(page_of(event, "finish"), seen, follow=True).text
    assert event.read()["status"] == "running"


@pytest.mark.parametrize(
    ("part", "typed"),
    [
        ("finish", {"tie": ""}),
        ("order", {"results": "Eva\nJan"}),
        ("steps", {"undo": ""}),
        ("correct/remove", {"reason": "Never began"}),
        ("correct/details", {"reason": "Final", "date": "2026-03-04", "multiplier": "2"}),
    ],
)
def test_a_page_is_stale_although_the_log_is_as_long_as_it_was(tournament, pages, part, typed):
    tournament.step("out", "Ida")
    seen = drawn(pages.get(page_of(tournament)), "number")
    tournament.step("undo")
    now = tournament.step("out", "Eva")

    assert STALE in pages.post(page_of(tournament, part), typed | seen, follow=True).text
    assert tournament.read() == now


def test_a_set_up_is_not_saved_over_one_that_was_changed_meanwhile(tournament, pages):
    url = page_of(tournament, "setup")
    typed = {"antes": "ante", "seats_per_table": 9} | drawn(pages.get(url), "number")
    assert pages.post(url, typed | {"buy_in": 20}).status_code == 302

    refused = pages.post(url, typed | {"buy_in": 50, "save_as": "Usual"})

    assert STALE in refused.text
    assert (tournament.read()["buy_in"], SavedStructure.objects.count()) == (20, 0)
    assert pages.post(url, typed | drawn(refused, "number")).status_code == 302


def test_a_plan_is_not_saved_over_one_that_was_changed_meanwhile(club, pages):
    typed = {"date": timezone.localdate() + timedelta(days=3), "time": "19:30", "multiplier": 1}
    pages.post(f"{LEAGUE}/events/plan", typed)
    url = f"{LEAGUE}/events/{club.events.get().pk}/plan"
    typed |= drawn(pages.get(url), "number")
    assert pages.post(url, typed | {"place": "The Ferry Inn"}).status_code == 302

    refused = pages.post(url, typed | {"note": "Bring chairs"})

    assert STALE in refused.text
    assert club.events.values_list("place", "note").get() == ("The Ferry Inn", "")
    assert pages.post(url, typed | drawn(refused, "number")).status_code == 302


def test_a_tap_on_a_page_that_is_gone_is_answered(tournament, pages):
    eva = tournament.column("player_id")["Eva"]
    tournament.step("out", "Eva")
    assert STALE in pages.post(page_of(tournament, f"out?player={eva}"), follow=True).text

    tournament.finish(tie=True)
    for part in ("check-in", "order", "correct/reopen"):
        if part == "correct/reopen":
            tournament.correct(status="running")
        assert STALE in pages.post(page_of(tournament, part), follow=True).text


def test_a_page_takes_the_new_number_only_once_it_has_said_that_it_was_stale(tournament, pages):
    url = page_of(tournament, "order")
    page = pages.get(url)
    tournament.step("check_in", "Ota")

    def send(page):
        fields = drawn(page, "number") | drawn(page, "add_players")
        return pages.post(url, {"results": "Uma"} | fields)

    refused = send(send(page))  # the first only asks about the new name
    assert STALE in refused.text
    assert send(refused).status_code == 302


def test_the_api_takes_the_number_too(league, tournament):
    seen = tournament.read()["next_number"]
    made = body(tournament.correct(multiplier=2, number=seen), 201)

    for answer in (
        tournament.finish(tie=True, number=seen),
        tournament.correct(status="removed", number=seen),
        league.undo(made, number=seen),
    ):
        assert (*refusal(answer), answer.json()["next_number"]) == (409, "out_of_date", seen + 1)
    body(tournament.finish(tie=True, number=seen + 1))
