"""The pages for downloading one's own data, and for anonymising or deleting a player."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET

from club.common.addresses import own_path
from club.common.caller import Caller
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.text import NAME_LENGTH
from club.members.access import club_to_manage, club_to_see_members_of, may_manage
from club.members.selectors.namesakes import player_labels
from club.members.selectors.people import get_player
from club.members.views.accounts import user_of
from club.personal.access import player_to_anonymise
from club.personal.forms import ConfirmationForm, TextForm
from club.personal.selectors import takeout
from club.personal.selectors.plans import plan_for
from club.personal.selectors.texts import find_text, texts_naming
from club.personal.services import anonymising, deleting
from club.personal.services.texts import edit_text


@login_required
@require_GET
def own_data(request: HttpRequest) -> HttpResponseBase:
    return takeout.download(user_of(request))


def anonymise(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    club = club_to_see_members_of(caller, slug)
    player = player_to_anonymise(caller, player_id, club=club)
    form = ConfirmationForm(posted(request))
    keep = set(request.POST.getlist("keep"))
    if form.is_valid():
        with form_errors(form):
            done = anonymising.anonymise(caller, player=player, keep=keep, **form.cleaned_data)
            files = f"{done.originals_deleted} uploaded file{pluralize(done.originals_deleted)}"
            messages.success(request, f"This player is now {done.player}. Deleted {files}.")
            if left := len(done.texts_left):
                messages.warning(request, f"{left} text{pluralize(left)} may still name them.")
            return redirect("members:people", slug)
    context = {
        "club": club,
        "player": player,
        "label": player_labels(caller, club)[player.pk],
        "plan": plan_for(caller, player),
        "may_edit": may_manage(caller, club),
        "form": form,
        "keep": keep,
    }
    return render(request, "personal/anonymise.html", context)


def edit_texts(request: HttpRequest, slug: str) -> HttpResponse:
    """List the club's texts that have a name in them, and store the one that is posted."""
    caller = Caller.of(request)
    club = club_to_manage(caller, slug)
    form, back = TextForm(posted(request)), own_path(request.GET.get("next", ""))
    if form.is_valid():
        with form_errors(form):
            edited = edit_text(caller, club=club, **form.cleaned_data)
            messages.success(request, f"It now reads: {edited.text}")
            return HttpResponseRedirect(back or request.get_full_path())
    name = request.GET.get("name", "")[:NAME_LENGTH]
    one = find_text(caller, club, request.GET.get("id", ""))
    found = [one] if one else texts_naming(caller, club, name)
    context = {"club": club, "name": name, "texts": found, "form": form, "back": back}
    return render(request, "personal/texts.html", context)


def delete(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    """Ask before deleting a player, or say why they cannot be deleted."""
    caller = Caller.of(request)
    club = club_to_manage(caller, slug)
    player = get_player(caller, player_id, club=club)
    if request.method == "POST":
        with refusals_as_messages(request):
            deleting.delete_player(caller, player=player)
            messages.success(request, f"{player} is deleted.")
            return redirect("members:people", slug)
        return redirect("members:player", slug, player.pk)
    label, refusal = player_labels(caller, club)[player.pk], deleting.why_kept(player)
    context = {"club": club, "player": player, "label": label, "refusal": refusal}
    return render(request, "personal/delete.html", context)
