"""Keeps count of work that raises, so that it is given up and shown instead of retried for ever."""

import logging
import traceback
from pathlib import PurePath
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction

from club.hands.models import Failure

DATABASE_OUTAGES = (OperationalError, InterfaceError)
"""These mean that the database is away or busy. The sweep will try the task again."""

logger = logging.getLogger(__name__)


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
