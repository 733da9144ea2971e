"""The route for a table's stream of events."""

from collections.abc import Iterable
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from api.base import ApiView, Serializer
from api.json import dumps
from api.tables.serializers.events import TABLE_EVENTS, stream_shape
from club.common.errors import Invalid
from club.common.streams import END, MEDIA_TYPE, Following, Handover, Source, stream_response
from club.tables.access import get_table
from club.tables.event_stream import Cursor, Feed, Follower, StreamEvent, pulses
from club.tables.models import Table

_LAST_ID = "Last-Event-ID"


class EventsQuery(Serializer):
    after = serializers.CharField(required=False, help_text=f"In place of `{_LAST_ID}`.")
    follow = serializers.BooleanField(default=True, help_text="If false, end once up to date.")


def encode(events: Iterable[StreamEvent]) -> bytes:
    """Return events in the format of server-sent events."""
    return "".join(
        f"event: {name}\nid: {cursor}\ndata: {dumps(data)}\n\n" for name, cursor, data in events
    ).encode()


def _read(table_id: UUID, followers: list[Follower]) -> tuple[object, list[bytes | Handover]]:
    try:
        feed = Feed(table_id, followers)
    except Table.DoesNotExist:  # The demo deletes its practice tables.
        return None, [END] * len(followers)
    return feed.pulse, [_news(feed, follower) for follower in followers]


def _news(feed: Feed, follower: Follower) -> bytes | Handover:
    if not feed.admits(follower):
        return END
    body = encode(feed.catch_up(follower))
    has_left = follower.after_leaving and not feed.seat_of(follower.caller)
    return Handover(body, follower.after_leaving) if has_left else body


TABLES = Source(pulses, _read)


class EventsView(ApiView):
    @extend_schema(
        summary="Follow a table's events",
        parameters=[EventsQuery, OpenApiParameter(_LAST_ID, str, OpenApiParameter.HEADER)],
        responses={(200, MEDIA_TYPE): stream_shape("TableStreamMessage", TABLE_EVENTS)},
    )
    def get(self, request: Request, table_id: UUID) -> HttpResponse:
        """Server-sent events: `table`, `deal`, `action`, `hand` and, for the caller's seat, `turn`.

        The stream begins with the latest hand, or after the event with the given id.
        """
        query, caller = self.query(EventsQuery), self.caller
        follower = Follower(caller, get_table(caller, table_id).pk)
        if last_id := request.headers.get(_LAST_ID) or query.get("after"):
            follower.cursor = Cursor.parse(last_id)
            if follower.cursor is None:
                raise Invalid("An event's id looks like 12-3.", field=_LAST_ID)
        if caller.user and not caller.token:
            follower.session_key = request.session.session_key
        events = Feed(table_id, [follower]).catch_up(follower)
        then = Following(TABLES, table_id, follower) if query["follow"] else None
        return stream_response(request, encode(events), then)
