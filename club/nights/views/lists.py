"""The one list of a club's nights."""

from django.forms import UUIDField, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.common.caller import Caller
from club.common.errors import Invalid
from club.common.paging import page_of_rows
from club.leagues.selectors.answers import coming_up
from club.leagues.selectors.seasons import season_of_club
from club.members.selectors.people import get_club
from club.nights.selectors import lines_of, played_nights

_PAGE = 18


@require_safe
def night_list(request: HttpRequest, slug: str) -> HttpResponse:
    """List what is planned and what was played, in all or in the query's season."""
    caller = Caller.of(request)
    club = get_club(caller, slug)
    try:
        season = season_of_club(club, UUIDField(required=False).clean(request.GET.get("season")))
    except ValidationError:
        raise Invalid("This is no season's id.", field="season") from None
    nights, ahead, cursor = played_nights(club), coming_up(club), request.GET.get("cursor")
    if season:
        nights = nights.filter(pk__in=season.events.in_effect().values("night"))
        ahead = ahead.filter(season=season)
    page = page_of_rows(nights, ordering=["-date"], cursor=cursor, size=_PAGE)
    context = {
        "club": club,
        "member": caller.membership(club),
        "season": season,
        "ahead": [] if cursor else list(ahead.defer("log")),
        "page": page,
        "lines": lines_of(page.items),
    }
    return render(request, "nights/list.html", context)
