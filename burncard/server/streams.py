"""Keeps event streams open, with no thread and no database connection for any of them.

Django answers the request as it does any other, and leaves a follower behind. From then on each
change to a table is read once, for all who follow it.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from redis import RedisError
from redis.asyncio import Redis

from api.tables.views.events import FOLLOWER, encode
from burncard.server.request_bodies import App
from club.tables import notify
from club.tables.event_stream import Feed, Follower, pulses
from club.tables.tasks import run_overdue_clocks

MAX_STREAMS = 2000
"""In one process. Any more end once they are up to date, and their clients ask again."""
_BACKLOG = 100
_POLL_SECONDS = 1
_KEEP_ALIVE_SECONDS = 15

Outbox: TypeAlias = asyncio.Queue[bytes | None]
"""What a stream has yet to send. None ends it."""
T = TypeVar("T")
logger = logging.getLogger(__name__)


class Room:
    """The streams of one table."""

    def __init__(self) -> None:
        self.followers: dict[Outbox, Follower] = {}
        self.changed = asyncio.Event()
        self.pulse: object = None


class Streams:
    """An ASGI application in front of `django`."""

    def __init__(self, django: App) -> None:
        self._django = django
        self._rooms: dict[UUID, Room] = {}
        self._readers = ThreadPoolExecutor(2, "streams")
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_watching = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_unfinished(message: dict[str, Any]) -> None:
            if FOLLOWER in scope and "headers" in message:
                message["headers"] = [h for h in message["headers"] if h[0] != b"content-length"]
            elif FOLLOWER in scope:
                message["more_body"] = True
            await send(message)

        await self._django(scope, receive, send_unfinished)
        if FOLLOWER in scope:
            if sum(len(room.followers) for room in self._rooms.values()) < MAX_STREAMS:
                await self._follow(scope[FOLLOWER], receive, send)
            await send({"type": "http.response.body"})

    def end_all(self) -> None:
        """For a server that is stopping. Clients resume where they were."""
        for room in self._rooms.values():
            for outbox in room.followers:
                outbox.put_nowait(None)

    async def _follow(self, follower: Follower, receive: Any, send: Any) -> None:
        outbox: Outbox = asyncio.Queue()
        room = self._room(follower.table_id)
        room.followers[outbox] = follower
        room.changed.set()  # it may have, since Django read it
        hang_up = self._start(_until_disconnect(receive, outbox))
        try:
            while (body := await outbox.get()) is not None:
                await send({"type": "http.response.body", "body": body, "more_body": True})
        finally:
            hang_up.cancel()
            room.followers.pop(outbox, None)
            if not room.followers:
                room.changed.set()

    def _room(self, table_id: UUID) -> Room:
        if not self._is_watching:
            self._watch()
        if table_id not in self._rooms:
            self._rooms[table_id] = Room()
            self._start(self._serve(table_id))
        return self._rooms[table_id]

    async def _serve(self, table_id: UUID) -> None:
        room = self._rooms[table_id]
        try:
            while await room.changed.wait() and room.followers:
                room.changed.clear()
                followers = dict(room.followers)
                room.pulse, bodies = await self._read(_news_for, table_id, [*followers.values()])
                for outbox, body in zip(followers, bodies, strict=True):
                    _post(room, outbox, body)
        except DatabaseError as error:
            logger.warning("A table's event streams end, as the database failed: %s", error)
        finally:
            del self._rooms[table_id]
            for outbox in room.followers:
                outbox.put_nowait(None)

    def _watch(self) -> None:
        self._is_watching = True
        loop = asyncio.get_running_loop()

        def on_news(table_id: UUID) -> None:
            if table_id in self._rooms and not loop.is_closed():
                loop.call_soon_threadsafe(self._wake, table_id)

        notify.LISTENERS.append(on_news)
        self._start(self._poll())
        self._start(self._keep_alive())
        if settings.REDIS_URL:
            self._start(self._listen())

    def _wake(self, table_id: UUID | None) -> None:
        if table_id in self._rooms:
            self._rooms[table_id].changed.set()

    async def _listen(self) -> None:
        """Hear from the other processes. While Redis is down, `_poll` does it more slowly."""
        redis = Redis.from_url(settings.REDIS_URL, socket_keepalive=True, socket_timeout=None)
        while True:
            with suppress(RedisError, OSError):
                async with redis.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(notify.CHANNEL)
                    async for message in channel.listen():
                        self._wake(notify.table_in(message["data"]))
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(DatabaseError):
                await self._read(run_overdue_clocks)

    async def _poll(self) -> None:
        """One query for all tables finds the changes whose notice was lost."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if rooms := dict(self._rooms):
                with suppress(DatabaseError):
                    found = await self._read(pulses, list(rooms))
                    for table_id, room in rooms.items():
                        if found.get(table_id) != room.pulse:
                            room.changed.set()

    async def _keep_alive(self) -> None:
        """Proxies close a connection that is silent."""
        while True:
            await asyncio.sleep(_KEEP_ALIVE_SECONDS)
            for room in self._rooms.values():
                for outbox in list(room.followers):
                    _post(room, outbox, b":\n\n")

    async def _read(self, read: Callable[..., T], *args: object) -> T:
        def borrowing() -> T:
            try:
                return read(*args)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._readers, borrowing)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the loop holds only a weak reference
        task.add_done_callback(self._tasks.discard)
        return task


def _news_for(table_id: UUID, followers: list[Follower]) -> tuple[object, list[bytes | None]]:
    feed = Feed(table_id, followers)
    return feed.pulse, [encode(feed.catch_up(f)) if feed.admits(f) else None for f in followers]


def _post(room: Room, outbox: Outbox, body: bytes | None) -> None:
    """A client that has fallen far behind is let go, and catches up when it comes back."""
    if body is None or outbox.qsize() >= _BACKLOG:
        room.followers.pop(outbox, None)
        outbox.put_nowait(None)
    elif body:
        outbox.put_nowait(body)


async def _until_disconnect(receive: Any, outbox: Outbox) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    outbox.put_nowait(None)
