"""Runs real processes on loopback: Burncard's server and workers, PostgreSQL and Redis."""

import atexit
import os
import re
import secrets
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

if TYPE_CHECKING:
    from playwright.sync_api import Page

T = TypeVar("T")
BURNCARD = (sys.executable, "-m", "burncard")
KILLABLE = (sys.executable, "-P", str(Path(__file__).with_name("killable.py")))
"""The same command, for a site whose processes must obey `Process.kill_thread`."""
PASSWORD = "correct horse battery"
_GREETINGS = {"serve": "is running", "worker": "Working on", "scheduler": "Scheduling"}
"""What each command prints once it is up."""
_NOT_INHERITED = ("BURNCARD_", "DATABASE_URL", "DJANGO_", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
"""A site has settings of its own, and keeps its bytecode so that each command starts quickly."""


def wait_for(
    condition: Callable[[], T | None],
    seconds: float = 60,
    what: str = "the condition",
    *,
    every: float = 0.05,
) -> T:
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(every)
    return result


def reserved_port() -> int:
    """Return a port that no other process is given while its server starts or is down."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port: int = holder.getsockname()[1]
    # Only Linux lets a server listen on a port that an idle socket is bound to.
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


class Process:
    """A child process whose output goes to a file. It can be stopped and started again."""

    def __init__(self, command: Sequence[str], *, log: Path, ready: str, **options: Any) -> None:
        self.command, self.log, self.ready, self.options = command, log, ready, options
        self.start()

    def start(self) -> None:
        with self.log.open("a") as output:
            start = output.tell()
            self.child = subprocess.Popen(
                self.command, stdout=output, stderr=output, **self.options
            )

        def is_ready() -> bool:
            if self.child.poll() is not None:
                raise ChildProcessError(f"{self.command} ended:\n{self.output}")
            return self.ready.encode() in self.log.read_bytes()[start:]

        try:
            wait_for(is_ready, 120, f"{self.command} to start")
        except BaseException:
            self.kill()
            raise

    @property
    def output(self) -> str:
        return self.log.read_text()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.child.send_signal(how)
        try:
            return self.child.wait(30)
        finally:
            self.kill()

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()

    def pause(self) -> None:
        """Freeze the process and its children, with their connections open, until `resume`."""
        self._signal_family(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal_family(signal.SIGCONT)

    def kill_thread(self, name: str) -> None:
        """Make a thread of a `KILLABLE` process die, and wait until it has."""
        order = Path(self.options["cwd"], f"kill-thread-{self.child.pid}")
        order.write_text(name)
        self.child.send_signal(signal.SIGUSR1)
        wait_for(lambda: not order.exists(), what=f"the thread {name} to die", every=0.01)

    def _signal_family(self, how: signal.Signals) -> None:
        self.child.send_signal(how)
        for child in psutil.Process(self.child.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.send_signal(how)


class Redis(Process):
    """Runs a Redis server that keeps nothing on disk, and so starts empty every time."""

    def __init__(self, folder: Path) -> None:
        port = reserved_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__(command, log=folder / "redis.log", ready="eady to accept", cwd=folder)


def has_redis() -> bool:
    return shutil.which("redis-server") is not None


def postgresql_folder() -> Path | None:
    """Return the folder of PostgreSQL's server programs. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


@contextmanager
def own_postgresql() -> Iterator[tuple[Process, str]]:
    """Yield a new PostgreSQL server, which may be stopped and started, and its URL."""
    programs = postgresql_folder()
    if programs is None:
        raise FileNotFoundError("PostgreSQL's initdb is not on the PATH.")
    with tempfile.TemporaryDirectory(prefix="burncard-postgresql-") as folder:
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        initdb = [str(programs / "initdb"), "-Ddata", "-Uburncard", "-EUTF8", "--no-locale", "-N"]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        port = reserved_port()
        command = [str(programs / "postgres"), "-Ddata", "-h127.0.0.1", f"-p{port}", "-k", folder]
        log = Path(folder, "postgresql.log")
        server = Process(command, log=log, ready="ready to accept connections", **options)
        try:
            yield server, f"postgresql://burncard@127.0.0.1:{port}/postgres"
        finally:
            server.stop(signal.SIGQUIT)


@contextmanager
def new_database(server_url: str, *, copy_of: str | None = None) -> Iterator[str]:
    """Yield the URL of a temporary database: empty, or a copy of the one at another URL."""
    name = f"burncard_test_{secrets.token_hex(6)}"
    template = urlsplit(copy_of).path.removeprefix("/") if copy_of else "DEFAULT"
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server_url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Site:
    """One installation: a data folder, an environment, and the processes started in them."""

    web: Process
    redis: Redis | None = None

    def __init__(self, folder: Path, *, program: Sequence[str] = BURNCARD, **env: str) -> None:
        self.folder, self.program = Path(folder), program
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.processes: list[Process] = []
        self.port = reserved_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {
            name: text for name, text in os.environ.items() if not name.startswith(_NOT_INHERITED)
        }
        self.env |= {
            "BURNCARD_DATA_DIR": str(self.data_dir),
            "BURNCARD_URL": self.url,
            **env,
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.kill()
        if self.redis:
            self.redis.kill()

    def scale(self, database_url: str) -> Redis:
        """Make the processes that start later use this PostgreSQL and a new Redis."""
        self.redis = Redis(self.folder)
        self.env |= {"DATABASE_URL": database_url, "REDIS_URL": self.redis.url}
        return self.redis

    def run(self, *args: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run a `burncard` command to its end."""
        command = [*self.program, *map(str, args)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        if check and done.returncode:
            raise ChildProcessError(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done

    def sql(self, statement: str) -> list[Any]:
        """Run one statement in the site's database, and give its rows."""
        url, file = self.env.get("DATABASE_URL"), self.data_dir / "burncard.sqlite3"
        database: Any = psycopg.connect(url) if url else sqlite3.connect(file, timeout=60)
        with closing(database), database:
            cursor = database.execute(statement)
            return list(cursor) if cursor.description else []

    def start(self, *args: str, cwd: Path | None = None) -> Process:
        command, log = [*self.program, *args], self.folder / f"{args[0]}-{len(self.processes)}.log"
        ready = _GREETINGS[args[0]]
        process = Process(command, log=log, ready=ready, env=self.env, cwd=cwd or self.folder)
        self.processes.append(process)
        return process

    def serve(self, *args: str) -> Process:
        self.web = self.start("serve", "--port", str(self.port), *args)
        return self.web

    def work(self, *args: str) -> Process:
        return self.start("worker", *args)

    def wait_until_idle(self) -> None:
        """Wait until every hand is settled and has its all-in luck, which is worked out last."""
        waiting = "SELECT 1 FROM hands_hand WHERE status = 'complete' OR luck_pending LIMIT 1"
        wait_for(lambda: not self.sql(waiting), 120, "every hand's results")

    def api(self, token: str | None = None) -> httpx.Client:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers=headers,
            timeout=60,
            trust_env=False,
            # There is no TLS on loopback, and loading certificates is slow.
            verify=False,
        )

    def get(self, path: str, **options: Any) -> httpx.Response:
        return httpx.get(f"{self.url}{path}", timeout=60, trust_env=False, verify=False, **options)

    def new_club(self) -> "LiveClub":
        """Create a club and a manager that nothing else uses."""
        slug = f"club-{secrets.token_hex(3)}"
        manager = f"Mara {slug[5:]}"
        done = self.run("init", "--club", slug, "--manager", manager)
        token, (reset_path,) = done.stdout.splitlines()[-1], re.findall(r"/reset/\S+", done.stderr)
        return LiveClub(self, slug, manager, token, self.api(token), reset_path)


@contextmanager
def temporary_site(*, scaled: bool, **options: Any) -> Iterator[Site]:
    """Yield a site with no server running. A scaled one has a PostgreSQL and a Redis of its own."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database_url = stack.enter_context(own_postgresql())[1] if scaled else None
        site = stack.enter_context(Site(folder, **options))
        if database_url:
            site.scale(database_url)
        yield site


@dataclass
class LiveClub:
    site: Site
    slug: str
    manager: str
    token: str
    api: httpx.Client
    reset_path: str | None

    @property
    def url(self) -> str:
        return f"{self.site.url}/c/{self.slug}"

    def upload(self, file: Path) -> str:
        """Upload a file, and return the id of its import."""
        with file.open("rb") as content:
            response = self.api.post(f"/clubs/{self.slug}/imports", files={"file": content})
        return str(response.raise_for_status().json()["id"])

    def finished(self, import_id: str, **waiting: float) -> dict[str, Any]:
        return finished_import(self.api, import_id, **waiting)

    def log_in(self, page: "Page") -> None:
        """Log a browser in as the manager, and leave it on the club's home page."""
        path, self.reset_path = self.reset_path, None
        page.goto(self.site.url + (path or "/login"))
        if not path:
            page.fill("[name=username]", self.manager)
        page.fill("[name=password]", PASSWORD)
        page.click("main button.primary")
        page.wait_for_url(self.url)


def finished_import(
    api: httpx.Client, import_id: str, *, seconds: float = 120, every: float = 0.05
) -> dict[str, Any]:
    """Wait until an import is done or has failed, and return it."""

    def read() -> dict[str, Any] | None:
        upload: dict[str, Any] = api.get(f"/imports/{import_id}").json()
        return upload if upload["status"] in ("done", "failed") else None

    return wait_for(read, seconds, f"import {import_id} to finish", every=every)
