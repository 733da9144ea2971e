"""Fixtures for real servers. With DATABASE_URL set, they run on PostgreSQL with a Redis worker."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from harness.processes import Site, new_database

_WITH_QUICK_PASSWORDS = """
from burncard import cli, settings
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
cli.main(prog_name="burncard")
"""
_EACH_COMMAND_IN_TURN = """
import json, sys
from click.testing import CliRunner
from burncard.cli import main
for line in sys.stdin:
    done = CliRunner().invoke(main, json.loads(line), catch_exceptions=False)
    print(json.dumps([done.exit_code, done.stdout, done.stderr]), flush=True)
"""


@contextmanager
def quick_commands(site):
    """Run the site's commands in one lasting process, as starting Django takes a second or two."""
    command = [sys.executable, "-c", _EACH_COMMAND_IN_TURN]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=site.env, cwd=site.folder, **pipes) as child:

        def run_quickly(*args, check=True):
            print(json.dumps(list(map(str, args))), file=child.stdin, flush=True)
            done = subprocess.CompletedProcess(args, *json.loads(child.stdout.readline()))
            assert done.returncode == 0 or not check, done.stderr
            return done

        site.run = run_quickly
        yield


@contextmanager
def site_on_sqlite(folder, migrated_sqlite):
    with Site(folder) as site:
        shutil.copytree(migrated_sqlite, site.data_dir)
        yield site


@contextmanager
def site_on_postgresql(folder, template_url=None):
    database = new_database(os.environ["DATABASE_URL"], copy_of=template_url)
    with database as url, Site(folder) as site:
        site.scale(url)
        yield site


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    """A running site that all tests share. Each works in a club of its own."""
    folder, is_scaled = tmp_path_factory.mktemp("server"), bool(os.environ.get("DATABASE_URL"))
    if is_scaled:
        installation = site_on_postgresql(folder, request.getfixturevalue("migrated_postgresql"))
    else:
        installation = site_on_sqlite(folder, request.getfixturevalue("migrated_sqlite"))
    with installation as site:
        site.env["BURNCARD_WEBHOOK_NETWORKS"] = "127.0.0.1/32"  # for the tests' own receivers
        usual, site.program = site.program, [sys.executable, "-c", _WITH_QUICK_PASSWORDS]
        site.serve()
        site.program = usual
        if is_scaled:
            site.work()
        with quick_commands(site):
            yield site


@pytest.fixture
def live_club(server):
    club = server.new_club()
    with closing(club.api):
        yield club


@pytest.fixture
def embedded_site(tmp_path, migrated_sqlite):
    """A site of the test's own on a migrated SQLite database, with nothing started."""
    with site_on_sqlite(tmp_path, migrated_sqlite) as site:
        yield site


@pytest.fixture
def scaled_site(tmp_path, migrated_postgresql):
    """A site of the test's own on migrated PostgreSQL and `site.redis`, with no server started."""
    with site_on_postgresql(tmp_path, migrated_postgresql) as site:
        yield site


@pytest.fixture
def new_embedded_site(tmp_path):
    """A site as a first run finds it, with no database file."""
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def new_scaled_site(tmp_path, postgresql_url):
    """A site as a first run finds it, on a PostgreSQL database that has no tables."""
    with site_on_postgresql(tmp_path) as site:
        yield site
