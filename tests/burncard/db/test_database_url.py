"""DATABASE_URL means what it means to libpq."""

import pytest

from burncard.db.settings import database_settings


@pytest.mark.parametrize(
    ("host", "meant"),
    [("%2Fvar%2Frun%2FPostgreSQL", "/var/run/PostgreSQL"), ("db", "db"), ("[::1]", "::1")],
)
def test_the_host_may_be_a_sockets_folder(host, meant, tmp_path):
    database = database_settings(f"postgresql://mara@{host}:5433/club", tmp_path, 8)

    assert (database["HOST"], database["PORT"], database["NAME"]) == (meant, 5433, "club")


@pytest.mark.parametrize(
    ("query", "variable", "seconds"), [("", "", 5), ("?connect_timeout=30", "9", 30), ("", "9", 9)]
)
def test_a_given_connect_timeout_stands(query, variable, seconds, tmp_path, monkeypatch):
    monkeypatch.setenv("PGCONNECT_TIMEOUT", variable)

    options = database_settings(f"postgresql://db/club{query}", tmp_path, 8)["OPTIONS"]

    assert int(options["connect_timeout"]) == options["pool"]["timeout"] == seconds
