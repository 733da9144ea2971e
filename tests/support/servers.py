"""Fixtures for real servers. With DATABASE_URL set, they run on PostgreSQL with a Redis worker."""

import os
from contextlib import closing, contextmanager, nullcontext

import pytest

from harness.processes import Site, has_redis, new_database


@contextmanager
def installation(folder, *, scaled):
    if scaled and not os.environ.get("DATABASE_URL"):
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
    if scaled and not has_redis():
        pytest.skip("needs redis-server on the PATH")
    database = new_database(os.environ["DATABASE_URL"]) if scaled else nullcontext()
    with database as database_url, Site(folder) as site:
        if scaled:
            site.scale(database_url)
        yield site


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running site that all tests share. Each works in a club of its own."""
    scaled = bool(os.environ.get("DATABASE_URL"))
    with installation(tmp_path_factory.mktemp("server"), scaled=scaled) as site:
        site.serve()
        if scaled:
            site.work()
        yield site


@pytest.fixture
def live_club(server):
    club = server.new_club()
    with closing(club.api):
        yield club


@pytest.fixture
def embedded_site(tmp_path):
    """A site of the test's own on SQLite, with nothing started."""
    with installation(tmp_path, scaled=False) as site:
        yield site


@pytest.fixture
def scaled_site(tmp_path):
    """A site of the test's own on PostgreSQL and `site.redis`, with nothing else started."""
    with installation(tmp_path, scaled=True) as site:
        yield site
