from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from club.members.selectors import get_club


def club_table(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "base.html", {"club": get_club(request.user, slug)})


def player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    return club_table(request, slug)


def recap(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    return club_table(request, slug)
