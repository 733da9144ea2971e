"""Fixtures for every test. Django is started only when more than tests/poker is run."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from burncard.cli.gc_tuning import collect_garbage_rarely

TESTS = Path(__file__).resolve().parent
SHARED = TESTS.parent.parent / "shared"
DJANGO_FIXTURES = [
    "tests.support.browser",
    "tests.support.cast",
    "tests.support.databases",
    "tests.support.receivers",
    "tests.support.servers",
]
SQLITE_SITES = {"embedded_site", "new_embedded_site"}
# The parts that have statements, bulk writes or limits of their own for each database.
OWN_SQL = ("burncard", "club/common", "club/hands", "club/stats", "api/tables/test_actions.py")
# Their files about pages, roles and text prove no more for a second database.
NO_OWN_SQL = {
    *("test_access.py", "test_encodings.py", "test_hidden_cards.py", "test_pages.py"),
    *("test_recap_text.py", "test_unshown_cards.py"),
}
REAL_SERVERS = {"browser", "postgresql_url", "server", *SQLITE_SITES}


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail a test that skips, unless for ../shared"
    )


def _refuse_skip(config, report):
    if config.getoption("--no-skips") and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if "../shared" not in reason:
            report.outcome, report.longrepr = "failed", f"--no-skips: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _refuse_skip(item.config, (yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _refuse_skip(collector.config, (yield))


def _differs_by_database(item):
    """Say whether a test needs its run on SQLite, beside the one on PostgreSQL."""
    is_marked = item.get_closest_marker("once") or item.get_closest_marker("twice")
    commits = getattr(item.get_closest_marker("django_db"), "kwargs", {}).get("transaction")
    in_such_a_part = any(item.path.is_relative_to(TESTS / each) for each in OWN_SQL)
    return is_marked or commits or (in_such_a_part and item.path.name not in NO_OWN_SQL)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Mark tests by the fixtures that they use, for CI to choose from, and run long ones first."""
    for item in items:
        used = set(item.fixturenames)
        if item.get_closest_marker("long"):
            item.add_marker(pytest.mark.timeout(600))
        if "browser" in used:
            item.add_marker("browser")
        if "postgresql_url" in used:
            item.add_marker("postgresql")
        elif "browser" in used or (used & SQLITE_SITES and "server" not in used):
            item.add_marker("once")
        elif not _differs_by_database(item):
            item.add_marker("compiled")
    yield
    # Were a long test to start last, the other cores would stand idle until it ended.
    items.sort(
        key=lambda item: (
            not item.get_closest_marker("long"),
            REAL_SERVERS.isdisjoint(item.fixturenames),
        )
    )


def pytest_configure(config):
    data_dir = tempfile.mkdtemp(prefix="burncard-test-")
    config.add_cleanup(lambda: shutil.rmtree(data_dir, ignore_errors=True))
    os.environ["BURNCARD_DATA_DIR"] = data_dir
    paths = [Path(arg.partition("::")[0]).resolve() for arg in config.args]
    if all(path.is_relative_to(TESTS / "poker") for path in paths):
        return

    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for module in DJANGO_FIXTURES:
        config.pluginmanager.import_plugin(module)


@pytest.fixture(scope="session")
def shared():
    """The reference material that lies beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the reference material in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def corpus(shared):
    """Real hand histories, read in place."""
    if not (shared / "corpus").is_dir():
        pytest.skip("needs the real hand histories in ../shared/corpus")
    return shared / "corpus"


def pytest_collection_finish():
    """Tune the garbage collector as the commands do, now that the test modules are loaded."""
    collect_garbage_rarely()
    gc.freeze()
