"""Fixtures for real servers. With DATABASE_URL set, they run on PostgreSQL with a Redis worker."""

import os
from contextlib import ExitStack, closing, contextmanager

import pytest

from benchmarks.processes import Redis, Site, has_redis, new_database


@contextmanager
def installation(folder, *, scaled):
    with ExitStack() as stack:
        env, redis = {}, None
        if scaled:
            if not os.environ.get("DATABASE_URL"):
                pytest.skip("needs PostgreSQL: set DATABASE_URL")
            if not has_redis():
                pytest.skip("needs redis-server on the PATH")
            redis = Redis(folder)
            stack.callback(redis.kill)
            database_url = stack.enter_context(new_database(os.environ["DATABASE_URL"]))
            env = {"DATABASE_URL": database_url, "REDIS_URL": redis.url}
        site = stack.enter_context(Site(folder, **env))
        site.redis = redis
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
