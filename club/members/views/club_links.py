"""The page on which managers see and revoke a club's links."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from club.common.caller import Caller
from club.common.paging import page_of_list
from club.members.selectors.club_links import get_link, links_of
from club.members.selectors.people import get_club

_OF_EACH_KIND = 10
_OF_ONE_KIND = 100


@require_safe
def links(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the newest links of every kind, or all of one kind, page by page."""
    caller = Caller.of(request)
    club = get_club(caller, slug)
    only = request.GET.get("kind") or None
    cursor, size = (request.GET.get("cursor"), _OF_ONE_KIND) if only else (None, _OF_EACH_KIND)
    sections = [
        (kind, len(found), page_of_list(found, cursor=cursor, size=size))
        for kind, found in links_of(caller, club, kind=only)
        if found
    ]
    return render(request, "members/links.html", {"club": club, "sections": sections, "only": only})


@require_POST
def revoke(request: HttpRequest, slug: str, link_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    link = get_link(caller, get_club(caller, slug), link_id)
    link.revoke(caller=caller)
    messages.success(request, f"The link is revoked: {link.opens}.")
    return redirect(reverse("members:links", args=[slug], query=request.GET))
