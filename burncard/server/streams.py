"""Keeps event streams open, with no thread and no database connection for any of them.

Django answers the request as it does any other, and leaves a follower behind. From then on each
change to a table or a club is read once, for all who follow it.
"""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeAlias
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError
from redis import RedisError
from redis.asyncio import Redis

from burncard.server.asgi_types import App, Receive, Scope, Send
from burncard.server.request_bodies import until_hang_up
from burncard.server.threads import Threads
from club.common import notify
from club.common.streams import END, FOLLOWING, Following, Handover, Source

_BACKLOG = 100
_POLL_SECONDS = 1
_KEEP_ALIVE_SECONDS = 15

Outbox: TypeAlias = asyncio.Queue[bytes | Handover]
"""It holds what a stream has yet to send."""
logger = logging.getLogger(__name__)


class SubjectStreams:
    """Holds the open streams of one subject, and the flag that says that it has changed."""

    def __init__(self, source: Source, subject_id: UUID) -> None:
        self.source, self.subject_id = source, subject_id
        self.followers: dict[Outbox, object] = {}
        self.changed = asyncio.Event()
        self.pulse: object = None


class EventStreams:
    """Passes each request to Django, and keeps open the answers that are event streams."""

    def __init__(self, django: App) -> None:
        self.most = 2000
        """This many stay open. Any more end once up to date, and their clients ask again."""
        self._django = django
        self._subjects: dict[UUID, dict[Source, SubjectStreams]] = {}
        self._readers = Threads(2, "streams")
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_watching = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unfinished(message: dict[str, Any]) -> None:
            if FOLLOWING in scope and "headers" in message:
                message["headers"] = [h for h in message["headers"] if h[0] != b"content-length"]
            elif FOLLOWING in scope:
                message["more_body"] = True
            await send(message)

        await self._django(scope, receive, send_unfinished)
        if FOLLOWING in scope:
            open_streams = sum(len(streams.followers) for streams in self._all())
            if scope["method"] != "HEAD" and open_streams < self.most:
                await self._follow(scope[FOLLOWING], receive, send)
            await send({"type": "http.response.body"})

    def end_all(self) -> None:
        """End every stream, as the server is stopping. Clients resume where they were."""
        for streams in self._all():
            for outbox in streams.followers:
                outbox.put_nowait(END)

    async def _follow(self, following: Following, receive: Receive, send: Send) -> None:
        outbox: Outbox = asyncio.Queue()
        hang_up = self._start(until_hang_up(receive))
        hang_up.add_done_callback(lambda _: outbox.put_nowait(END))
        try:
            while then := await self._relay(following, outbox, send):
                following = then
        finally:
            hang_up.cancel()

    async def _relay(self, following: Following, outbox: Outbox, send: Send) -> Following | None:
        """Send one subject's news until its source lets go, and return what to follow next."""
        streams = self._streams_of(following.source, following.subject_id)
        streams.followers[outbox] = following.follower
        streams.changed.set()  # it may have, since it was read
        try:
            while True:
                news = await outbox.get()
                if body := news.body if isinstance(news, Handover) else news:
                    await send({"type": "http.response.body", "body": body, "more_body": True})
                if isinstance(news, Handover):
                    return news.then
        finally:
            streams.followers.pop(outbox, None)
            if not streams.followers:
                streams.changed.set()

    def _streams_of(self, source: Source, subject_id: UUID) -> SubjectStreams:
        if not self._is_watching:
            self._watch()
        sources = self._subjects.setdefault(subject_id, {})
        if source not in sources:
            sources[source] = SubjectStreams(source, subject_id)
            self._start(self._serve(sources[source]))
        return sources[source]

    def _all(self) -> list[SubjectStreams]:
        return [streams for sources in self._subjects.values() for streams in sources.values()]

    async def _serve(self, streams: SubjectStreams) -> None:
        subject_id = streams.subject_id
        try:
            while await streams.changed.wait() and streams.followers:
                streams.changed.clear()
                followers = dict(streams.followers)
                streams.pulse, bodies = await self._readers.run(
                    streams.source.read, subject_id, [*followers.values()]
                )
                for outbox, body in zip(followers, bodies, strict=True):
                    _post(streams, outbox, body)
        except DatabaseError as error:
            logger.warning("Some event streams end, as the database failed: %s", error)
        finally:
            del self._subjects[subject_id][streams.source]
            if not self._subjects[subject_id]:
                del self._subjects[subject_id]
            for outbox in streams.followers:
                outbox.put_nowait(END)

    def _watch(self) -> None:
        self._is_watching = True
        loop = asyncio.get_running_loop()

        def on_change(subject_id: UUID) -> None:
            if subject_id in self._subjects and not loop.is_closed():
                loop.call_soon_threadsafe(self._wake, subject_id)

        notify.LISTENERS.append(on_change)
        self._start(self._poll())
        self._start(self._keep_alive())
        if settings.REDIS_URL:
            self._start(self._listen())

    def _wake(self, subject_id: UUID | None) -> None:
        if subject_id in self._subjects:
            for streams in self._subjects[subject_id].values():
                streams.changed.set()

    async def _listen(self) -> None:
        """Hear from the other processes. While Redis is down, `_poll` does it more slowly."""
        redis = Redis.from_url(settings.REDIS_URL, socket_keepalive=True, socket_timeout=None)
        while True:
            with suppress(RedisError, OSError):
                async with redis.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(notify.CHANNEL)
                    async for message in channel.listen():
                        self._wake(notify.subject_in(message["data"]))
            await asyncio.sleep(_POLL_SECONDS)

    async def _poll(self) -> None:
        """Find the changes whose notice was lost, with one query a second for each source."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for source in {streams.source for streams in self._all()}:
                own = {each.subject_id: each for each in self._all() if each.source == source}
                with suppress(DatabaseError):
                    found = await self._readers.run(source.pulses, list(own))
                    for subject_id, streams in own.items():
                        if found.get(subject_id) != streams.pulse:
                            streams.changed.set()

    async def _keep_alive(self) -> None:
        """Send a comment on every stream now and then, since proxies close a silent one."""
        while True:
            await asyncio.sleep(_KEEP_ALIVE_SECONDS)
            for streams in self._all():
                for outbox in list(streams.followers):
                    _post(streams, outbox, b":\n\n")

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the loop holds only a weak reference
        task.add_done_callback(self._tasks.discard)
        return task


def _post(streams: SubjectStreams, outbox: Outbox, news: bytes | Handover) -> None:
    """Queue news for a stream, or end one that is far behind: it catches up on reconnecting."""
    news = END if outbox.qsize() >= _BACKLOG else news
    if isinstance(news, Handover):
        streams.followers.pop(outbox, None)
    if news != b"":
        outbox.put_nowait(news)
