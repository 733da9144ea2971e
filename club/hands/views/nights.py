from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from club.common.paging import page_of_rows
from club.hands.privacy import Viewer
from club.hands.selectors.hand_list import rows_of
from club.hands.selectors.ledgers import check_ledgers
from club.hands.selectors.lookups import get_night, nights_of
from club.hands.selectors.nights import overviews_of, summaries_of
from club.hands.signals import showing_night
from club.members.selectors.people import get_club, membership
from club.members.signals import gather_cards

_PAGE = 18
_BIGGEST_POTS = 5


@require_safe
def night_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_club(request.user, slug)
    cursor = request.GET.get("cursor")
    page = page_of_rows(nights_of(club), ordering=["-date"], cursor=cursor, size=_PAGE)
    context = {
        "club": club,
        "member": membership(request.user, club),
        "page": page,
        "overviews": overviews_of(page.items),
    }
    return render(request, "hands/nights.html", context)


@require_safe
def night(request: HttpRequest, night_id: UUID) -> HttpResponse:
    found = get_night(request.user, night_id)
    member = membership(request.user, found.club)
    cards = gather_cards(showing_night, night=found, user=request.user, member=member)
    biggest = list(found.hands.filter(counted=True).order_by("-pot", "pk")[:_BIGGEST_POTS])
    around = nights_of(found.club).order_by("date")
    common = {"club": found.club, "member": member, "night": found}
    context = {
        "overview": overviews_of([found])[0],
        "checks": check_ledgers(found.ledgers.all()),
        "summaries": summaries_of(found),
        "rows": rows_of(biggest, Viewer.of(request)),
        "cards": [render_to_string(c.template, {**common, **c.context}, request) for c in cards],
        "earlier": around.filter(date__lt=found.date).last(),
        "later": around.filter(date__gt=found.date).first(),
    }
    return render(request, "hands/night.html", common | context)
