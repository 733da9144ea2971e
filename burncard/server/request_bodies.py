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
    """All text is UTF-8. Django would try any codec that a client names, and fail on some."""
    kind, *parameters = content_type.split(b";")
    kept = (each for each in parameters if each.strip().lower().startswith(b"boundary="))
    return b";".join([kind, *kept])


async def _gather(receive: Any, body: IO[bytes]) -> bool:
    """False if the client went away: half a file must not be taken for a whole one."""
    while body.tell() <= settings.MAX_UPLOAD_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    return True
