"""Generates the secret key on first use, and keeps it in a file."""

import os
import secrets
from pathlib import Path

from django.core.files import locks


def kept_secret_key(path: Path) -> str:
    """Return the file's key, made if need be. Processes that start together all get the same."""
    if not (path.exists() and path.stat().st_size):
        path.touch(mode=0o600)
        with path.open("a") as file:
            locks.lock(file, locks.LOCK_EX)
            if not path.stat().st_size:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
    return path.read_text().strip()
