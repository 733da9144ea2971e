"""Starts the two kinds of site on which tournaments are played."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.processes import Process, Site, own_postgresql, reserved_port


@dataclass
class Servers:
    """A running site. An embedded one has one web process, and no worker beside it."""

    site: Site
    urls: list[str]
    web: list[Process]
    workers: list[Process]

    def errors(self) -> list[str]:
        """Name each log that holds a traceback, with the last lines of the first."""
        return [
            f"{process.log.name} has a traceback:{process.output.split('Traceback')[1][-1500:]}"
            for process in self.site.processes
            if "Traceback" in process.output
        ]


@contextmanager
def servers(
    folder: Path, *, scaled: bool, sweeps: bool = True, **options: Any
) -> Iterator[Servers]:
    """Serve on SQLite or, if `scaled`, on PostgreSQL and Redis with two servers and two workers."""
    with ExitStack() as stack:
        database_url = stack.enter_context(own_postgresql())[1] if scaled else None
        site = stack.enter_context(Site(folder / ("scaled" if scaled else "embedded"), **options))
        if database_url:
            site.scale(database_url)
        running = Servers(site, [site.url], [site.serve()], [])
        if scaled:
            port = reserved_port()
            running.urls.append(f"http://127.0.0.1:{port}")
            running.web.append(site.start("serve", "--port", str(port)))
            running.workers.append(site.work() if sweeps else site.work("--no-sweeps"))
            running.workers.append(site.work("--queue", "live", "--no-sweeps"))
        yield running
