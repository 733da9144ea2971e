"""Django's settings for the one database, SQLite or PostgreSQL."""

import os
from pathlib import Path
from typing import Any, Final
from urllib.parse import unquote

import environ

_CONNECT_SECONDS: Final = 5
_PRAGMAS: Final = (
    "journal_mode=WAL",
    "journal_size_limit=33554432",
    # An import's batch changes pages all over two indexes. With the defaults they would not fit
    # in the cache, and each batch would end in a checkpoint.
    "cache_size=-8192",
    "wal_autocheckpoint=8000",
)


def database_settings(url: str, data_dir: Path, threads: int) -> dict[str, Any]:
    """Return the settings for PostgreSQL at the URL, or without one for SQLite in the folder."""
    if not url:
        return {
            "ENGINE": "burncard.db.sqlite",
            "NAME": data_dir / "burncard.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 15,
                "init_command": ";".join(f"PRAGMA {each}" for each in _PRAGMAS),
            },
        }
    database: dict[str, Any] = environ.Env.db_url_config(url, "burncard.db.postgresql")
    database["HOST"] = unquote(database["HOST"])  # A socket's folder is written %2Frun%2F...
    options = database.setdefault("OPTIONS", {})
    options.setdefault("connect_timeout", os.environ.get("PGCONNECT_TIMEOUT") or _CONNECT_SECONDS)
    options["pool"] = {
        "min_size": 1,
        # One for each request thread, and for those of workers, streams, downloads and health.
        "max_size": threads + 12,
        "timeout": max(int(options["connect_timeout"]), _CONNECT_SECONDS),
        # Its pauses double, so a long outage would outlast the database's return.
        "reconnect_timeout": 3,
    }
    return database
