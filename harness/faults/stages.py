"""Sets up the two ways to run a site, each with the harm that can come to it.

A harm is over, and its victim running again, when its method returns.
"""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import redis

from harness.bot_tables import BotTable
from harness.faults.disks import Disk, own_disk
from harness.faults.uploads import Uploads
from harness.processes import KILLABLE, LiveClub, Process, Redis, Site, own_postgresql, wait_for

_ANSWER_SECONDS = 10
"""A request has its 503 within this time of PostgreSQL's pause."""
_STALLED_HOLDERS = """
    SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND wait_event_type = 'Client'
        AND state_change < now() - interval '0.15 s'
"""


@dataclass
class BotsAtPlay:
    """Holds the bots and the uploads of one round, and the random numbers that time its harms."""

    tables: Sequence[BotTable]
    uploads: Uploads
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

    def __init__(self, site: Site, disk: Disk | None) -> None:
        self.site, self.disk = site, disk
        site.serve()

    def harms(self) -> list[Callable[[BotsAtPlay], None]]:
        harms = [self.kill_the_server, self.kill_the_server, self.kill_a_worker_thread]
        return [*harms, self.fill_the_disk] if self.disk else list(harms)

    def kill_the_server(self, play: BotsAtPlay) -> None:
        play.kill(self.site.web)

    def kill_a_worker_thread(self, play: BotsAtPlay) -> None:
        self.site.web.kill_thread(play.chance.choice(["live", "imports", "sweeps"]))
        wait_for(lambda: self.site.get("/ready").is_success, 30, "the thread to be restarted")

    def fill_the_disk(self, play: BotsAtPlay) -> None:
        """Fill it, and see that a write, `/ready` and the import under way each say so."""
        assert self.disk is not None
        club = play.uploads.club

        def is_write_refused() -> bool:
            table = {"name": "Spare", "mode": "dealt"}
            answer = club.api.post(f"/clubs/{club.slug}/tables", json=table)
            if answer.is_error and answer.json()["code"] != "disk_full":
                raise RuntimeError(f"On a full disk a write got {answer.text}.")
            return answer.is_error

        # Writes would otherwise go on in the room that SQLite's log has already taken.
        self.site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        with self.disk.full():
            wait_for(is_write_refused, 30, "a write to be refused")
            if "disk" not in self.site.get("/ready").json()["down"]:
                raise RuntimeError("/ready does not name the full disk.")
            upload = play.uploads.latest()
            if upload["status"] != "done" and upload["waiting_for"] != "disk_full":
                raise RuntimeError(f"On a full disk an import shows as {upload}.")
            play.pause(0.5)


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
            self.pause_the_importers,
            self.pause_postgresql,
        ]

    @cached_property
    def _other_club(self) -> LiveClub:
        return self.site.new_club()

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

    def pause_the_importers(self, play: BotsAtPlay) -> None:
        """Freeze them while one holds the club's lock. Another club's hands must be settled."""
        other = self._other_club
        table = BotTable(self.site.url, other.token, other.slug, seed=play.chance.randrange(10**6))

        def is_caught_with_the_lock() -> bool:
            for importer in self._importers:
                importer.pause()
            time.sleep(0.2)
            if self.site.sql(_STALLED_HOLDERS):
                return True
            for importer in self._importers:
                importer.resume()
            if not self.site.sql("SELECT 1 FROM hands_importpart"):
                play.uploads.start_another()
            return False

        try:
            wait_for(is_caught_with_the_lock, 60, "an importer to hold the lock")
            play.goes_on("play to go on beside a paused importer")
            table.play(hands=1)
            if faults := table.faults(patience=15):
                raise RuntimeError(f"Another club, beside a paused importer: {faults}")
        finally:
            table.client.close()
            for importer in self._importers:
                importer.resume()

    def pause_postgresql(self, play: BotsAtPlay) -> None:
        """Freeze it under queries. More requests than there are threads must each get a 503."""
        club, crowd = play.uploads.club, 12
        self._postgresql.pause()
        try:
            start = time.monotonic()
            with ThreadPoolExecutor(crowd) as threads:
                answers = list(threads.map(club.api.get, [f"/clubs/{club.slug}"] * crowd))
            seconds, statuses = time.monotonic() - start, {each.status_code for each in answers}
        finally:
            self._postgresql.resume()
        if statuses != {503} or seconds > _ANSWER_SECONDS:
            raise RuntimeError(f"With PostgreSQL paused: {statuses} after {seconds:.1f} s.")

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
    site = Site(folder / "embedded", program=KILLABLE)
    with own_disk(site.data_dir) as disk, site:
        yield Embedded(site, disk)


@contextmanager
def scaled(folder: Path, *, sweeps: bool) -> Iterator[Scaled]:
    with own_postgresql() as (postgresql, database_url), Site(folder / "scaled") as site:
        yield Scaled(site, postgresql, site.scale(database_url), sweeps=sweeps)
