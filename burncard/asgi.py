"""Django as WSGI on a few threads, beside the event streams, which hold no thread at all."""

import re
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from burncard.bodies import App, gathering_bodies

ROUTES: list[tuple[re.Pattern[str], App]] = []
"""GET requests that are answered here, without Django's request cycle."""

_wsgi: Any = get_wsgi_application()
_django = gathering_bodies(WSGIMiddleware(_wsgi, workers=settings.WEB_THREADS))


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["method"] == "GET":
        for pattern, app in ROUTES:
            if pattern.fullmatch(scope["path"]):
                return await app(scope, receive, send)
    return await _django(scope, receive, send)
