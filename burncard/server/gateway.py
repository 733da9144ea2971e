"""Hands requests to Django on a few threads, and does all waiting for clients on the event loop.

A thread gets a request only once it has arrived whole, and is free again before the answer is
sent. A download is worked out a block at a time, as the client takes it.
"""

import asyncio
import logging
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.utils.cache import add_never_cache_headers

from burncard.server.answers import Answer, WsgiApp
from burncard.server.asgi_types import Receive, Scope, Send
from burncard.server.errors import error_response
from burncard.server.request_bodies import body_file, gather_body, until_hang_up, wsgi_environ
from burncard.server.threads import NoRoom, Threads
from club.common.errors import Conflict, Problem
from club.common.outages import outage_of

MAX_DOWNLOADS = 64
"""One process keeps this many open, since each holds a page of hands in memory."""
_PROBES = ("/health", "/ready")
_REPORT = re.compile(r"/api/.*/export/omissions\?|/c/[^/]+/hands/export\?(.*&)?as=")
"""The addresses that go through a whole export before they can say what it leaves out."""
logger = logging.getLogger(__name__)


class Gateway:
    """The ASGI application in front of Django. Slow kinds of work have threads of their own."""

    def __init__(self, django: WsgiApp, threads: int) -> None:
        self._django = django
        self._requests = Threads(threads, "requests")
        self._probes = Threads(2, "probes")
        self._reports = Threads(2, "reports")
        self._downloads = Threads(2, "downloads")
        self._open_downloads = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with body_file() as body:
            environ = wsgi_environ(scope, body)
            try:
                if not await gather_body(environ, receive):
                    return
            except OSError as error:
                logger.error("A request's body cannot be stored: %s", error)
                unstored = Problem("The server cannot store the upload.", code="unavailable")
                await _refuse(environ, send, outage_of(error) or unstored)
                return
            try:
                answer = await self._answer(environ, receive)
                if answer.has_more:
                    await self._download(answer, scope, receive, send)
                else:
                    await _send_whole(answer, send)
            except NoRoom:
                await _refuse(environ, send, Problem("The server is busy. Try again.", code="busy"))

    async def _answer(self, environ: dict[str, Any], receive: Receive) -> Answer:
        path = environ["PATH_INFO"]
        if _REPORT.match(f"{path}?{environ['QUERY_STRING']}"):
            hang_up = asyncio.create_task(until_hang_up(receive))
            try:
                return await self._reports.run_soon(self._answer_unless, hang_up.done, environ)
            finally:
                hang_up.cancel()
        threads = self._probes if path in _PROBES else self._requests
        return await threads.run_soon(Answer, self._django, environ)

    def _answer_unless(self, has_left: Callable[[], bool], environ: dict[str, Any]) -> Answer:
        """Return Django's answer to a read, which ends at its next query if the client leaves."""

        def query(execute: Callable[..., Any], *args: object) -> Any:
            if has_left():
                raise Conflict("The client has hung up.", code="hung_up")
            return execute(*args)

        with connection.execute_wrapper(query):
            return Answer(self._django, environ)

    async def _download(self, answer: Answer, scope: Scope, receive: Receive, send: Send) -> None:
        hang_up = asyncio.create_task(until_hang_up(receive))
        is_static = scope["path"].startswith(settings.STATIC_URL)
        self._open_downloads += 1
        try:
            if self._open_downloads > MAX_DOWNLOADS and not is_static:
                raise NoRoom
            await _send_head(answer, send)
            while answer.has_more:
                # This waits until the client has taken the block before.
                await send({"type": "http.response.body", "body": answer.block, "more_body": True})
                await asyncio.sleep(0)  # A hang-up that ended the wait is seen in the next turn.
                if hang_up.done():
                    return
                await self._downloads.run(answer.advance)
            await send({"type": "http.response.body", "body": answer.block})
        finally:
            self._open_downloads -= 1
            hang_up.cancel()
            if answer.has_more:
                await self._downloads.run(answer.close)


async def _send_head(answer: Answer, send: Send) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})


async def _send_whole(answer: Answer, send: Send) -> None:
    await _send_head(answer, send)
    await send({"type": "http.response.body", "body": answer.block})


async def _refuse(environ: dict[str, Any], send: Send, problem: Problem) -> None:
    """Answer 503, in a way that needs neither a thread nor the database."""
    response = error_response(WSGIRequest(environ), 503, problem.code, problem.detail)
    add_never_cache_headers(response)
    response["Retry-After"] = "1"
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
