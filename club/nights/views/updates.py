"""The stream that tells a club's open pages to fetch themselves again."""

from dataclasses import dataclass
from typing import Final
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from club.common.caller import Caller
from club.common.streams import Following, Source, stream_event, stream_response
from club.leagues.selectors.clock import now_in_milliseconds
from club.members.selectors.changes import latest_change, latest_changes
from club.members.selectors.people import get_club


@dataclass
class _Page:
    """An open page, and the club's latest change that it shows."""

    seen: str
    is_told: bool = False


@require_safe
def club_updates(request: HttpRequest, slug: str) -> HttpResponse:
    """Send the server's `time`, and `changed` at the first change after the one `seen`.

    It says no more, and only once, so whoever has lost access since learns nothing from it.
    """
    club, page = get_club(Caller.of(request), slug), _Page(request.GET.get("seen", ""))
    _, (news,) = _read(club.pk, [page])
    first = stream_event("time", now_in_milliseconds()) + news
    return stream_response(request, first, Following(PAGES, club.pk, page))


def _read(club_id: UUID, pages: list[_Page]) -> tuple[object, list[bytes]]:
    change = latest_change(club_id)
    news = []
    for page in pages:
        is_news = page.seen != str(change) and not page.is_told
        page.is_told |= is_news
        news.append(stream_event("changed", change) if is_news else b"")
    return change, news


PAGES: Final = Source(latest_changes, _read)
