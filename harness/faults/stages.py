"""Sets up the two ways to run a site, each with the harm that can come to it.

A harm is over, and its victim running again, when its method returns.
"""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import redis

from harness.bot_tables import BotTable
from harness.processes import Process, Redis, Site, own_postgresql, wait_for


@dataclass
class BotsAtPlay:
    """Holds the bots of one round, and the random numbers that time its harms."""

    tables: Sequence[BotTable]
    chance: Random

    def goes_on(self, what: str) -> None:
        """Wait until every table has played a whole hand from now."""
        due = {table: len(table.acknowledged) + 2 for table in self.tables}
        wait_for(lambda: all(len(table.acknowledged) >= due[table] for table in due), 60, what)

    def failed_requests(self) -> int:
        return sum(table.client.failures.total() for table in self.tables)

    def pause(self, longest: float) -> None:
        time.sleep(self.chance.uniform(0, longest))

    def kill(self, process: Process) -> None:
        process.kill()
        self.pause(0.5)
        process.start()


class Embedded:
    """Runs a site as one process on SQLite."""

    def __init__(self, site: Site) -> None:
        self.site = site
        site.serve()

    def harms(self) -> list[Callable[[BotsAtPlay], None]]:
        return [self.kill_the_server] * 2

    def kill_the_server(self, play: BotsAtPlay) -> None:
        play.kill(self.site.web)


class Scaled:
    """Runs the services of docker-compose.yml, with two importers. Only the scheduler sweeps."""

    def __init__(self, site: Site, postgresql: Process, broker: Redis, *, sweeps: bool) -> None:
        self.site, self._postgresql, self._broker = site, postgresql, broker
        site.serve()
        self._worker, *self._importers = (
            site.work("--queue", queue, "--no-sweeps") for queue in ("live", "imports", "imports")
        )
        if sweeps:
            site.start("scheduler")

    def harms(self) -> list[Callable[[BotsAtPlay], None]]:
        return [
            self.kill_the_live_worker,
            self.kill_an_importer,
            self.kill_the_web_server,
            self.restart_redis,
            self.empty_redis,
            self.restart_postgresql,
            self.deliver_tasks_twice,
        ]

    def kill_the_live_worker(self, play: BotsAtPlay) -> None:
        play.kill(self._worker)

    def kill_an_importer(self, play: BotsAtPlay) -> None:
        play.kill(play.chance.choice(self._importers))

    def kill_the_web_server(self, play: BotsAtPlay) -> None:
        play.kill(self.site.web)

    def restart_redis(self, play: BotsAtPlay) -> None:
        failed_before = play.failed_requests()
        self._broker.kill()
        try:
            play.goes_on("play to go on without Redis")
        finally:
            self._broker.start()
        if failed := play.failed_requests() - failed_before:
            raise RuntimeError(f"{failed} requests failed while Redis was down.")

    def empty_redis(self, play: BotsAtPlay) -> None:
        with redis.Redis.from_url(self._broker.url) as client:
            for _ in range(3):
                client.flushall()
                play.pause(0.3)

    def restart_postgresql(self, play: BotsAtPlay) -> None:
        # SIGQUIT stops it as a crash would: it starts again from its write-ahead log.
        self._postgresql.stop(play.chance.choice([signal.SIGINT, signal.SIGQUIT]))
        play.pause(0.5)
        self._postgresql.start()

    def deliver_tasks_twice(self, play: BotsAtPlay) -> None:
        """Give each message that joins the back of a queue a twin at the front."""
        with redis.Redis.from_url(self._broker.url) as client, client.monitor() as monitor:
            # With the queued parts copied too, both importers take each of them at once.
            for message in reversed(client.lrange("imports", 0, -1)):
                client.linsert("imports", "BEFORE", message, message)
            twins, least_until = 0, time.monotonic() + 2
            while twins < 10 or time.monotonic() < least_until:
                command, _, arguments = monitor.next_command()["command"].partition(" ")
                if command == "LPUSH":
                    client.rpush(*arguments.split(" ", 1))
                    twins += 1


@contextmanager
def embedded(folder: Path) -> Iterator[Embedded]:
    with Site(folder / "embedded") as site:
        yield Embedded(site)


@contextmanager
def scaled(folder: Path, *, sweeps: bool) -> Iterator[Scaled]:
    with own_postgresql() as (postgresql, database_url), Site(folder / "scaled") as site:
        yield Scaled(site, postgresql, site.scale(database_url), sweeps=sweeps)
