from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET

from club.common.caller import Caller
from club.common.forms import form_errors, posted
from club.common.roles import Role
from club.common.text import NAME_LENGTH
from club.members.selectors.people import aliases_of, get_club, get_player
from club.members.views.accounts import user_of
from club.personal.selectors import takeout
from club.personal.services import anonymising


class ConfirmationForm(forms.Form):
    name = forms.CharField(
        label="Type the player's name to confirm",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@login_required
@require_GET
def own_data(request: HttpRequest) -> HttpResponseBase:
    return takeout.download(user_of(request))


def anonymise(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    club = get_club(Caller.of(request), slug)
    member = Caller.of(request).require(Role.MEMBER, club)
    player = get_player(Caller.of(request), player_id, club=club).current
    anonymising.require_right(player, member)
    form = ConfirmationForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            player, deleted = anonymising.anonymise(player=player, by=member, **form.cleaned_data)
            files = f"{deleted} uploaded file{pluralize(deleted)}"
            messages.success(request, f"This player is now {player}. Deleted {files}.")
            return redirect("members:people", slug)
    context = {"club": club, "player": player, "aliases": aliases_of(player), "form": form}
    return render(request, "personal/anonymise.html", context)
