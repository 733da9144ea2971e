"""The pages that list a club's players and members, invite people and change roles."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.common.addresses import public_url, qr_picture
from club.common.caller import Caller
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.paging import page_of_list
from club.common.text import alphabetical
from club.members import access, forms
from club.members.models import Club, Purpose
from club.members.selectors import lists
from club.members.selectors.namesakes import player_labels
from club.members.selectors.people import get_club, get_invite, get_member
from club.members.services import clubs, links, roster
from club.members.views.join_requests import joining_context

_PAGE_SIZE = 200


def tab_context(caller: Caller, club: Club) -> dict[str, object]:
    """Return the context for the tabs at the head of the People pages."""
    member, unmatched = caller.membership(club), lists.count_unmatched(caller, club)
    labels = player_labels(caller, club)
    return {"club": club, "member": member, "unmatched": unmatched, "labels": labels}


def people(request: HttpRequest, slug: str) -> HttpResponse:
    """List and search the club's players, and add those whose names are posted."""
    caller = Caller.of(request)
    club = get_club(caller, slug)
    form = forms.NamesForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            names = roster.names_in(form.cleaned_data["names"])
            added = roster.add_players(caller, club=club, names=names)
            messages.success(request, _added_message(added))
            return redirect("members:people", slug)
    aliases = lists.other_names(caller, club)
    sought = alphabetical(request.GET.get("name", ""))
    rows = [
        (player, aliases.get(player.pk, []))
        for player in club.players.current().select_related("member")
    ]
    found = [
        (player, names)
        for player, names in rows
        if sought in alphabetical(" ".join([player.name, *names]))
    ]
    found.sort(key=lambda row: (row[0].is_unmatched, alphabetical(row[0].name), row[0].created_at))
    page = page_of_list(found, cursor=request.GET.get("cursor"), size=_PAGE_SIZE)
    context = tab_context(caller, club) | {"form": form, "total": len(rows), "page": page}
    return render(request, "members/people.html", context)


def _added_message(added: roster.AddedPlayers) -> str:
    new = f"Added {len(added.new)} player{pluralize(added.new)}."
    return f"{new} Here already: {', '.join(map(str, added.known))}." if added.known else new


@never_cache
def members(request: HttpRequest, slug: str) -> HttpResponse:
    """List the club's members, and make an invitation for the role that is posted."""
    caller = Caller.of(request)
    club = access.club_to_see_members_of(caller, slug)
    form = forms.RoleForm(posted(request))
    if form.is_valid():
        _, path = links.invite(caller, club=club, **form.cleaned_data)
        return show_link(request, club, Purpose.INVITE, path)
    context = tab_context(caller, club) | {
        "form": form,
        "members": lists.members_of(caller, club).order_by("user__login_key"),
        "invites": lists.invites_of(caller, club).order_by("expires_at")
        if access.may_manage(caller, club)
        else (),
    }
    return render(request, "members/members.html", context | joining_context(request, club))


def show_link(
    request: HttpRequest, club: Club, purpose: Purpose, path: str, person: object = None
) -> HttpResponse:
    """Show a new link, to copy or to scan. It cannot be shown again."""
    url = public_url(request, path)
    context = {
        "club": club,
        "purpose": purpose,
        "person": person,
        "url": url,
        "days": links.LIFETIMES[purpose].days,
        "picture": qr_picture(url),
    }
    return render(request, "members/link.html", context)


@require_POST
def withdraw_invite(request: HttpRequest, slug: str, invite_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    links.withdraw_invite(caller, link=get_invite(caller, invite_id, club=club))
    messages.success(request, "The invitation is withdrawn.")
    return redirect("members:members", slug)


def member(request: HttpRequest, slug: str, member_id: UUID) -> HttpResponse:
    """Show a member to a manager, and change their role."""
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    subject = get_member(caller, member_id, club=club)
    form = forms.RoleForm(posted(request), initial={"role": subject.role})
    if form.is_valid():
        with form_errors(form):
            clubs.change_role(caller, member=subject, **form.cleaned_data)
            messages.success(request, f"{subject} is now a {subject.role}.")
            return redirect("members:members", slug)
    return render(request, "members/member.html", {"club": club, "subject": subject, "form": form})


@require_POST
def remove_member(request: HttpRequest, slug: str, member_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_see_members_of(caller, slug)
    subject = get_member(caller, member_id, club=club)
    with refusals_as_messages(request):
        clubs.remove_member(caller, member=subject)
        messages.success(request, f"{subject} has left {club}. The results stay.")
    if subject.user_id == caller.user_id:
        return redirect("members:account")
    return redirect("members:members", slug)


@require_POST
@never_cache
def reset_link(request: HttpRequest, slug: str, member_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    subject = get_member(caller, member_id, club=club)
    with refusals_as_messages(request):
        path = links.issue_member_reset_link(caller, member=subject)
        return show_link(request, club, Purpose.RESET, path, subject)
    return redirect("members:member", slug, member_id)
