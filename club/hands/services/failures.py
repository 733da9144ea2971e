"""Keeps count of work that raises, so that it is given up and shown instead of retried for ever."""

import logging
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath
from uuid import UUID

from django.db import InterfaceError, OperationalError, connection, transaction

from club.common.club_locks import giving_way
from club.common.outages import Busy, DiskFull, is_disk_full, outage_of
from club.hands.locks import refuse_if_stuck
from club.hands.models import Failure, Import

DATABASE_OUTAGES = (OperationalError, InterfaceError)
"""These mean that the database is away or busy. The sweep will try the task again."""

logger = logging.getLogger(__name__)


def unless_busy(club_id: UUID, work: Callable[[], object]) -> bool:
    """Do a task's work for a club. Return False if it gave way, for a sweep to queue it again."""
    try:
        with giving_way():
            refuse_if_stuck(club_id)
            work()
    except OperationalError as error:
        if not isinstance(outage_of(error), Busy):
            raise
        logger.info("A task of club %s gave way: %s", club_id, error)
        return False
    return True


def describe_error(error: Exception) -> str:
    """Return an error's type and where it was raised, but not its message, which may hold cards."""
    frames = traceback.extract_tb(error.__traceback__)[:-4:-1]
    places = ", ".join(f"{PurePath(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {places}"


@transaction.atomic
def note_failure(error: Exception, *, club_id: UUID, **subject: int | None) -> Failure:
    """Count a failed attempt. The `subject` is a `hand_id`, or an `upload_id` and a `part_id`."""
    failure = Failure.objects.filter(**subject).first() or Failure(club_id=club_id, **subject)
    failure.attempts += 1
    failure.error = describe_error(error)
    failure.save()
    logger.error("Attempt %d at %s failed: %s", failure.attempts, subject, failure.error)
    return failure


def note_full_disk(upload: Import) -> None:
    """Record that an import waits for room, if even that fits. It counts as no attempt."""
    with suppress(*DATABASE_OUTAGES), transaction.atomic():
        if not upload.failures.filter(part=None).exists():
            upload.failures.create(club_id=upload.club_id, error=DiskFull.code)


def forget_full_disk(upload: Import) -> None:
    upload.failures.filter(error=DiskFull.code, attempts=0).delete()


def waits_for_room(upload: Import) -> bool:
    """Say whether a full disk holds this import up. It goes on by itself once there is room."""
    if not upload.is_pending:
        return False
    is_full = connection.vendor == "sqlite" and is_disk_full()
    return is_full or upload.failures.filter(error=DiskFull.code, attempts=0).exists()
