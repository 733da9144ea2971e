"""The pages for downloading one's own data and for anonymising a player."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET

from club.common.caller import Caller
from club.common.forms import form_errors, posted
from club.members.access import club_to_see_members_of
from club.members.selectors.lists import aliases_of
from club.members.views.accounts import user_of
from club.personal.access import player_to_anonymise
from club.personal.forms import ConfirmationForm
from club.personal.selectors import takeout
from club.personal.services import anonymising


@login_required
@require_GET
def own_data(request: HttpRequest) -> HttpResponseBase:
    return takeout.download(user_of(request))


def anonymise(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    club = club_to_see_members_of(caller, slug)
    player = player_to_anonymise(caller, player_id, club=club)
    form = ConfirmationForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            player, deleted = anonymising.anonymise(caller, player=player, **form.cleaned_data)
            files = f"{deleted} uploaded file{pluralize(deleted)}"
            messages.success(request, f"This player is now {player}. Deleted {files}.")
            return redirect("members:people", slug)
    context = {"club": club, "player": player, "aliases": aliases_of(caller, player), "form": form}
    return render(request, "personal/anonymise.html", context)
