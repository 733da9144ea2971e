"""Migrating takes seconds, so it is done once, and every test's database is a copy."""

import fcntl
import hashlib
import os
import secrets
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg
import pytest
from django.conf import settings
from django.db import connection

from harness.processes import Site, has_redis, new_database

_ROOT = Path(__file__).resolve().parents[2]
_KEPT = _ROOT / "build" / "migrated"
_SCHEMA_SOURCES = ("*/migrations/*.py", "club/*/migrations/*.py", "burncard/db/**/*.py")
_RUN = "BURNCARD_TEST_RUN"


def pytest_configure(config):
    """Name the PostgreSQL template. The workers inherit the name, and their parent drops it."""
    if os.environ.get("DATABASE_URL") and not hasattr(config, "workerinput"):
        os.environ[_RUN] = name = f"burncard_test_{secrets.token_hex(6)}"
        url = os.environ["DATABASE_URL"]
        config.add_cleanup(lambda: _execute(url, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)"))


def _execute(url, statement):
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(statement)


@contextmanager
def _one_at_a_time(name):
    _KEPT.mkdir(parents=True, exist_ok=True)
    with (_KEPT / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@pytest.fixture(scope="session")
def postgresql_url():
    """The address of the PostgreSQL server on which tests make their databases."""
    if not os.environ.get("DATABASE_URL"):
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
    if not has_redis():
        pytest.skip("needs redis-server on the PATH")
    return os.environ["DATABASE_URL"]


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """A data folder whose database is migrated. It is kept until a migration changes."""
    digest = hashlib.sha256(django.__version__.encode())
    for file in sorted(file for pattern in _SCHEMA_SOURCES for file in _ROOT.glob(pattern)):
        digest.update(file.name.encode() + file.read_bytes())
    kept = _KEPT / digest.hexdigest()[:16]
    with _one_at_a_time("sqlite"):
        if not kept.exists():
            site = Site(tmp_path_factory.mktemp("migrated"))
            site.run("migrate")
            draft = shutil.copytree(site.data_dir, _KEPT / "draft", dirs_exist_ok=True)
            draft.rename(kept)
    return kept


@pytest.fixture(scope="session")
def migrated_postgresql(postgresql_url, tmp_path_factory):
    """The address of a migrated database, which lasts as long as the run."""
    name = os.environ[_RUN]
    url = urlsplit(postgresql_url)._replace(path=f"/{name}").geturl()
    with _one_at_a_time("postgresql"):
        try:
            _execute(postgresql_url, f"CREATE DATABASE {name}")
        except psycopg.errors.DuplicateDatabase:
            return url
        Site(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url).run("migrate")
    return url


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, tmp_path_factory):
    """Give this process a copy of the migrated database, in place of pytest-django's new one."""
    with ExitStack() as stack:
        if settings.DATABASE_URL:
            template = request.getfixturevalue("migrated_postgresql")
            url = stack.enter_context(new_database(settings.DATABASE_URL, copy_of=template))
            connection.settings_dict["NAME"] = urlsplit(url).path.removeprefix("/")
            stack.callback(connection.close_pool)
        else:
            template = request.getfixturevalue("migrated_sqlite") / "burncard.sqlite3"
            own = shutil.copy(template, tmp_path_factory.mktemp("database"))
            connection.settings_dict["NAME"] = str(own)
        yield
        connection.close()
