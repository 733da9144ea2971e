"""Starts an event stream, which `burncard.server.streams` keeps open after this view answers."""

from collections.abc import Iterable
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from api.base import ApiView, Serializer
from api.json import dumps
from club.common.errors import Invalid
from club.tables.access import get_table
from club.tables.event_stream import Cursor, Feed, Follower, StreamEvent

MEDIA_TYPE = "text/event-stream"
FOLLOWER = "burncard.follower"
"""Where the view leaves the follower in the ASGI scope."""
_LAST_ID = "Last-Event-ID"
_EVENT = {
    "type": "object",
    "description": "One event of the stream.",
    "required": ["event", "id", "data"],
    "properties": {
        "event": {"type": "string", "enum": ["table", "deal", "action", "hand", "turn"]},
        "id": {"type": "string", "pattern": r"^\d+-\d+$"},
        "data": {"type": "string", "contentMediaType": "application/json"},
        "retry": {"type": "integer", "description": "Milliseconds to wait before reconnecting."},
    },
}


class EventsQuery(Serializer):
    after = serializers.CharField(required=False, help_text=f"In place of `{_LAST_ID}`.")
    follow = serializers.BooleanField(default=True, help_text="If false, end once up to date.")


def encode(events: Iterable[StreamEvent]) -> bytes:
    """Return events in the format of server-sent events."""
    return "".join(
        f"event: {name}\nid: {cursor}\ndata: {dumps(data)}\n\n" for name, cursor, data in events
    ).encode()


class EventsView(ApiView):
    @extend_schema(
        summary="Follow a table's events",
        parameters=[EventsQuery, OpenApiParameter(_LAST_ID, str, OpenApiParameter.HEADER)],
        responses={(200, MEDIA_TYPE): _EVENT},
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
        if caller.user_id and request.auth:
            follower.token_id = request.auth.pk
        elif caller.user_id:
            follower.session_key = request.session.session_key
        events = Feed(table_id, [follower]).catch_up(follower)
        if query["follow"]:
            request.META.get("asgi.scope", {})[FOLLOWER] = follower
        # The last header stops nginx from holding events back.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return HttpResponse(b"retry: 1000\n\n" + encode(events), MEDIA_TYPE, headers=headers)
