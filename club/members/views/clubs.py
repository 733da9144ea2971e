"""The front page, and the pages that create, show and set up a club."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone

from club.common.caller import Caller
from club.common.forms import form_errors, posted
from club.members import access, forms
from club.members.models import Club
from club.members.panels import HOME_PANELS
from club.members.selectors.join_requests import own_requests
from club.members.selectors.lists import count_unmatched
from club.members.selectors.people import get_club
from club.members.services import clubs
from club.members.views.accounts import user_of

_PLAYERS_SHOWN = 21


def front(request: HttpRequest) -> HttpResponse:
    """List the caller's clubs and the public ones. A member of just one goes straight to it."""
    caller = Caller.of(request)
    own = list(Club.objects.filter(pk__in=caller.club_ids()).order_by("name"))
    asked = list(own_requests(caller))
    # News of a request to another club shows only here.
    if len(own) == 1 and "all" not in request.GET and all(each.club in own for each in asked):
        return redirect(own[0])
    public = Club.objects.filter(is_public=True).exclude(pk__in=[club.pk for club in own])
    context = {"own": own, "asked": asked, "public": public.order_by("name")}
    return render(request, "members/front.html", context)


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    access.require_approved(user_of(request))
    form = forms.NewClubForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            return redirect(clubs.create_club(manager=user_of(request), **form.cleaned_data))
    return render(request, "members/new_club.html", {"form": form})


def home(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a club's home page, with the panels that the other apps add."""
    caller = Caller.of(request)
    club = get_club(caller, slug)
    member = caller.membership(club)
    panels = HOME_PANELS.shown_to(caller, club)
    players = club.players.current()
    figures = {"Players": players.count()}
    context: dict[str, Any] = {"club": club, "member": member}
    columns: dict[str, list[str]] = {"lead": [], "main": [], "aside": []}
    for panel in panels:
        figures |= panel.figures
        with timezone.override(club.zone):
            drawn = render_to_string(panel.template, {**context, **panel.context}, request)
        columns[panel.column].append(drawn)
    context |= columns | {
        "figures": figures,
        "players": players.order_by("is_unmatched", "created_at")[:_PLAYERS_SHOWN],
        "unmatched": count_unmatched(caller, club),
    }
    return render(request, "members/club.html", context)


def club_settings(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    form = forms.ClubForm(posted(request), initial=vars(club))
    if form.is_valid():
        with form_errors(form):
            clubs.update_club(caller, club=club, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect(club)
    return render(request, "members/settings.html", {"club": club, "form": form})
