from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from club.forms import form_errors, posted
from club.members import forms
from club.members.models import Club, Role
from club.members.selectors import get_club, membership, require_member
from club.members.services import clubs
from club.members.views.accounts import user_of
from club.owned import club_ids_of


def front(request: HttpRequest) -> HttpResponse:
    """The viewer's clubs and the public ones. A member of just one goes straight to it."""
    own = list(Club.objects.filter(pk__in=club_ids_of(request.user)).order_by("name"))
    if len(own) == 1 and "all" not in request.GET:
        return redirect(own[0])
    public = Club.objects.filter(is_public=True).exclude(pk__in=[club.pk for club in own])
    return render(request, "members/front.html", {"own": own, "public": public.order_by("name")})


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    form = forms.NewClubForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            return redirect(clubs.create_club(manager=user_of(request), **form.cleaned_data))
    return render(request, "members/new_club.html", {"form": form})


def home(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_club(request.user, slug)
    return render(
        request, "members/club.html", {"club": club, "member": membership(request.user, club)}
    )


def club_settings(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_club(request.user, slug)
    require_member(request.user, club, Role.MANAGER)
    form = forms.ClubForm(posted(request), initial=vars(club))
    if form.is_valid():
        with form_errors(form):
            clubs.update_club(club=club, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect(club)
    return render(request, "members/settings.html", {"club": club, "form": form})
