"""Checks what must hold once the harm is over, and gives a sentence for each fault."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from harness.bot_tables import BotTable
from harness.faults.uploads import Uploads
from harness.processes import LiveClub

PATIENCE = 90
"""Seconds for any one piece of lost work to be found and done."""


def faults_of(uploads: Uploads, tables: Sequence[BotTable]) -> Iterator[str]:
    """Yield each fault of a round. Raise TimeoutError for work that is never finished."""
    club = uploads.club
    for table in tables:
        yield from table.faults(patience=PATIENCE)
        if errors := table.client.failures["500"]:
            yield f"{errors} requests were answered with 500."
    for import_id in uploads.ids:
        upload = club.finished(import_id, seconds=PATIENCE)
        counts = upload["status"], upload["counts"]["new"], upload["counts"]["duplicate"]
        if counts != ("done", uploads.history.hands, 0):
            yield f"An import of {uploads.history.hands} new hands ended as {upload}."
    if failures := _read(club, "failures"):
        yield f"Work failed: {failures}"

    totals = _final_totals(club)
    found = {row["player"]: (row["hands"], row["net"] * 100) for row in totals}
    expected = _imported(uploads) | _played(club, tables)
    yield from _differences("Hands and net", found, expected)
    club.site.run("rebuild", "--club", club.slug)
    yield from _differences("Beside a rebuild", _by_field(totals), _by_field(_final_totals(club)))


def _differences(what: str, found: dict[Any, Any], expected: dict[Any, Any]) -> Iterator[str]:
    for key in sorted(found.keys() | expected.keys()):
        if found.get(key) != expected.get(key):
            yield f"{what}: {key} is {found.get(key)}, not {expected.get(key)}."


def _by_field(totals: list[dict[str, Any]]) -> dict[str, Any]:
    return {f"{row['player']}'s {field}": value for row in totals for field, value in row.items()}


def _imported(uploads: Uploads) -> dict[str, tuple[int, int]]:
    history, files = uploads.history, len(uploads.ids)
    return {name: (files * n, files * history.nets[name]) for name, n in history.dealt_in.items()}


def _played(club: LiveClub, tables: Sequence[BotTable]) -> dict[str, tuple[int, int]]:
    """Add up each bot's hands and net from the hands themselves, to hold the totals against."""
    played: dict[str, tuple[int, int]] = {}
    for hand_id in [hand_id for table in tables for hand_id in table.acknowledged]:
        for seat in club.api.get(f"/hands/{hand_id}").json()["seats"]:
            hands, net = played.get(seat["player"], (0, 0))
            played[seat["player"]] = hands + 1, net + 100 * (seat["net"] or 0)
    return played


def _final_totals(club: LiveClub) -> list[dict[str, Any]]:
    club.site.wait_until_idle()
    return _read(club, "stats")


def _read(club: LiveClub, what: str) -> list[dict[str, Any]]:
    response = club.api.get(f"/clubs/{club.slug}/{what}").raise_for_status()
    return list(response.json(parse_float=Decimal)["results"])
