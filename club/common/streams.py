"""Starts a stream of server-sent events, which the server keeps open after the view answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse

MEDIA_TYPE: Final = "text/event-stream"
FOLLOWING: Final = "burncard.following"
"""Where a view leaves its `Following` in the ASGI scope."""


class Source(NamedTuple):
    """How the subjects of one kind, such as tables, are read for those who follow them."""

    pulses: Callable[[Iterable[UUID]], Mapping[UUID, object]]
    """Returns for each subject a value that changes whenever it has news."""
    read: Callable[[UUID, list[Any]], tuple[object, Sequence["bytes | Handover"]]]
    """Returns a subject's pulse, and what to send each follower."""


class Following(NamedTuple):
    """One open stream: what it follows, and whatever its source remembers of its viewer."""

    source: Source
    subject_id: UUID
    follower: Any


class Handover(NamedTuple):
    """A source's last events for a stream, which then follows something else, or ends."""

    body: bytes = b""
    then: Following | None = None


END: Final = Handover()


def stream_response(request: HttpRequest, first: bytes, then: Following | None) -> HttpResponse:
    """Answer with a stream's first events. Without `then`, the stream ends after them."""
    if then:
        request.META.get("asgi.scope", {})[FOLLOWING] = then
    # The last header stops nginx from holding events back.
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(b"retry: 1000\n\n" + first, MEDIA_TYPE, headers=headers)


def stream_event(name: str, data: object) -> bytes:
    """Return one event without an id. Its data may have several lines."""
    lines = b"".join(b"data: %s\n" % line for line in str(data).encode().splitlines())
    return b"event: %s\n%s\n" % (name.encode(), lines)
