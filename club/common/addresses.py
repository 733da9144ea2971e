"""Addresses that are given to people, and those that come back from them."""

import re

from django.conf import settings
from django.http import HttpRequest

# Browsers take `//host` and `/\host` for another site, and skip tabs and newlines as they read.
_OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x1f]*")


def public_url(request: HttpRequest, path: str) -> str:
    """For a link to pass on. Its maker may be at localhost, which no other phone can reach."""
    return request.build_absolute_uri(settings.PUBLIC_URL + path)


def own_path(text: str) -> str | None:
    """Where a form says to go next, unless that is off this site."""
    return text if _OWN_PATH.fullmatch(text) else None
