"""Bots play dealt tournaments at servers of the benchmark's own.

    python -m benchmarks.tournaments [--bots 200] [--tables 20] [embedded] [scaled] [pace]

In `embedded` and `scaled`, bots that answer at once play to the end, and the record is checked.
In `pace`, they play as slowly as people, and the time from an action to the next turn is taken.
"""

import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from typing import Final

import click
import psutil

from benchmarks import bare
from harness.bot_tables import Client
from harness.tournaments.bots import BotTournament, Style
from harness.tournaments.checks import faults_of
from harness.tournaments.records import record_on_server
from harness.tournaments.sites import servers

_ROOT: Final = Path(__file__).resolve().parents[1]
_HUMAN: Final = Style(all_in=0, call=0.6, think_seconds=2)
_SEATS: Final = 9


def measure_whole(folder: Path, *, bots: int, scaled: bool) -> list[str]:
    """Play a tournament to its end, print what that took, and return its faults."""
    with servers(folder, scaled=scaled) as running:
        club = running.site.new_club()
        tournament = BotTournament(club, running.urls, bots=bots, seats=_SEATS)
        start = time.perf_counter()
        with tournament.playing():
            tournament.wait_until(players_left=0)
        seconds = time.perf_counter() - start
        record = record_on_server(club, tournament.id)
        faults = faults_of(record, {bot.name: bot.place for bot in tournament.bots})
        faults += running.errors()
        peaks = [
            f"{each.log.stem} {_peak_megabytes(each.child.pid)}" for each in running.site.processes
        ]
    failures, actions = tournament.failures(), sum(len(b.client.seconds) for b in tournament.bots)
    print(
        f"{bots} bots on {'PostgreSQL' if scaled else 'SQLite'}: {len(record.hands)} hands, "
        f"{actions:,} actions and {record.moves} balancing moves in {seconds:.0f} s; "
        f"{failures.total()} failed requests, {len(faults)} faults.\n"
        f"  Peak memory in MB (the aim is under 400): {', '.join(peaks)}.",
        flush=True,
    )
    return [*faults, f"Requests failed: {dict(failures)}."] if failures else faults


def measure_pace(folder: Path, *, tables: int, seconds: int) -> list[str]:
    """Compare the wait for a turn to a request that reads one row, under the same load."""
    # The compiled build, where there is one, stays first.
    paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(_ROOT)]))
    program = (sys.executable, "-m", bare.__name__)
    with servers(folder, scaled=True, program=program, PYTHONPATH=paths) as running:
        running.site.sql(bare.TABLES)
        tournament = BotTournament(
            running.site.new_club(),
            running.urls,
            bots=tables * _SEATS,
            seats=_SEATS,
            style=_HUMAN,
            levels=[{"small_blind": 5, "big_blind": 10, "seconds": 600}],
            action_clock=30,
            deal_delay=5,
        )
        with tournament.playing(), closing(Client(running.site.url)) as reader:
            time.sleep(5)  # the first deals fill the pools
            tournament.turn_seconds.clear()
            end = time.monotonic() + seconds
            while time.monotonic() < end:
                reader.call("GET", "/bare/1", "")
                time.sleep(0.05)
            turns, reads = list(tournament.turn_seconds), reader.seconds
        faults = running.errors()
    turn, read = (1000 * quantiles(each, n=100, method="inclusive")[98] for each in (turns, reads))
    print(
        f"{tables} tables at a human pace: from an action to the next turn, 99th percentile "
        f"{turn:.0f} ms (median {1000 * median(turns):.0f}, {len(turns)} turns); a request that "
        f"reads one row {read:.0f} ms (median {1000 * median(reads):.0f}): "
        f"{turn / read:.1f}x (the aim is under 5)"
    )
    failures = tournament.failures()
    return [*faults, f"Requests failed: {dict(failures)}."] if failures else faults


def _peak_megabytes(pid: int) -> int:
    """Return the most memory that a process has held. Without Linux it is what it holds now."""
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return int(psutil.Process(pid).memory_info().rss) // 2**20
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) // 1024


@click.command()
@click.option("--bots", default=200, type=click.IntRange(2, 200), show_default=True)
@click.option("--tables", default=20, type=click.IntRange(1, 22), show_default=True)
@click.option("--seconds", default=40, type=click.IntRange(10), help="How long `pace` measures.")
@click.argument("parts", nargs=-1, type=click.Choice(["embedded", "scaled", "pace"]))
def main(bots: int, tables: int, seconds: int, parts: tuple[str, ...]) -> None:
    faults = []
    for part in parts or ("embedded", "scaled", "pace"):
        with tempfile.TemporaryDirectory() as folder:
            if part == "pace":
                faults += measure_pace(Path(folder), tables=tables, seconds=seconds)
            else:
                faults += measure_whole(Path(folder), bots=bots, scaled=part == "scaled")
    if faults:
        raise click.ClickException("\n".join(faults[:20]))


if __name__ == "__main__":
    main()
