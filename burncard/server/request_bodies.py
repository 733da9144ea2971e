"""Takes in a whole request before Django gets it, and puts it in WSGI's terms.

A phone on a poor line then holds none of the few threads. And a chunked body gets the
Content-Length without which WSGI would read it as empty.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from django.conf import settings

from burncard.server.asgi_types import Receive, Scope

_IN_MEMORY_BYTES = 2**20
_UNPREFIXED = ("CONTENT_LENGTH", "CONTENT_TYPE")


@contextmanager
def body_file() -> Iterator[IO[bytes]]:
    """Yield an empty file for a body, which moves from memory to the disk if it grows large."""
    file = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
    try:
        yield file
    finally:
        # Closing tries once more to write what a full disk has refused.
        with suppress(OSError):
            file.close()


def wsgi_environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    """Return the request as PEP 3333 describes it. Views find the ASGI scope in it too."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "asgi.scope": scope,
        "wsgi.errors": sys.stderr,
        "wsgi.input": body,
        "wsgi.multiprocess": True,
        "wsgi.multithread": True,
        "wsgi.run_once": False,
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.version": (1, 0),
    }
    for name, value in scope["headers"]:
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if b"_" in name:
            continue  # It would pass for the header that is spelt with a hyphen.
        if key not in _UNPREFIXED:
            key = f"HTTP_{key}"
        if key in environ:
            text = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{text}"
        environ[key] = _without_charset(text) if key == "CONTENT_TYPE" else text
    return environ


async def gather_body(environ: dict[str, Any], receive: Receive) -> bool:
    """Write the request's body to its file. Return False if the client left before its end."""
    stated = int(environ.get("CONTENT_LENGTH", 0))
    if "HTTP_TRANSFER_ENCODING" not in environ and not 0 < stated <= settings.MAX_UPLOAD_BYTES:
        # Nothing to gather, or so much that Django refuses it unread.
        return True
    body = environ["wsgi.input"]
    while body.tell() <= settings.MAX_UPLOAD_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    return True


async def until_hang_up(receive: Receive) -> None:
    """Return once the client has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


def _without_charset(content_type: str) -> str:
    """Drop a named charset. All text is UTF-8, and Django would fail on some other codecs."""
    kind, *parameters = content_type.split(";")
    kept = (each for each in parameters if each.strip().lower().startswith("boundary="))
    return ";".join([kind, *kept])
