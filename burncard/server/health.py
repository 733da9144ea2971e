"""Tells load balancers and monitors what is down. The two routes differ only in their status."""

from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from burncard.workers import heartbeats
from club.hands.selectors.lookups import oldest_unsettled


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Answer 200 while the database is up. Play goes on without Redis and the workers."""
    report = _report()
    return JsonResponse(report, status=503 if "database" in report["down"] else 200)


@require_safe
def ready(request: HttpRequest) -> JsonResponse:
    """Answer 200 only while nothing at all is down."""
    report = _report()
    return JsonResponse(report, status=503 if report["down"] else 200)


def _report() -> dict[str, Any]:
    down, age = [], None
    try:
        age = _oldest_unsettled_seconds()
    except Error:
        down.append("database")
    if settings.REDIS_URL:
        down += heartbeats.missing()
    return {"status": "down" if down else "ok", "down": down, "oldest_unsettled_seconds": age}


def _oldest_unsettled_seconds() -> float | None:
    since = oldest_unsettled()
    return round((timezone.now() - since).total_seconds(), 1) if since else None
