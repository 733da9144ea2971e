"""A tournament's display, and the stream that keeps every open copy of it up to date.

Each change is drawn once, and the same HTML goes to all who are watching.
"""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any, Final
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.common.addresses import public_url, qr_picture
from club.common.streams import END, Following, Handover, Source, stream_event, stream_response
from club.common.text import alphabetical
from club.leagues.models import Event
from club.leagues.selectors.clock import now_in_milliseconds
from club.leagues.selectors.events import result_lines
from club.leagues.selectors.links import displayed_events, get_displayed_event
from club.leagues.selectors.outlook import outlook_of
from club.leagues.selectors.progress import progress_of
from club.leagues.selectors.standings import standings_after
from club.members.selectors.changes import latest_change, latest_changes
from club.members.selectors.secret_links import names_on_links

_SEATS_ON_A_SLIDE: Final = 36
_BOARDS_KEPT: Final = 20
_boards: OrderedDict[UUID, tuple[int, str]] = OrderedDict()
"""Each event's latest board, with the club's change that it was drawn after."""
_drawing = threading.Lock()


@dataclass
class _Screen:
    """An open display, and the club's latest change that it shows."""

    token: str
    seen: str


@never_cache
@require_safe
def display(request: HttpRequest, token: str) -> HttpResponse:
    event = get_displayed_event(token)
    change = latest_change(event.club_id)
    context = {
        "club": event.club,
        "event": event,
        "token": token,
        "board": _board(event.pk, change),
        "seen": change,
        "now": now_in_milliseconds(),
        "picture": qr_picture(public_url(request, request.path)),
    }
    return render(request, "leagues/display/page.html", context)


@require_safe
def display_updates(request: HttpRequest, token: str) -> HttpResponse:
    """Send the server's `time`, and then the `page` whenever it differs from the one `seen`."""
    club_id, screen = (
        get_displayed_event(token).club_id,
        _Screen(token, request.GET.get("seen", "")),
    )
    _, (news,) = _read(club_id, [screen])
    first = stream_event("time", now_in_milliseconds()) + (news if isinstance(news, bytes) else b"")
    return stream_response(request, first, Following(DISPLAYS, club_id, screen))


def _read(club_id: UUID, screens: list[_Screen]) -> tuple[object, list[bytes | Handover]]:
    change = latest_change(club_id)
    events = displayed_events({screen.token for screen in screens})
    pages = {
        token: stream_event("page", _board(events[token].pk, change)) + stream_event("seen", change)
        for token in events.keys() & {each.token for each in screens if each.seen != str(change)}
    }
    news: list[bytes | Handover] = [
        END if each.token not in events else b"" if each.seen == str(change) else pages[each.token]
        for each in screens
    ]
    for screen in screens:
        screen.seen = str(change)
    return change, news


DISPLAYS: Final = Source(latest_changes, _read)


def _board(event_id: UUID, change: int) -> str:
    """Return an event's board as it stood at that change or later, drawing it only if it must."""
    with _drawing:  # or a room full of phones would each draw it at once
        if _boards.get(event_id, (-1, ""))[0] != change:
            event = Event.objects.select_related("club", "night", "season").get(pk=event_id)
            with timezone.override(event.club.zone):
                _boards[event_id] = (
                    change,
                    render_to_string("leagues/display/board.html", _context(event)),
                )
            _boards.move_to_end(event_id)
            if len(_boards) > _BOARDS_KEPT:
                _boards.popitem(last=False)
        return _boards[event_id][1]


def _context(event: Event) -> dict[str, Any]:
    names = names_on_links(event.club)
    progress, outlook, lines = (
        progress_of(event, names),
        outlook_of(event, names),
        result_lines(event, names),
    )
    seats = {
        each.person.id: (table.number, each.seat)
        for table in progress.seating.tables
        for each in table.seats
    }
    standings = {row.person.id: row for row in outlook.rows} if outlook else {}
    after = standings_after(event)
    won = {each.person.id: each for each in progress.prizes.winnings} if progress.prizes else {}
    players: list[dict[str, Any]] = [
        {
            "line": line,
            "seat": seats.get(line.person.id),
            "standing": standings.get(line.person.id),
            "after": after.get(line.person.id),
            "won": won.get(line.person.id),
            "stack": progress.starting_stacks.get(line.placing.player),
        }
        for line in lines
    ]
    by_name = sorted(players, key=lambda each: alphabetical(each["line"].person.name))
    seated = [each for each in by_name if each["seat"]] if progress.is_before_play else []
    return {
        "club": event.club,
        "event": event,
        "progress": progress,
        "outlook": outlook,
        "standings": [(names[UUID(row.player_id)], row) for row in after.values()],
        "next_points": outlook and outlook.place_points.get(progress.still_in),
        "winners": [line.person.name for line in lines if line.placing.place == 1],
        "by_place": players,
        "by_name": by_name,
        "seat_slides": [
            seated[at : at + _SEATS_ON_A_SLIDE] for at in range(0, len(seated), _SEATS_ON_A_SLIDE)
        ],
    }
