"""Serves Django as WSGI on a few threads, beside event streams that hold no thread at all."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from burncard.server.request_bodies import gathering_bodies
from burncard.server.streams import EventStreams

_wsgi: Any = get_wsgi_application()
application = EventStreams(gathering_bodies(WSGIMiddleware(_wsgi, workers=settings.WEB_THREADS)))
