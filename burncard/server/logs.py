"""Writes logs, as text or as JSON lines, that hold no token and no card."""

import json
import logging
import re
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse

_PRIVATE = re.compile(
    r"""
    (?P<id>\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b)  # an id, which may stay
    | [\w-]{40,}                         # a token, or the secret of a link
    | \b(?:(?:10|[2-9TJQKA])[cdhs])+\b   # cards
    | (?:10|[2-9TJQKA])[♣♦♥♠]
    | DETAIL:.*                          # PostgreSQL quoting a row
    | (?<=://)[^/@\s]+(?=@)              # a password in a URL
    """,
    re.VERBOSE | re.DOTALL,
)
logger = logging.getLogger("burncard.requests")


def redact(text: str) -> str:
    """Hide any token, card or password in a text, such as one that an exception quotes."""
    return _PRIVATE.sub(lambda match: match["id"] or "[hidden]", text)


def route_of(request: HttpRequest) -> str:
    """Return the route's pattern, since the address itself may hold a secret or hole cards."""
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "(no route)"


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        if logger.isEnabledFor(logging.INFO):
            fields = {
                "method": request.method,
                "route": route_of(request),
                "status": response.status_code,
                "ms": round((time.perf_counter() - started) * 1000, 1),
            }
            logger.info(
                "%(method)s %(route)s %(status)s %(ms)s ms", fields, extra={"fields": fields}
            )
        return response

    return middleware


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    request = getattr(record, "request", None)
    message = f"{request.method} {route_of(request)} failed" if request else record.getMessage()
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": redact(message),
        **getattr(record, "fields", {}),
    }
    if record.exc_info and (error := record.exc_info[1]):
        frames = "".join(traceback.format_tb(error.__traceback__))
        entry["error"] = f"Traceback:\n{frames}{type(error).__name__}: {redact(str(error))}"
    return entry


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_entry(record))


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        line = "{time} {level} {logger}: {message}".format_map(entry)
        return f"{line}\n{entry['error']}" if "error" in entry else line
