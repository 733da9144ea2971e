"""Plays the clients that an HTTP library will not: those that stop reading or sending halfway."""

import socket
from http.client import HTTPResponse


def connect(port: int, sent: bytes = b"") -> socket.socket:
    """Open a connection on loopback that holds little of what it has not read, and send on it."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**14)
    client.settimeout(20)
    client.connect(("127.0.0.1", port))
    client.sendall(sent)
    return client


def request(path: str, *, method: str = "GET", token: str | None = None) -> bytes:
    login = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{login}\r\n".encode()


def read_head(client: socket.socket, *, method: str = "GET") -> HTTPResponse:
    """Read an answer's status and headers. Closing the result leaves the connection open."""
    response = HTTPResponse(client, method=method)
    response.begin()
    return response


def stall(port: int, sent: bytes) -> socket.socket:
    """Ask for a download, and stop reading once it has begun."""
    client = connect(port, sent)
    with read_head(client) as response:
        if response.status != 200:
            raise ConnectionError(f"The download was answered with {response.status}.")
    return client
