"""Workers and the scheduler say through Redis that they are alive, for `/ready` to read."""

from collections.abc import Iterable
from functools import cache

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from club.common.queue import QUEUES

SCHEDULER = "scheduler"
WORKERS = {queue: f"{queue}_worker" for queue in QUEUES}
BEAT_SECONDS = 2
_MISSED_AFTER_SECONDS = 20


def beat(roles: Iterable[str]) -> bool:
    """Mark these roles as alive for a while. Return False if Redis is down."""
    try:
        for role in roles:
            _redis().set(_key(role), 1, ex=_MISSED_AFTER_SECONDS)
    except RedisError:
        return False
    return True


def missing() -> list[str]:
    """Return the roles that no process fills, or only "redis" if that cannot be asked."""
    roles = [*WORKERS.values(), SCHEDULER]
    try:
        return [role for role in roles if not _redis().exists(_key(role))]
    except RedisError:
        return ["redis"]


def _key(role: str) -> str:
    return f"burncard:alive:{role}"


@cache
def _redis() -> Redis:
    # One more try replaces a connection that a restart of Redis has broken.
    retry = Retry(NoBackoff(), 1)
    return Redis.from_url(
        settings.REDIS_URL, socket_connect_timeout=0.5, socket_timeout=1, retry=retry
    )
