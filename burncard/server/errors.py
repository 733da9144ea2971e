"""Answers the errors that no view did: as problem+json under /api, and as a page elsewhere."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control

from api.problems import problem_response
from club.common.errors import Forbidden, Problem

logger = logging.getLogger(__name__)


def error_response(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem_response(status, code, detail)
    if status >= 500:
        # Without the request, since its user would come from the database that may be down.
        return HttpResponse(render_to_string("500.html", {"detail": detail}), status=status)
    return render(request, "4xx.html", {"status": status, "detail": detail}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return error_response(request, 413, "too_large", f"A form is at most {limit:,} bytes.")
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
    return error_response(request, 500, "server_error", "The fault is ours, and is in the log.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = f"Go back, reload the page and send the form again. {reason}"
    return error_response(request, 403, "forbidden", detail)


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
        is_form = request.method == "POST" and not request.path.startswith("/api/")
        if is_form and any("\x00" in text for _, texts in request.POST.lists() for text in texts):
            return error_response(request, 400, "malformed", "A form cannot hold a NUL.")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            return error_response(request, 503, "unavailable", "The database is down. Try again.")
        if isinstance(error, Forbidden) and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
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
