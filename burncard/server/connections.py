"""Limits how many connections are open, and drops those that stall in either direction."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

STALL_SECONDS = 60.0
"""In this time a client must take some of a waiting answer, or send more of a request it began."""
_LEAST_BYTES = 4096
_MAX_HEAD_BYTES = 2**16
_WANTED_FILES = 10_240
"""The most that macOS lets a process ask for."""
_REFUSAL = b"HTTP/1.1 %s\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class Capacity(NamedTuple):
    """How much one process takes on, so that it never runs out of open files."""

    connections: int
    streams: int
    backlog: int

    @classmethod
    def for_files(cls, files: int) -> "Capacity":
        # Half stay free for the database, uploads, and connections that are being turned away.
        return cls(files // 2, streams=min(files // 4, 2000), backlog=min(files // 16, 2048))


def raise_file_limit() -> int:
    """Raise this process's soft limit on open files as far as is useful, and return it."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    if soft == resource.RLIM_INFINITY:
        return wanted
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


class _Timer:
    """Calls a function `STALL_SECONDS` after it is started, unless it is stopped first."""

    def __init__(self) -> None:
        self._handle: asyncio.TimerHandle | None = None

    @property
    def is_running(self) -> bool:
        return self._handle is not None

    def start(self, check: Callable[[int], None], figure: int) -> None:
        self.stop()
        self._handle = asyncio.get_running_loop().call_later(STALL_SECONDS, check, figure)

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None


class LimitedConnection(HttpToolsProtocol):
    """uvicorn's HTTP connection, with limits. It extends only asyncio's and httptools' hooks."""

    most: ClassVar[int] = _WANTED_FILES // 2
    _open: ClassVar[set[asyncio.Transport]] = set()

    @classmethod
    def drop_readers(cls) -> None:
        """Drop every client that has yet to take what was sent to it."""
        for transport in list(cls._open):
            if transport.get_write_buffer_size():
                transport.abort()

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._open.add(transport)
        self._line: asyncio.Transport = transport
        self._reading, self._writing = _Timer(), _Timer()
        self._received = self._requests = 0
        self._head_bytes: int | None = 0
        """How much of a request's line and headers has come, or None while its body does."""
        self._is_between_requests = False
        # `pause_writing` is then called whenever anything at all waits to be sent.
        transport.set_write_buffer_limits(0)
        self._reading.start(self._check_reading, 0)
        if len(self._open) > self.most:
            self._refuse(b"503 Service Unavailable")

    def connection_lost(self, exc: Exception | None) -> None:
        self._open.discard(self._line)
        self._reading.stop()
        self._writing.stop()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        self._is_between_requests, requests = False, self._requests
        super().data_received(data)
        if self._is_between_requests:
            return
        if not self._reading.is_running:
            self._reading.start(self._check_reading, self._received)
        if self._head_bytes is not None and requests == self._requests:
            self._head_bytes += len(data)
            if self._head_bytes > _MAX_HEAD_BYTES:
                self._refuse(b"431 Request Header Fields Too Large")

    def on_message_begin(self) -> None:
        self._is_between_requests = False
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes, self._is_between_requests = 0, True
        self._requests += 1
        self._reading.stop()
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._writing.start(self._check_writing, self._line.get_write_buffer_size())
        super().pause_writing()

    def resume_writing(self) -> None:
        self._writing.stop()
        super().resume_writing()

    def _check_reading(self, received_before: int) -> None:
        if self._received - received_before < _LEAST_BYTES:
            self._line.abort()
        else:
            self._reading.start(self._check_reading, self._received)

    def _check_writing(self, waiting_before: int) -> None:
        if (waiting := self._line.get_write_buffer_size()) >= waiting_before:
            self._line.abort()
        else:
            self._writing.start(self._check_writing, waiting)

    def _refuse(self, status: bytes) -> None:
        self._line.write(_REFUSAL % status)
        self._line.close()
