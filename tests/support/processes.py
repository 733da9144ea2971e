"""Real processes on loopback: Burncard's server and workers, PostgreSQL and Redis."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

BURNCARD = (sys.executable, "-m", "burncard")
PASSWORD = "correct horse battery"


def wait_for(condition, seconds=60, what="the condition"):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Process:
    """A child process whose output goes to a file. It can be stopped and started again."""

    def __init__(self, command, *, log, ready, **options):
        self.command, self.log, self.ready, self.options = command, Path(log), ready, options
        self.start()

    def start(self):
        with self.log.open("a") as output:
            start = output.tell()
            self.child = subprocess.Popen(
                self.command, stdout=output, stderr=output, **self.options
            )

        def is_ready():
            assert self.child.poll() is None, f"{self.command} ended:\n{self.output}"
            return self.ready.encode() in self.log.read_bytes()[start:]

        try:
            wait_for(is_ready, what=f"{self.command} to start")
        except BaseException:
            self.kill()
            raise

    @property
    def output(self):
        return self.log.read_text()

    def stop(self):
        self.child.terminate()
        try:
            return self.child.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.child.kill()
        self.child.wait()


class Redis(Process):
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__(command, log=Path(folder, "redis.log"), ready="eady to accept", cwd=folder)


def has_redis():
    return shutil.which("redis-server") is not None


@contextmanager
def new_database(server_url):
    """The URL of an empty database on a PostgreSQL server, dropped afterwards."""
    name = f"burncard_test_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server_url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Site:
    """One installation: a data folder, an environment, and the processes started in them."""

    def __init__(self, folder, *, program=BURNCARD, **env):
        self.folder, self.program, self.processes = Path(folder), program, []
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        ours = ("BURNCARD_", "DATABASE_URL", "DJANGO_", "REDIS_URL")
        self.env = {name: text for name, text in os.environ.items() if not name.startswith(ours)}
        self.env |= {
            "BURNCARD_DATA_DIR": str(self.folder / "data"),
            "BURNCARD_URL": self.url,
            **env,
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()

    def run(self, *args, check=True):
        """Run a `burncard` command to its end."""
        command = [*self.program, *map(str, args)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def start(self, *args, ready):
        log = self.folder / f"{args[0]}-{len(self.processes)}.log"
        process = Process(
            [*self.program, *args], log=log, ready=ready, env=self.env, cwd=self.folder
        )
        self.processes.append(process)
        return process

    def serve(self, *args):
        self.web = self.start("serve", "--port", str(self.port), *args, ready="is running")
        return self.web

    def work(self, *args):
        return self.start("worker", *args, ready="Working on")

    def api(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1", headers=headers, timeout=60, trust_env=False
        )

    def get(self, path, **options):
        return httpx.get(f"{self.url}{path}", timeout=60, trust_env=False, **options)

    def new_club(self):
        """A club and a manager that no other test uses."""
        slug = f"club-{secrets.token_hex(3)}"
        manager = f"Mara {slug[5:]}"
        done = self.run("init", "--club", slug, "--manager", manager)
        token, reset_path = done.stdout.splitlines()[-1], re.search(r"/reset/\S+", done.stderr)[0]
        return LiveClub(self, slug, manager, token, self.api(token), reset_path)


@dataclass
class LiveClub:
    site: Site
    slug: str
    manager: str
    token: str
    api: httpx.Client
    reset_path: str | None

    @property
    def url(self):
        return f"{self.site.url}/c/{self.slug}"

    def log_in(self, page):
        """Log a browser in as the manager, and leave it on the club's home page."""
        path, self.reset_path = self.reset_path, None
        page.goto(self.site.url + (path or "/login"))
        if not path:
            page.fill("[name=username]", self.manager)
        page.fill("[name=password]", PASSWORD)
        page.click("main button.primary")
        page.wait_for_url(self.url)
