"""Takes in a request's whole body before Django gets it.

A phone on a poor line then holds none of the few threads. And a chunked body gets the
Content-Length without which WSGI would read it as empty.
"""

from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeAlias

from django.conf import settings

App: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]
_BLOCK = 2**20


def gathering_bodies(app: App) -> App:
    """Wrap an ASGI application so that it is called only once a request's body has arrived."""

    async def gathered(scope: Any, receive: Any, send: Any) -> None:
        scope["headers"] = [
            (name, _without_charset(value) if name == b"content-type" else value)
            for name, value in scope["headers"]
        ]
        headers = dict(scope["headers"])
        stated = int(headers.get(b"content-length", 0))
        if b"transfer-encoding" not in headers and not 0 < stated <= settings.MAX_UPLOAD_BYTES:
            # Nothing to gather, or so much that Django refuses it unread.
            return await app(scope, receive, send)
        with SpooledTemporaryFile(_BLOCK) as body:
            if not await _gather(receive, body):
                return None
            size = body.tell()
            body.seek(0)

            async def replay() -> dict[str, Any]:
                block = body.read(_BLOCK)
                return {"type": "http.request", "body": block, "more_body": body.tell() < size}

            if not stated:
                scope["headers"] = [*scope["headers"], (b"content-length", b"%d" % size)]
            return await app(scope, replay, send)

    return gathered


def _without_charset(content_type: bytes) -> bytes:
    """Drop a named charset. All text is UTF-8, and Django would fail on some other codecs."""
    kind, *parameters = content_type.split(b";")
    kept = (each for each in parameters if each.strip().lower().startswith(b"boundary="))
    return b";".join([kind, *kept])


async def _gather(receive: Any, body: IO[bytes]) -> bool:
    """Write the request's body to a file. Return False if the client left before its end."""
    while body.tell() <= settings.MAX_UPLOAD_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    return True
