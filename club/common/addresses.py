"""Addresses that are given to people, and those that come back from them."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def public_url(request: HttpRequest, path: str) -> str:
    """For a link to pass on. Its maker may be at localhost, which no other phone can reach."""
    return request.build_absolute_uri(settings.PUBLIC_URL + path)


def own_path(text: str) -> str | None:
    """Where a form says to go next, unless that is off this site."""
    return text if text.startswith("/") and url_has_allowed_host_and_scheme(text, None) else None
