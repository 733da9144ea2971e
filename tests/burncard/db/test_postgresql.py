"""Every wait for PostgreSQL ends, and nothing is left in a session that a pooler would share."""

import socket
from contextlib import closing

import psycopg
import pytest
from django.db import DatabaseError, OperationalError, connection, transaction

from burncard.db.limits import Limits, time_limits
from burncard.db.migrating import sole_migrator
from burncard.db.postgresql import base, watching
from club.common.outages import outage_of
from club.members.models import Club
from harness.processes import wait_for

pytestmark = pytest.mark.usefixtures("postgresql_url", "transactional_db")


def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


def another_session():
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


@pytest.fixture
def impatient(monkeypatch):
    """An answer is late at once, and what the test finds out is forgotten after it."""
    monkeypatch.setattr(watching, "LATE_SECONDS", 0.05)
    watch = watching.Watch()
    for module in (watching, base):
        monkeypatch.setattr(module, "WATCH", watch)


def test_a_transaction_has_limits_that_its_session_does_not_keep():
    limits = """
        SELECT current_setting('lock_timeout'),
            current_setting('idle_in_transaction_session_timeout')
    """
    outside = ask(limits)

    with transaction.atomic():
        assert ask(limits) == [("5s", "1min")]
    with sole_migrator(), transaction.atomic():
        assert ask(limits) == [("0", "0")]

    assert ask(limits) == outside != [("5s", "1min")]


def test_a_transaction_still_commits_or_rolls_back_whole(club):
    for name, is_undone in (("Kept", False), ("Undone", True)):
        with transaction.atomic():
            Club.objects.update(name=name)
            transaction.set_rollback(is_undone)

    with another_session() as other:
        assert other.execute("SELECT name FROM members_club").fetchall() == [("Kept",)]


def test_an_idle_transaction_loses_its_locks():
    def stall():
        with time_limits(Limits(idle_transaction=0.05)), transaction.atomic():
            ask("SELECT pg_advisory_xact_lock(1)")
            with another_session() as other:
                other.execute("SET lock_timeout = '10s'; SELECT pg_advisory_xact_lock(1)")

    with pytest.raises(DatabaseError, match=r"idle-in-transaction|closed the connection") as ended:
        stall()

    assert outage_of(ended.value).code == "unavailable"


def test_a_statement_over_its_limit_is_cancelled():
    with time_limits(Limits(statement=0.05)), pytest.raises(OperationalError) as slow:
        ask("SELECT pg_sleep(30)")
    connection.close()

    assert outage_of(slow.value).code == "busy"
    sleeping = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = "
    wait_for(lambda: not ask(f"{sleeping} 'PgSleep'"), 10)


def test_a_slow_query_runs_on_while_the_server_answers(impatient, monkeypatch):
    probes = []
    monkeypatch.setattr(watching._Probe, "check_wait", lambda *_: None)
    connect = watching._Probe.connect
    monkeypatch.setattr(watching._Probe, "connect", lambda **to: probes.append(1) or connect(**to))

    assert ask("SELECT 7 FROM pg_sleep(0.25)") == [(7,)]
    assert probes


def test_a_query_under_way_ends_when_the_server_falls_silent(impatient, monkeypatch, client):
    ask("SELECT 1")
    connect = watching._Probe.connect
    # It accepts connections and never answers, as the kernel of a paused server does.
    with socket.create_server(("127.0.0.1", 0)) as paused:
        there = {"host": "127.0.0.1", "hostaddr": "127.0.0.1", "port": paused.getsockname()[1]}
        there["connect_timeout"] = 2
        monkeypatch.setattr(watching._Probe, "connect", lambda **to: connect(**to | there))
        with pytest.raises(OperationalError, match="not answering"), transaction.atomic():
            ask("SELECT pg_sleep(5)")

    assert client.get("/health").status_code == 503
    wait_for(lambda: client.get("/health").status_code == 200, 10)


def test_the_migrators_lock_belongs_to_a_transaction():
    holders = """
        SELECT state FROM pg_locks JOIN pg_stat_activity USING (pid)
        WHERE locktype = 'advisory' AND datname = current_database()
    """
    with sole_migrator():
        assert ask(holders) == [("idle in transaction",)]
    assert ask(holders) == []


def test_rows_stream_through_a_cursor_only_inside_a_transaction(club, outsider):
    def cursors_while_reading():
        with closing(Club.objects.iterator(1)) as rows:
            next(rows)
            return len(ask("SELECT 1 FROM pg_cursors"))

    assert cursors_while_reading() == 0
    with transaction.atomic():
        assert cursors_while_reading() == 1
    assert ask("SELECT 1 FROM pg_prepared_statements") == []
