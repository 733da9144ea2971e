"""Names that are typed into a check-in or a finishing order."""

import pytest

from tests.club.leagues.pages import LEAGUE, correcting, drawn, page_of, preview


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("Eva\r\n\r\n Jan \r\nIda", [1, 2, 3]),
        ("1 eva\n3.Jan\n=Ida", [1, 3, 3]),
        ("1. Eva, 2. Jan, 12. Ida", [1, 2, 12]),
    ],
)
def test_a_finishing_order_of_known_names_is_taken_at_once(league, pages, club, typed, places):
    league.night("2026-02-25", "Eva Jan Ida")
    event = league.start()

    pages.post(page_of(event, "order"), {"results": typed})

    assert event.column("place") == dict(zip(["Eva", "Jan", "Ida"], places, strict=True))
    assert club.players.count() == 3


@pytest.mark.parametrize(("part", "field"), [("check-in", "names"), ("order", "results")])
def test_new_names_become_players_only_once_confirmed(league, pages, club, part, field):
    url = page_of(event := league.start(), part)

    asked = pages.post(url, {field: "Uma, Victor"})
    assert "Uma · Victor" in asked.text
    asked = pages.post(url, {field: "Uma, Viktor"} | drawn(asked, "add_players"))
    assert not club.players.exists()

    pages.post(url, {field: "Uma, Viktor"} | drawn(asked, "add_players"))
    assert set(event.column("place")) == {"Uma", "Viktor"}


def test_a_corrections_preview_names_the_players_that_it_would_add(league, pages):
    event = league.night("2026-03-04", "Eva Jan")

    shown = preview(pages, correcting(event, "order"), results="Eva\nJna")

    assert "1 new player will be added to the club:</b> Jna" in shown.text


def test_namesakes_are_told_apart(league, pages, club):
    older, younger = (club.players.create(name="Tom") for _ in range(2))
    event = league.start()
    offered = pages.get(page_of(event, "order")).context["offered"]
    labels = {person.id: person.name for person in offered}

    typed = f"{labels[str(younger.pk)]}\n{labels[str(older.pk)]}"
    pages.post(page_of(event, "order"), {"results": typed})

    assert [row["player_id"] for row in event.read()["results"]] == [str(younger.pk), str(older.pk)]
    rows = pages.get(f"{LEAGUE}/seasons/{league.id}").context["rows"]
    assert [row.player for row in rows] == typed.splitlines()


def test_an_event_outlives_a_deleted_player_who_never_played(league, pages, club):
    event = league.start()
    event.step("check_in", "Eva Jan Oops")
    event.step("withdraw", "Oops")
    club.players.get(name="Oops").delete()

    assert "A deleted player taken off the list" in pages.get(page_of(event)).text
    assert event.send("undo").json()["code"] == "player_deleted"
    event.step("out", "Jan")
