"""Django's settings for the one database, SQLite or PostgreSQL."""

from pathlib import Path
from typing import Any

import environ


def database_settings(url: str, data_dir: Path, threads: int) -> dict[str, Any]:
    """Return the settings for PostgreSQL at the URL, or without one for SQLite in the folder."""
    if not url:
        return {
            "ENGINE": "burncard.db.sqlite",
            "NAME": data_dir / "burncard.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA journal_size_limit=33554432",
            },
        }
    database: dict[str, Any] = environ.Env.db_url_config(url, "burncard.db.postgresql")
    database.setdefault("OPTIONS", {}).update(
        connect_timeout=5,
        pool={
            "min_size": 1,
            # One for each request thread, with some to spare for the worker and the event streams.
            "max_size": threads + 8,
            "timeout": 10,
            # Its pauses double, so a long outage would outlast the database's return.
            "reconnect_timeout": 3,
        },
    )
    return database
