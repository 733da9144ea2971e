"""Writes a backup from one snapshot of the database, holding up no writer."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO

from django.core.files import locks
from django.utils import timezone

from burncard.backup.archive import Manifest, SavedTable, Writer, is_backup
from burncard.db import schema
from burncard.db.limits import NO_LIMITS, time_limits
from burncard.db.migrating import applied_migrations, refuse_later_database
from club.common.errors import Conflict
from club.common.transactions import snapshot

_ROWS_AT_ONCE = 200  # A row may be half a megabyte of an original.
_DRAFT_PREFIX = ".burncard-"


def save(path: Path) -> Manifest:
    """Write a backup, whole or not at all. It may replace another backup, and no other file."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_backup(path))):
        raise Conflict(f"{path} exists and is not a backup, so it is left alone.", code="exists")
    with time_limits(NO_LIMITS), snapshot():
        migrations = applied_migrations()
        if not migrations:
            raise Conflict(
                "There is no Burncard database here. Check BURNCARD_DATA_DIR and DATABASE_URL.",
                code="no_database",
            )
        refuse_later_database()
        manifest = Manifest(
            program=version("burncard"),
            made_at=timezone.now().isoformat(timespec="seconds"),
            migrations=sorted(migrations),
        )
        with _replacing(path) as file, closing(Writer(file, manifest)) as writer:
            for label, model in sorted(schema.models_at(migrations).items()):
                columns = list(schema.stored_fields(model))
                rows = model._base_manager.order_by("pk").values_list(*columns)
                writer.add(SavedTable(label, columns), rows.iterator(_ROWS_AT_ONCE))
            writer.finish()
    return manifest


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    _remove_abandoned_drafts(path.parent)
    with (
        tempfile.TemporaryDirectory(dir=path.parent, prefix=_DRAFT_PREFIX) as folder,
        Path(folder, "lock").open("ab") as lock,
    ):
        locks.lock(lock, locks.LOCK_EX)
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Remove what killed backups have left. One that is still running holds its draft's lock."""
    for draft in list(folder.glob(f"{_DRAFT_PREFIX}*/backup")):
        # The folder may be another user's, or be gone by now.
        with suppress(OSError):
            with draft.with_name("lock").open("ab") as lock:
                is_abandoned = locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
            if is_abandoned:
                shutil.rmtree(draft.parent)
