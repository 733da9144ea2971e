"""A form that is sent twice acts once, and both sendings get the first answer.

Every drawing of a form has a `form_key`. It is claimed in a transaction of its own, so that no view
hashes a password or reads a file under the write lock.
"""

import json
import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from api.idempotency import REPLAYED
from api.kept_answers import claim, keep, release
from api.models import KeptAnswer
from api.sealing import Seal
from burncard.server.errors import error_response, is_form
from club.common.errors import Conflict

_WRITES = ("INSERT", "UPDATE", "DELETE")
logger = logging.getLogger(__name__)


class RepeatedFormsMiddleware:
    """Stands outside the middleware that sets cookies, since a login's answer needs them."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_form(request):
            return self.get_response(request)
        sending = request.META[__name__] = _Sending()
        with connection.execute_wrapper(sending.note_write):
            response = self.get_response(request)
        try:
            sending.finish(response)
        except DatabaseError as error:
            # The answer is true all the same. A repeat is told to look for itself.
            logger.error("A form's answer cannot be kept: %s", error)
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if not (is_form(request) and request.POST.get("form_key")):
            return None
        sending: _Sending = request.META[__name__]
        seal = _seal_of(request)
        try:
            if earlier := claim(seal):
                return _replay(earlier, seal)
        except Conflict as problem:
            return error_response(request, problem.status, problem.code, problem.detail)
        sending.seal = seal
        return None


class _Sending:
    """One request's claim to be the first with its form's key and content."""

    def __init__(self) -> None:
        self.seal: Seal | None = None
        self._has_written = False

    def note_write(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self._has_written |= self.seal is not None and sql.startswith(_WRITES)
        return execute(sql, *rest)

    def finish(self, response: HttpResponse) -> None:
        """Keep the answer. One that failed or wrote nothing may simply be worked out again."""
        if self.seal is None:
            return
        if self._has_written and response.status_code < 400:
            keep(self.seal, response.status_code, _packed(response))
        else:
            release(self.seal)


def _seal_of(request: HttpRequest) -> Seal:
    """Return the seal for this content from this login. Another button of the form differs."""
    # By the cookie as it was sent, since the first sending may log in or out.
    sender = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    data: Any = request.POST.copy()
    data.pop("csrfmiddlewaretoken", None)
    data.update(request.FILES)
    return Seal(sender, Seal(sender, "form").digest(request.get_full_path(), data))


def _packed(response: HttpResponse) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return json.dumps([dict(response.headers), cookies, response.text]).encode()


def _replay(kept: KeptAnswer, seal: Seal) -> HttpResponse:
    headers, cookies, text = json.loads(seal.open(kept))
    response = HttpResponse(text, status=kept.status, headers=headers | {REPLAYED: "true"})
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
