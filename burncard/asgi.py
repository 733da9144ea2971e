"""Serves Django as WSGI on a few threads, beside event streams that hold no thread at all."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from burncard.server.gateway import Gateway
from burncard.server.streams import EventStreams

application = EventStreams(Gateway(get_wsgi_application(), settings.WEB_THREADS))
