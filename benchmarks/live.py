"""Live play against running servers, on a PostgreSQL and a Redis of the benchmark's own.

    python -m benchmarks.live [--quick] [rate] [cores] [streams] [import]

A client is a six-seat table of bots that acts as fast as it is answered.
"""

import os
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Final

import psutil

from benchmarks import bare
from harness.bot_tables import BotTable, Client, playing
from harness.histories import write_history
from harness.processes import LiveClub, Process, Site, temporary_site, wait_for

CLIENTS: Final = 32
STREAMS: Final = 500
_ROOT: Final = Path(__file__).resolve().parents[1]
_UNSETTLED: Final = "SELECT 1 FROM hands_hand WHERE status = 'complete'"
_CHECKPOINTER: Final = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"


@contextmanager
def running_club(*, scaled: bool, processes: int = 1) -> Iterator[LiveClub]:
    """Serve a new club, on SQLite or, if `scaled`, on PostgreSQL with Redis workers."""
    # The compiled build, where there is one, stays first.
    paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(_ROOT)]))
    program = (sys.executable, "-m", bare.__name__)
    with temporary_site(scaled=scaled, program=program, PYTHONPATH=paths) as site:
        site.serve("--processes", str(processes))
        if scaled:
            site.work("--queue", "live")
            site.work("--queue", "imports")
            site.start("scheduler")
        yield site.new_club()


def bot_tables(club: LiveClub, count: int = CLIENTS) -> list[BotTable]:
    return [
        BotTable(club.site.url, club.token, club.slug, seed=seed, keys=False)
        for seed in range(count)
    ]


def answers_during(clients: Sequence[Client], wait: Callable[[], object]) -> list[float]:
    """Return the seconds taken by each request that was answered while `wait` ran."""
    before = [len(client.seconds) for client in clients]
    wait()
    return [
        each for client, at in zip(clients, before, strict=True) for each in client.seconds[at:]
    ]


def rate_of(clients: Sequence[Client], run: Callable[[], object]) -> float:
    """Return the requests answered each second while `run` ran."""
    start = time.perf_counter()
    return len(answers_during(clients, run)) / (time.perf_counter() - start)


def ask_bare_view(clients: Sequence[Client], seconds: float) -> None:
    end = time.perf_counter() + seconds

    def ask(row: int) -> None:
        while time.perf_counter() < end:
            clients[row].call("POST", f"/bare/{row}", "", {"number": 1})

    with ThreadPoolExecutor(len(clients)) as pool:
        list(pool.map(ask, range(len(clients))))


def play_whole_hands(tables: Sequence[BotTable], seconds: float) -> None:
    with playing(tables):
        time.sleep(seconds)


def measure_rate(*, quick: bool) -> None:
    """Compare the rate of whole hands, with deals and settlements, to that of a bare view."""
    seconds, rounds = (3, 1) if quick else (5, 11)
    with running_club(scaled=True) as club:
        club.site.sql(bare.TABLES)
        tables, askers = bot_tables(club), [Client(club.site.url) for _ in range(CLIENTS)]
        players, pairs = [table.client for table in tables], []
        for _ in range(1 + rounds):
            theirs = rate_of(askers, partial(ask_bare_view, askers, seconds))
            pairs.append((rate_of(players, partial(play_whole_hands, tables, seconds)), theirs))
            _wait_for_the_worker(club.site)
    del pairs[0]  # it filled the pools
    hands = [actions for table in tables for actions in table.acknowledged.values()]
    ratios = [ours / theirs for ours, theirs in pairs]
    ours, theirs = (median(side) for side in zip(*pairs, strict=True))
    print(
        f"{CLIENTS} clients on PostgreSQL: {ours:,.0f} requests/s "
        f"({sum(map(len, hands)) / len(hands):.1f} actions to a deal), "
        f"a bare DRF view {theirs:,.0f}: {median(ratios):.2f}x in the median round, "
        f"from {min(ratios):.2f} to {max(ratios):.2f} (the aim is 0.6)"
    )


