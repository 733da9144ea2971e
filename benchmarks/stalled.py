"""Times requests beside 50 stalled downloads and without them, and a hang-up during an export.

    python -m benchmarks.stalled [embedded] [scaled]

Two servers hold the same club and are asked in turn, so that a busy spell hurts them alike.
"""

import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Final

import click
import psutil

from harness.histories import write_history
from harness.processes import LiveClub, Site, temporary_site, wait_for
from harness.raw_http import request, stall

STALLED: Final = 50
_HANDS: Final = 3_000
_REQUESTS: Final = 200
_SLOWEST: Final = 1.2
"""The ratio of the two medians above which it is more than noise."""
_MOST_AFTER_HANG_UP: Final = 0.5


def _club_with_hands(site: Site, history: Path) -> LiveClub:
    site.serve()
    if site.redis:
        site.work()
    club = site.new_club()
    club.finished(club.upload(history))
    site.wait_until_idle()
    return club


def _cpu_seconds_at_rest(site: Site) -> float:
    """Wait until the server has stopped working, and return the CPU time that it has used."""
    server = psutil.Process(site.web.child.pid)
    wait_for(lambda: server.cpu_percent(0.5) < 10, what="the server to rest")
    return sum(server.cpu_times()[:2])


def _median_seconds(*clubs: LiveClub) -> list[float]:
    def seconds(club: LiveClub) -> float:
        start = time.perf_counter()
        club.api.get(f"/clubs/{club.slug}/players").raise_for_status()
        return time.perf_counter() - start

    rounds = [[seconds(club) for club in clubs] for _ in range(_REQUESTS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _measure(*, scaled: bool) -> bool:
    with ExitStack() as stack:
        sites = [stack.enter_context(temporary_site(scaled=scaled)) for _ in range(2)]
        history = write_history(sites[0].folder / "hands.txt", _HANDS)
        calm, beset = (_club_with_hands(site, history) for site in sites)
        site, export = beset.site, f"/clubs/{beset.slug}/hands/export?as=ohh"
        download = request(f"/api/v1{export}", token=beset.token)

        start = _cpu_seconds_at_rest(site)
        beset.api.get(export).raise_for_status()
        read = _cpu_seconds_at_rest(site)
        stall(site.port, download).close()
        share = (_cpu_seconds_at_rest(site) - read) / (read - start)
        print(f"  A hang-up costs {share:.0%} of a whole export of {_HANDS:,} hands", flush=True)

        server = psutil.Process(site.web.child.pid)
        held_before = server.memory_info().rss
        for _ in range(STALLED):
            stack.enter_context(stall(site.port, download))
        _cpu_seconds_at_rest(site)
        without, beside = _median_seconds(calm, beset)
        megabytes = (server.memory_info().rss - held_before) / STALLED / 1e6
        print(
            f"  Beside {STALLED} stalled downloads a request takes {beside / without:.2f} times as"
            f" long: {beside * 1000:.1f} ms for {without * 1000:.1f}. Each holds {megabytes:.1f} MB"
        )
        return beside / without < _SLOWEST and share < _MOST_AFTER_HANG_UP


@click.command()
@click.argument("ways", nargs=-1, type=click.Choice(["embedded", "scaled"]))
def main(ways: tuple[str, ...]) -> None:
    for way in ways or ("embedded",):
        print(f"{way}:", flush=True)
        if not _measure(scaled=way == "scaled"):
            raise click.ClickException("A client that does not read costs others their time.")


if __name__ == "__main__":
    main()
