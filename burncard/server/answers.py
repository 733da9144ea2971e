"""Takes an answer from a WSGI application a block at a time, on whichever thread is free."""

import time
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

WsgiApp: TypeAlias = Callable[[dict[str, Any], Any], Iterable[bytes]]
_BLOCK_BYTES = 2**18
_BLOCK_SECONDS = 0.05


class Answer:
    """An answer's status and headers, and the latest block of its body.

    A streamed body changes threads between blocks, so it must keep no cursor or transaction
    open across a `yield`.
    """

    def __init__(self, app: WsgiApp, environ: dict[str, Any]) -> None:
        self.block, self.has_more = b"", True
        self._response: Any = app(environ, self._start)
        if environ["REQUEST_METHOD"] == "HEAD":
            self.close()
        else:
            self._pieces = iter(self._response)
            self.advance()

    def advance(self) -> None:
        """Work out the next block, which ends when it is large or has taken its share of time."""
        block, deadline = bytearray(), time.monotonic() + _BLOCK_SECONDS
        is_streamed, is_cut = self._response.streaming, False
        try:
            for piece in self._pieces:
                block += piece
                if is_streamed and (len(block) >= _BLOCK_BYTES or time.monotonic() > deadline):
                    is_cut = True
                    break
        finally:
            if not is_cut:
                self.close()
        self.block = bytes(block)

    def close(self) -> None:
        """Give up the rest of the body, and let Django finish the request."""
        if self.has_more:
            self.has_more = False
            self._response.close()

    def _start(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self.headers = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
