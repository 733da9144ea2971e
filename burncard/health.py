"""For load balancers and monitors. Both routes give the same report, and judge it differently."""

from typing import Any

import redis
from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """200 while requests can be served. Play goes on without Redis."""
    report = _report()
    return JsonResponse(report, status=503 if "database" in report["down"] else 200)


@require_safe
def ready(request: HttpRequest) -> JsonResponse:
    """200 while nothing at all is down."""
    report = _report()
    return JsonResponse(report, status=503 if report["down"] else 200)


def _report() -> dict[str, Any]:
    down = []
    try:
        connection.ensure_connection()
    except Error:
        down.append("database")
    if settings.REDIS_URL and not _redis_answers():
        down.append("redis")
    return {"status": "down" if down else "ok", "down": down}


def _redis_answers() -> bool:
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=0.5, socket_timeout=0.5
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
