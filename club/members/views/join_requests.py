"""The pages on which managers keep the join link, and answer the requests that come through it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from club.common.addresses import public_url, qr_picture
from club.common.caller import Caller
from club.common.errors import Invalid
from club.common.forms import form_errors, posted
from club.members import access, forms
from club.members.models import Club
from club.members.selectors.join_links import join_link_of, path_of
from club.members.selectors.join_requests import request_to_answer, reviews_of, waiting_requests
from club.members.selectors.namesakes import player_labels
from club.members.services import join_links, join_requests


def joining_context(request: HttpRequest, club: Club) -> dict[str, object]:
    """Return the context for the join link and the waiting requests on the Members page."""
    caller = Caller.of(request)
    if not access.may_manage(caller, club):
        return {}
    link = join_link_of(caller, club)
    url = public_url(request, path_of(link)) if link else None
    return {
        "join_link": link,
        "join_url": url,
        "join_picture": url and qr_picture(url),
        "reviews": reviews_of(club, list(waiting_requests(caller, club))),
    }


@require_POST
def join_link(request: HttpRequest, slug: str) -> HttpResponse:
    """Make the club's join link, or revoke the one whose id is posted."""
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    form = forms.JoinLinkForm(request.POST)
    if not form.is_valid():
        raise Invalid("That is not the id of a link.", field="revoke")
    if link_id := form.cleaned_data["revoke"]:
        join_links.revoke_join_link(caller, club=club, link_id=link_id)
        messages.success(request, "The join link is revoked.")
    else:
        join_links.make_join_link(caller, club=club)
        messages.success(request, "The join link is ready to pass on.")
    return redirect("members:members", slug)


def approve(request: HttpRequest, slug: str, request_id: UUID) -> HttpResponse:
    """Show a request to a manager, and approve it with the player that is posted."""
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    asked = request_to_answer(caller, request_id, club=club)
    (review,), labels = reviews_of(club, [asked]), player_labels(caller, club)
    form = forms.ApprovalForm(posted(request), review=review, labels=labels)
    if form.is_valid():
        with form_errors(form):
            member = join_requests.approve_request(caller, request=asked, **form.cleaned_data)
            messages.success(request, f"{member} is a {member.role}, and plays as {member.player}.")
            return redirect("members:members", slug)
    context = {"club": club, "review": review, "labels": labels, "form": form}
    return render(request, "members/join_request.html", context)


@require_POST
def decline(request: HttpRequest, slug: str, request_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    asked = request_to_answer(caller, request_id, club=access.club_to_manage(caller, slug))
    join_requests.decline_request(caller, request=asked)
    messages.success(request, f"The request of {asked.user} is declined.")
    return redirect("members:members", slug)


@require_POST
def decline_all(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    count = join_requests.decline_all_requests(caller, club=access.club_to_manage(caller, slug))
    messages.success(request, f"Declined {count} request{pluralize(count)}.")
    return redirect("members:members", slug)
