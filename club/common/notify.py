"""Tells the event streams that a table or a club has changed. They read the rest themselves.

A notice is only its subject's id, so no card passes through Redis, and a lost one only delays.
"""

import logging
import time
import uuid
from collections.abc import Callable
from functools import cache
from uuid import UUID

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from club.common.queue import try_on_commit

CHANNEL = "burncard:tables"
LISTENERS: list[Callable[[UUID], None]] = []
"""The functions in this process that hear of each change, on the writer's thread."""

_PROCESS = uuid.uuid4().bytes
_REST_SECONDS = 5
_resting_until = 0.0
logger = logging.getLogger(__name__)


def announce(subject_id: UUID) -> None:
    """Tell a subject's streams once the transaction commits. This never raises."""
    try_on_commit(_send, subject_id)


def subject_in(notice: bytes) -> UUID | None:
    """Return the id of the subject that a notice is about, or None if this process sent it."""
    is_foreign = len(notice) == 32 and not notice.startswith(_PROCESS)
    return UUID(bytes=notice[16:]) if is_foreign else None


def _send(subject_id: UUID) -> None:
    global _resting_until
    for listener in LISTENERS:
        listener(subject_id)
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return
    try:
        if not _redis(settings.REDIS_URL).publish(CHANNEL, _PROCESS + subject_id.bytes):
            # Nobody listens, so rest. A process that starts to listen meanwhile also polls.
            _resting_until = time.monotonic() + 1
    except RedisError as error:
        _resting_until = time.monotonic() + _REST_SECONDS
        logger.warning("Redis is down, so event streams look for changes themselves: %s", error)


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(
        url, socket_connect_timeout=0.5, socket_timeout=0.5, retry=Retry(NoBackoff(), 0)
    )
