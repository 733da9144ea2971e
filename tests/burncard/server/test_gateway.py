"""Slow clients and busy threads, met by uvicorn in this process with a few stand-in views."""

import asyncio
import errno
import json
import socket
import threading
import time
from contextlib import ExitStack, suppress
from http.client import IncompleteRead

import pytest
import uvicorn
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse

from burncard.server import connections, gateway, request_bodies, threads
from club.common.errors import Problem
from harness.processes import wait_for
from harness.raw_http import connect, read_head, request, stall

PIECE = bytes(2**16)
REPORT = "/api/v1/clubs/a/hands/export/omissions"
UPLOAD = b"POST /api/echo HTTP/1.1\r\nContent-Length: %d\r\n\r\n"


class Views:
    """A WSGI application that notes what it was made to do."""

    def __init__(self):
        self.asked, self.pieces, self.ended = [], 0, 0
        self.released = threading.Event()

    def __call__(self, environ, start_response):
        path = environ["PATH_INFO"]
        self.asked.append(path)
        views = {
            "/endless": lambda: StreamingHttpResponse(self.endless()),
            "/broken": lambda: StreamingHttpResponse(self.broken()),
            "/large": lambda: HttpResponse(PIECE * 200),
            "/stuck": lambda: HttpResponse(str(self.released.wait(20))),
            REPORT: self.report,
        }
        response = views.get(path, lambda: HttpResponse(environ["wsgi.input"].read()))()
        start_response("200 OK", list(response.items()))
        return response

    def endless(self):
        try:
            while not self.released.is_set():
                self.pieces += 1
                yield PIECE
        finally:
            self.ended += 1

    def broken(self):
        yield from [PIECE] * 10
        raise RuntimeError("broken")

    def report(self):
        with suppress(Problem):
            while not self.released.wait(0.005):
                connection.cursor().execute("SELECT 1")
        connection.close()
        self.ended += 1
        return HttpResponse()


@pytest.fixture
def views():
    return Views()


@pytest.fixture
def port(views):
    """The port of a server that has one request thread."""
    config = uvicorn.Config(
        gateway.Gateway(views, 1),
        http=connections.LimitedConnection,
        lifespan="off",
        log_config=None,
        timeout_graceful_shutdown=1,
        ws="none",
    )
    server = uvicorn.Server(config)

    async def serve(listener):
        views.loop = asyncio.get_running_loop()
        await server.serve([listener])

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
        thread = threading.Thread(target=asyncio.run, args=(serve(listener),), daemon=True)
        thread.start()
        yield listener.getsockname()[1]
        views.released.set()
        server.should_exit = True
        thread.join()


@pytest.fixture
def keep(port):
    """Keeps a client open until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


def answer_to(port, sent):
    with connect(port, sent) as client, read_head(client) as response:
        return response.status, response.read()


def read_until_dropped(client):
    count = 0
    with suppress(ConnectionResetError):
        while data := client.recv(2**20):
            count += len(data)
    return count


@pytest.mark.parametrize("path", ["/endless", "/large"])
def test_readers_that_stall_hold_no_thread(port, keep, views, path):
    for _ in range(4):
        keep(stall(port, request(path)))

    assert answer_to(port, UPLOAD % 2 + b"hi") == (200, b"hi")
    assert views.pieces <= 4 * 16


def test_a_download_stops_when_its_reader_hangs_up(port, views):
    stall(port, request("/endless")).close()

    wait_for(lambda: views.ended, 20, every=0.005)


def test_a_report_holds_no_request_thread_and_stops_when_its_reader_hangs_up(port, views, db):
    with connect(port, request(REPORT)):
        wait_for(lambda: views.asked, every=0.005)
        assert answer_to(port, request("/other")) == (200, b"")
        assert not views.ended

    wait_for(lambda: views.ended, 20, every=0.005)


def test_a_reader_that_stalls_is_dropped(port, keep, views, monkeypatch):
    client = keep(connect(port))
    assert answer_to(port, request("/other")) == (200, b"")
    monkeypatch.setattr(connections, "STALL_SECONDS", 0.05)

    client.sendall(request("/endless"))

    wait_for(lambda: views.ended, 20, every=0.005)
    assert read_until_dropped(client) < 16 * len(PIECE)


def test_a_stopping_server_can_drop_its_stalled_readers(port, keep, views):
    keep(stall(port, request("/endless")))

    def is_dropped():
        views.loop.call_soon_threadsafe(connections.LimitedConnection.drop_readers)
        return views.ended

    wait_for(is_dropped, 20, every=0.005)


def test_a_client_that_is_slow_but_steady_is_served(port, keep, monkeypatch):
    monkeypatch.setattr(connections, "STALL_SECONDS", 0.4)
    client = keep(connect(port, UPLOAD % (50 * len(PIECE))))
    for _ in range(50):
        client.sendall(PIECE)
        time.sleep(0.01)

    response = keep(read_head(client))
    for _ in range(50):
        assert response.read(len(PIECE)) == PIECE
        time.sleep(0.01)


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHo", UPLOAD % 9 + b"half", request("/") + b"GET"],
    ids=["nothing", "headers", "body", "second request"],
)
def test_a_sender_that_stalls_is_dropped(port, keep, views, monkeypatch, sent):
    monkeypatch.setattr(connections, "STALL_SECONDS", 0.05)

    read_until_dropped(keep(connect(port, sent)))

    assert "/api/echo" not in views.asked


def test_endless_headers_are_refused(port):
    assert answer_to(port, b"GET / HTTP/1.1\r\nA: ".ljust(2**16 + 1, b"a")) == (431, b"")


def test_head_works_out_nothing_of_a_download(port, keep, views):
    client = keep(connect(port, request("/endless", method="HEAD")))
    assert keep(read_head(client, method="HEAD")).status == 200

    client.sendall(request("/other"))

    assert keep(read_head(client)).status == 200
    assert views.pieces == 0


def test_a_download_that_fails_does_not_look_whole(port):
    with pytest.raises(IncompleteRead):
        answer_to(port, request("/broken"))


def test_open_downloads_are_limited(port, keep, views, monkeypatch):
    monkeypatch.setattr(gateway, "MAX_DOWNLOADS", 1)
    first = keep(stall(port, request("/endless")))

    status, page = answer_to(port, request("/endless"))

    assert (status, views.ended) == (503, 1)
    assert b"The server is busy" in page
    first.close()
    wait_for(lambda: views.ended == 2, every=0.005)
    keep(stall(port, request("/endless")))


def test_while_all_threads_wait_a_request_is_refused_and_probes_are_answered(
    port, keep, views, monkeypatch
):
    stuck = keep(connect(port, request("/stuck")))
    wait_for(lambda: views.asked, every=0.005)
    assert [answer_to(port, request(path))[0] for path in ("/health", "/ready")] == [200, 200]
    monkeypatch.setattr(threads, "QUEUE_SECONDS", 0.05)

    status, body = answer_to(port, request("/api/late"))

    assert (status, json.loads(body)["code"]) == (503, "busy")
    monkeypatch.undo()
    views.released.set()
    assert keep(read_head(stuck)).read() == b"True"
    assert answer_to(port, request("/other")) == (200, b"")
    assert "/api/late" not in views.asked


def test_an_upload_that_finds_the_disk_full_is_told_so(port, views, monkeypatch):
    def fail(self):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(request_bodies.SpooledTemporaryFile, "rollover", fail)

    status, body = answer_to(port, UPLOAD % 2**21 + bytes(2**21))

    assert (status, json.loads(body)["code"]) == (503, "disk_full")
    assert views.asked == []
