"""The pages that a join link opens, on which a visitor picks a name and asks to join."""

from typing import Any
from uuid import UUID

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from club.common.addresses import own_path
from club.common.caller import Caller
from club.common.errors import TooOften
from club.common.forms import form_errors, posted
from club.common.paging import page_of_list
from club.members import forms
from club.members.models import SecretLink
from club.members.selectors.join_links import former_player, get_join_link, offered_names
from club.members.selectors.join_requests import own_requests
from club.members.selectors.secret_links import names_on_links
from club.members.services import join_links, join_requests
from club.members.services.logins import address_of

_PAGE_SIZE = 200


@require_safe
@never_cache
def names(request: HttpRequest, token: str) -> HttpResponse:
    """Show the names to pick from, and how the visitor's own request stands."""
    link, caller = get_join_link(token), Caller.of(request)
    offered = offered_names(link.club, containing=request.GET.get("name", ""))
    context = {
        "link": link,
        "membership": caller.membership(link.club),
        "asked": (asked := own_requests(caller).filter(club=link.club).first()),
        "former": (former := former_player(link.club, caller.user)),
        "shown": names_on_links(link.club) if asked or former else {},
        "total": len(offered),
        "page": page_of_list(offered, cursor=request.GET.get("cursor"), size=_PAGE_SIZE),
    }
    return render(request, "members/join.html", context)


@never_cache
def claim(request: HttpRequest, token: str, player_id: UUID) -> HttpResponse:
    """Ask to join as one of the club's players."""
    link = get_join_link(token)
    former = former_player(link.club, Caller.of(request).user)
    is_own = former is not None and former.pk == player_id
    shown = names_on_links(link.club) if is_own else dict(offered_names(link.club))
    if player_id not in shown:
        messages.error(request, join_links.NOT_OFFERED)
        return redirect("members:join", token)
    return _ask(request, link, shown[player_id], player_id=player_id)


@never_cache
def new_name(request: HttpRequest, token: str) -> HttpResponse:
    """Ask to join under a name that is not on the list."""
    return _ask(request, get_join_link(token), None)


def _ask(request: HttpRequest, link: SecretLink, claimed: str | None, **more: Any) -> HttpResponse:
    user = Caller.of(request).user
    form, status = forms.JoinForm(posted(request), has_account=bool(user), claimed=claimed), 200
    if form.is_valid():
        given: dict[str, Any] = {"link": link, "address": address_of(request)}
        given |= form.cleaned_data | more
        with form_errors(form):
            try:
                if user:
                    join_links.ask_to_join(user=user, **given)
                else:
                    auth.login(request, join_links.ask_as_newcomer(**given).user)
            except TooOften as refusal:
                status = refusal.status
                raise
            return redirect("members:join", link.token)
    context = {"link": link, "form": form, "claimed": claimed}
    return render(request, "members/join_form.html", context, status=status)


@login_required
@require_POST
def withdraw(request: HttpRequest, request_id: UUID) -> HttpResponse:
    join_requests.withdraw_request(Caller.of(request), request_id=request_id)
    messages.success(request, "Your request is removed.")
    return HttpResponseRedirect(own_path(request.POST.get("next", "")) or "/")
