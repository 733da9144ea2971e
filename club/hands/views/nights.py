"""The list of a club's nights, and one night's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from club.common.caller import Caller
from club.common.paging import page_of_rows
from club.hands.panels import NIGHT_PANELS
from club.hands.selectors.hand_list import rows_of
from club.hands.selectors.ledgers import check_ledgers
from club.hands.selectors.lookups import get_night, nights_of
from club.hands.selectors.nights import overviews_of, summaries_of
from club.members.selectors.people import get_club

_PAGE = 18
_BIGGEST_POTS = 5


@require_safe
def night_list(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = get_club(caller, slug)
    cursor = request.GET.get("cursor")
    page = page_of_rows(nights_of(club), ordering=["-date"], cursor=cursor, size=_PAGE)
    context = {
        "club": club,
        "member": caller.membership(club),
        "page": page,
        "overviews": overviews_of(page.items),
    }
    return render(request, "hands/nights.html", context)


@require_safe
def night(request: HttpRequest, night_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    found = get_night(caller, night_id)
    member = caller.membership(found.club)
    panels = NIGHT_PANELS.shown_to(caller, found)
    biggest = list(found.hands.filter(counted=True).order_by("-pot", "pk")[:_BIGGEST_POTS])
    around = nights_of(found.club).order_by("date")
    common = {"club": found.club, "member": member, "night": found}
    context = {
        "overview": overviews_of([found])[0],
        "checks": check_ledgers(found.ledgers.all()),
        "summaries": summaries_of(found),
        "rows": rows_of(biggest, caller),
        "cards": [
            render_to_string(each.template, {**common, **each.context}, request) for each in panels
        ],
        "earlier": around.filter(date__lt=found.date).last(),
        "later": around.filter(date__gt=found.date).first(),
    }
    return render(request, "hands/night.html", common | context)
