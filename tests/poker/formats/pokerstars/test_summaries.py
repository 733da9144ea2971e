from datetime import UTC, datetime

import pytest

from poker.engine.amounts import chips
from poker.formats import Finish, TournamentResult
from tests.poker.formats.pokerstars.texts import HEADING, SUMMARY
from tests.poker.formats.support import read


@pytest.mark.parametrize(
    "text",
    [SUMMARY, f"\x10{SUMMARY}", f"<html><body>{SUMMARY.replace(chr(10), '<br>')}</body></html>"],
)
def test_a_summary_gives_places_prizes_and_the_buy_in(text):
    [result] = read(text)

    assert result.finishes == [
        Finish("Žofie", 1, chips(1018)),
        Finish("Bob (2nd)", 2, chips(9), entry=2),
        Finish("4: Cy", 3),
    ]
    assert (result.tournament_id, result.entries, result.is_finished) == ("31", 3, True)
    assert (result.buy_in, result.fee, result.currency) == (chips(9), chips(1), "USD")
    assert result.started_at == datetime(2026, 3, 6, 19, tzinfo=UTC)


def test_a_player_who_is_still_playing_has_no_place():
    [result] = read(HEADING + "1: Ann (Peru), still playing\n2: Bob (Peru),\n")

    assert [finish.place for finish in result.finishes] == [None, 2]
    assert not result.is_finished


def test_the_mail_sent_at_elimination_gives_its_readers_place():
    mail = "Dear Ann,\nYou finished the tournament in 2nd place. A $9.00 award was credited."
    [result] = read(HEADING + mail)

    assert (result.finishes, result.entries) == ([Finish("Ann", 2, chips(9))], 3)


def test_a_bad_summary_spoils_only_itself():
    bad, good = read(SUMMARY.replace("(Peru),", "left early") + SUMMARY)

    assert (bad.line, len(good.finishes)) == (8, 3)
    assert "A place should read like" in bad.message


def test_the_web_page_of_an_archive_gives_a_result_for_each_row():
    row = {"Date/Time": "3/6/2026 7:00:00 PM", "Tourney": 31, "Game": "NL Hold'em", "Rake": "1.00"}
    row |= {"Currency": "USD", "Buy-In": "9.00", "Place": 2, "Entries": 6, "Prize": "18.00"}
    [result] = read(
        "<title>TOURNEYS: &lt;Ann&gt;</title><table>\n"
        f"<tr>{''.join(f'<th>{name}</th>' for name in row)}</tr>\n"
        f'<tr id="row_31">{"".join(f"<td>{cell}</td>" for cell in row.values())}</tr></table>'
    )

    assert (result.finishes, result.entries) == ([Finish("Ann", 2, chips(18))], 6)
    assert result.started_at == datetime(2026, 3, 6, 19, tzinfo=UTC)


def test_every_real_summary_is_read(corpus):
    paths = sorted((corpus / "pokerstars/summaries").iterdir())
    results = [item for path in paths for item in read(path.read_bytes())]

    assert len(results) >= len(paths) > 0
    assert [each for each in results if not isinstance(each, TournamentResult)] == []
    assert all(each.started_at and each.finishes for each in results)
