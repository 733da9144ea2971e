"""A change to a whole season is worked out before the lock is taken."""

import pytest
from django.db import connection, transaction

from club.leagues.services import drafts
from tests.api.leagues.league import body, sheet_file
from tests.club.leagues.pages import LEAGUE, preview

SHEET = "date,player,place\n2026-03-04,Jan,1\n2026-03-04,Eva,2\n2026-03-11,Uma,1"


@pytest.mark.parametrize("what", ["sheet", "sheet's page", "formula", "formula's page", "undo"])
def test_a_preview_begins_no_transaction_and_writes_nothing(
    league, pages, django_assert_max_num_queries, what
):
    imported = body(league.send("date,player,place\n2026-03-04,Eva,1\n2026-03-04,Jan,2"), 201)
    season = f"{LEAGUE}/seasons/{league.id}"
    send = {
        "sheet": lambda: league.send(SHEET, preview="true"),
        "sheet's page": lambda: pages.post(f"{season}/import", {"file": sheet_file(SHEET)}),
        "formula": lambda: league.api.patch(league.url, {"formula": "7", "preview": True}),
        "formula's page": lambda: preview(pages, f"{season}/settings", scoring="square_root"),
        "undo": lambda: league.undo(imported, preview=True),
    }[what]

    with django_assert_max_num_queries(100) as queries:
        answer = send()

    assert "Eva" in answer.text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize("times", [1, drafts.UNLOCKED_TRIES])
def test_an_import_that_is_overtaken_is_worked_out_again(league, club, monkeypatch, times):
    days, lock = list(range(20, 20 + times)), drafts.writing

    def after_another_write(*args, **options):
        if days:
            league.night(f"2026-03-{days.pop()}", "uma")
        return lock(*args, **options)

    monkeypatch.setattr(drafts, "writing", after_another_write)

    assert body(league.send(SHEET), 201)["new_players"] == ["Eva", "Jan"]
    assert league.points() == {"Jan": 2, "Eva": 1, "uma": 1 + times}
    assert league.standings() == league.standings(as_of="2099-01-01")


@pytest.mark.once  # on PostgreSQL a snapshot is a transaction, which holds nobody up
def test_a_sheet_with_an_idempotency_key_is_read_outside_the_write_lock(
    transactional_db, league, monkeypatch
):
    outside, players_named = [], drafts.Draft.players_named

    def note(*args, **kwargs):
        outside.append(transaction.get_autocommit() or connection.vendor != "sqlite")
        return players_named(*args, **kwargs)

    monkeypatch.setattr(drafts.Draft, "players_named", note)
    first, again = (
        league.api.post(
            f"{league.url}/results",
            {"file": sheet_file(SHEET)},
            "multipart",
            headers={"Idempotency-Key": "k"},
        )
        for _ in range(2)
    )

    assert (outside, body(first, 201)) == ([True], body(again, 201))
