"""Answers the errors that no view did: as problem+json for a program, and else as a page."""

import logging
import sys
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control

from api.problems import problem_response
from club.common.errors import Forbidden, NotFound, Problem
from club.common.outages import outage_of

_LINK_PARTS = {"token", "secret"}
"""An address with one of these parts is a link that needs no login."""
logger = logging.getLogger(__name__)


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def is_form(request: HttpRequest) -> bool:
    return request.method == "POST" and not is_api(request)


def is_from_script(request: HttpRequest) -> bool:
    """Say whether htmx or sending.js has asked, on behalf of a page that stays open."""
    return "HX-Request" in request.headers


def error_response(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if is_api(request) or is_from_script(request):
        return problem_response(status, code, detail)
    if status >= 500:
        # Without the request, since its user would come from the database that may be down.
        return HttpResponse(render_to_string("500.html", {"detail": detail}), status=status)
    return render(request, "4xx.html", {"status": status, "detail": detail}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return error_response(request, 413, "too_large", f"A form is at most {limit:,} bytes.")
    if isinstance(exception, TooManyFieldsSent):
        detail = (
            f"A form or address holds at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} values."
        )
        return error_response(request, 400, "malformed", detail)
    if isinstance(exception, TooManyFilesSent):
        detail = f"An upload holds at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files. Zip them."
        return error_response(request, 413, "too_large", detail)
    if isinstance(exception, DisallowedHost):
        return error_response(request, 400, "wrong_host", "This host is not in BURNCARD_URL.")
    return error_response(request, 400, "malformed", f"The request is malformed: {exception}")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "forbidden", str(exception) or "You may not do this.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "There is nothing here, or nothing that you may see."
    if request.path.endswith("/"):
        detail += " Addresses have no trailing slash."
    return error_response(request, 404, "not_found", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    # Middleware meets outages too: it saves the session, and is the first to store an upload.
    if (error := sys.exception()) and (outage := outage_of(error)):
        return error_response(request, outage.status, outage.code, outage.detail)
    return error_response(request, 500, "server_error", "The fault is ours, and is in the log.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_from_script(request) and settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return _to_login(request)  # whose page sets the cookie again
    detail = f"Reload the form's page, and send it again. {reason}"
    return error_response(request, 403, "forbidden", detail)


def _to_login(request: HttpRequest) -> HttpResponse:
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


def _needs_login(request: HttpRequest, error: Exception) -> bool:
    """Say whether a login might help, alike for things that do and do not exist."""
    if not isinstance(error, Forbidden | NotFound) or request.user.is_authenticated:
        return False
    parts = request.resolver_match.kwargs if request.resolver_match else {}
    return isinstance(error, Forbidden) or _LINK_PARTS.isdisjoint(parts)


class GuardMiddleware:
    """Refuses what no view should meet, and answers what no view has caught."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._refusal(request) or self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            response = error_response(request, 405, "method_not_allowed", f"Use {allowed} here.")
            response["Allow"] = allowed
        if "Cache-Control" not in response:
            # What a viewer gets may hold their cards.
            patch_cache_control(response, private=True, no_cache=True)
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if is_form(request) and any("\x00" in "".join(each) for _, each in request.POST.lists()):
            return error_response(request, 400, "malformed", "A form cannot hold a NUL.")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if outage := outage_of(error):
            logger.error("A request met an outage (%s): %s", outage.code, error)
            error = outage
        if _needs_login(request, error):
            return _to_login(request)
        if isinstance(error, Problem):
            return error_response(request, error.status, error.code, error.detail)
        return None

    def _refusal(self, request: HttpRequest) -> HttpResponse | None:
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, 400, "malformed", "An address cannot hold a NUL.")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.MAX_UPLOAD_BYTES:
            detail = f"An upload is at most {settings.MAX_UPLOAD_BYTES // 2**20} MB."
            return error_response(request, 413, "too_large", detail)
        return None
