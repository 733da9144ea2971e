"""Generates the secret key on first use, and keeps it in a file."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def kept_secret_key(path: Path) -> str:
    """Return the file's key, made if need be. Processes that start together all get the same."""
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            # A link appears whole or not at all, and never replaces another process's key.
            with suppress(FileExistsError):
                path.hardlink_to(draft)
    return path.read_text().strip()
