"""Sends one request twice at the same moment, and notes which of the two wrote anything."""

import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.db import connection

from tests.support.queries import recorded_queries

_WRITE = re.compile(r'(?:INSERT|UPDATE|DELETE)(?!.*"api_keptanswer")')


def writes_of(send):
    """Return the answer to a request, and whether it wrote more than a kept answer."""
    with recorded_queries() as asked:
        response = send()
    return response, any(_WRITE.match(sql) for sql in asked)


def twice_at_once(send):
    """Return both answers, and how many of the two requests wrote."""
    start = threading.Barrier(2)

    def twin(_):
        start.wait()
        with closing(connection):
            return writes_of(send)

    with ThreadPoolExecutor(2) as pool:
        answers, wrote = zip(*pool.map(twin, range(2)), strict=True)
    return answers, sum(wrote)


@contextmanager
def restore_point():
    """Yield a function that puts the database back as it is now, whatever other threads commit."""
    if connection.vendor != "sqlite":
        pytest.skip("needs SQLite, whose file can be put back")
    with closing(sqlite3.connect(":memory:")) as saved:
        connection.connection.backup(saved)
        yield lambda: saved.backup(connection.connection)
