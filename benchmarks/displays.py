"""Times a knockout's way to 200 open displays of a 200-player tournament, on the embedded server.

python -m benchmarks.displays
"""

import asyncio
import time
from contextlib import closing
from statistics import median
from typing import Final
from urllib.parse import urlsplit

import click
import httpx

from harness.processes import LiveClub, temporary_site
from harness.raw_http import request

DISPLAYS: Final = 200
PLAYERS: Final = 200
_EARLIER_NIGHTS: Final = 10
_KNOCKOUTS: Final = 20
_SLOWEST_SECONDS: Final = 1.0


def _running_tournament(club: LiveClub, names: list[str]) -> str:
    """Return the address of a tournament with a clock, prizes, seats and a season at stake."""

    def post(path: str, **body: object) -> httpx.Response:
        return club.api.post(path, json=body).raise_for_status()

    base = f"/clubs/{club.slug}"
    rules = {"formula": "square_root", "knockout_points": 2, "best_of": 8, "qualifiers": 18}
    season = post(f"{base}/seasons", name="League", **rules).json()["id"]
    for night in range(_EARLIER_NIGHTS):
        results = [{"player": name} for name in names[night * 7 :] + names[: night * 7]]
        post(f"{base}/events", season=season, date=f"2026-03-{night + 1:02}", results=results)
    built = post(f"{base}/structure-builder", players=PLAYERS, preset="deep").json()["structure"]
    made = post(f"{base}/events", season=season, buy_in=20, prizes={}, **built)
    event = f"/events/{made.json()['id']}"
    post(f"{event}/steps", type="check_in", players=names)
    post(f"{event}/seating")
    post(f"{event}/clock", action="start")
    return event


async def _watch(url: str, shown: asyncio.Queue[float]) -> None:
    """Note when each page has arrived whole. A bare socket leaves the cores to the server."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port, limit=2**22)
    writer.write(request(f"{address.path}/updates"))
    with closing(writer):
        while await reader.readuntil(b"event: seen"):
            shown.put_nowait(time.perf_counter())


async def _measure(club: LiveClub) -> tuple[list[float], list[float]]:
    """Return the seconds from sending each knockout to its answer, and to the last display."""
    names = [f"Player {number:03}" for number in range(PLAYERS)]
    event = _running_tournament(club, names)
    url = club.api.post(f"{event}/display").json()["url"]
    shown, answered, reached = asyncio.Queue[float](), [], []

    async def last_arrival() -> float:
        return max([await asyncio.wait_for(shown.get(), 20) for _ in range(DISPLAYS)])

    async with asyncio.TaskGroup() as tasks:
        watchers = []
        for _ in range(DISPLAYS):
            watchers.append(tasks.create_task(_watch(url, shown)))
            await shown.get()
        for name in names[1 : _KNOCKOUTS + 1]:
            step, start = {"type": "out", "players": [name], "by": names[0]}, time.perf_counter()
            (await asyncio.to_thread(club.api.post, f"{event}/steps", json=step)).raise_for_status()
            answered.append(time.perf_counter() - start)
            reached.append(await last_arrival() - start)
        for watcher in watchers:
            watcher.cancel()
    return answered, reached


@click.command()
def main() -> None:
    with temporary_site(scaled=False) as site:
        site.serve()
        answered, reached = asyncio.run(_measure(site.new_club()))
    print(
        f"A knockout reaches all {DISPLAYS} displays in {median(reached) * 1000:.0f} ms, which is"
        f" {median(reached) / median(answered):.1f} times its own request."
        f" The slowest of {_KNOCKOUTS} took {max(reached) * 1000:.0f} ms"
    )
    if max(reached) > _SLOWEST_SECONDS:
        raise click.ClickException("A display was more than a second behind.")


if __name__ == "__main__":
    main()