def measure_cores(*, quick: bool) -> None:
    """Say where a request's CPU time goes, and what a second web process adds."""
    for processes in (1, 2):
        with running_club(scaled=True, processes=processes) as club:
            site, tables = club.site, bot_tables(club)
            [(helper,)] = site.sql(_CHECKPOINTER)
            parts = {
                "web": [site.web.child.pid],
                "workers and Redis": [each.child.pid for each in _behind_the_web(site)],
                "PostgreSQL": [psutil.Process(helper).ppid()],
            }
            play_whole_hands(tables, 3)  # which fills the pools
            before = {name: _cpu_seconds(pids) for name, pids in parts.items()}
            clients, start = [table.client for table in tables], time.perf_counter()
            play = partial(play_whole_hands, tables, 3 if quick else 20)
            requests, took = len(answers_during(clients, play)), time.perf_counter() - start
            _wait_for_the_worker(site)
            costs = ", ".join(
                f"{name} {1000 * (_cpu_seconds(pids) - before[name]) / requests:.1f} ms"
                for name, pids in parts.items()
            )
        print(f"--processes {processes}: {requests / took:,.0f} requests/s. CPU for each: {costs}")


def _wait_for_the_worker(site: Site) -> None:
    wait_for(lambda: not site.sql(_UNSETTLED), what="the worker")


def _behind_the_web(site: Site) -> list[Process]:
    return [each for each in (*site.processes, site.redis) if each and each is not site.web]


def _cpu_seconds(pids: Sequence[int]) -> float:
    """Return the CPU time of these processes and of their children, living or not."""
    seconds = 0.0
    for process in map(psutil.Process, pids):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(each.cpu_times()[:4])
    return seconds


def measure_streams(*, quick: bool) -> None:
    with running_club(scaled=True) as club, ExitStack() as stack:
        tables = bot_tables(club, 10)
        web = psutil.Process(club.site.web.child.pid)

        def load() -> str:
            """Describe the server's connections and threads, which streams must not hold."""
            [(pooled, busy)] = club.site.sql(
                "SELECT count(*), count(*) FILTER (WHERE state <> 'idle') FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            return f"{pooled} pooled connections, {busy} busy, {web.num_threads()} threads"

        before, streams = load(), []
        for number in range(STREAMS):
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", club.site.port)))
            stream.settimeout(60)
            stream.sendall(
                f"GET /api/v1{tables[number % 10].path}/events HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                f"Authorization: Bearer {club.token}\r\n\r\n".encode()
            )
            _read_until(stream, b"event: table")
            streams.append(stream)
        time.sleep(1.5)
        after, start = load(), time.perf_counter()
        for table in tables:
            club.api.post(f"{table.path}/hands", json={}).raise_for_status()
        for stream in streams:
            _read_until(stream, b"event: hand")
        took = time.perf_counter() - start
    print(f"No stream: {before}. {STREAMS} open streams: {after}.")
    print(f"Ten deals, one after another, had reached all {STREAMS} in {1000 * took:.0f} ms.")


def measure_import(*, quick: bool) -> None:
    hands = 5_000 if quick else 50_000
    with tempfile.TemporaryDirectory() as folder:
        history = write_history(Path(folder, "hands.txt"), hands)
        for title, scaled in (("SQLite", False), ("PostgreSQL", True)):
            with running_club(scaled=scaled) as club:
                tables = bot_tables(club)
                clients = [table.client for table in tables]
                with playing(tables):
                    time.sleep(2)
                    calm = answers_during(clients, lambda: time.sleep(4 if quick else 15))
                    busy = answers_during(clients, partial(_import, club, history, hands))
            failures = sum((client.failures for client in clients), Counter[str]())
            without, during = (1000 * quantiles(each, n=100)[98] for each in (calm, busy))
            print(
                f"{CLIENTS} clients on {title} while {hands:,} hands are imported: "
                f"{failures.total()} of {len(busy):,} requests failed; 99th percentile "
                f"{during:.0f} ms, without the import {without:.0f} ms: {during / without:.1f}x"
            )


def _import(club: LiveClub, history: Path, hands: int) -> None:
    # It asks seldom, so as not to add to the load.
    upload = club.finished(club.upload(history), seconds=3600, every=0.5)
    if upload["counts"]["new"] != hands:
        raise RuntimeError(f"The import went wrong: {upload}")


def _read_until(stream: socket.socket, wanted: bytes) -> None:
    read = b""
    while wanted not in read:
        if not (more := stream.recv(65536)):
            raise ConnectionError(f"The stream ended after {read[-300:]!r}.")
        read += more


def main(*chosen: str, quick: bool = False) -> None:
    parts = {
        "rate": measure_rate,
        "cores": measure_cores,
        "streams": measure_streams,
        "import": measure_import,
    }
    for name in chosen or parts:
        parts[name](quick=quick)


if __name__ == "__main__":
    main(*[name for name in sys.argv[1:] if name != "--quick"], quick="--quick" in sys.argv)
